"""Decodes the string literals of each language."""

import re
import textwrap
import unicodedata
from contextlib import suppress

from surefoot.source.scripts.languages import LANGUAGES, Language

_OPENING = re.compile(r"""([A-Za-z@$]*)("{3,}(?=[^"])|\"\"\"|'''|["'`])""")
_SHORT = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "\n": "", "\r\n": ""}
_SHORT |= {sign: sign for sign in "\\'\""}
_OWN_SHORT = {"python": {"a": "\a"}, "csharp": {"a": "\a"}, "java": {"s": " "}}


def opening(written: str, language: Language) -> tuple[str, str]:
    """A literal's prefix and quotes."""
    found = _OPENING.match(written)
    if not found:
        return "", ""
    prefix, quote = found.groups()
    is_single = "@" in prefix or language in ("javascript", "typescript")
    return prefix, quote[0] if is_single else quote[:3] if language != "csharp" else quote


def meaning(body: str, prefix: str, quote: str, language: Language) -> str:
    """The text of a literal's body, or of a stretch of it between interpolations."""
    prefix = prefix.lower()
    if "f" in prefix or prefix.count("$") == 1:
        body = body.replace("{{", "{").replace("}}", "}")
    if "@" in prefix:
        return body.replace('""', '"')
    body = body.replace("\r\n", "\n")
    if len(quote) > 1 and language != "python" and "\n" in body:
        body = textwrap.dedent(body.partition("\n")[2] + "|")[:-1]
        body = body.removesuffix("\n") if language == "csharp" else body
    if "\\" not in body or "r" in prefix or (len(quote) > 1 and language == "csharp"):
        return body
    text = LANGUAGES[language].escape.sub(lambda escape: _unescaped(escape[1], language), body)
    if language == "python":
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _unescaped(escape: str, language: Language) -> str:
    if (short := _OWN_SHORT.get(language, {}).get(escape, _SHORT.get(escape))) is not None:
        return short
    with suppress(ValueError, KeyError, OverflowError):
        if escape[0] in "01234567":
            return chr(int(escape, 8))
        if len(escape) > 1:
            is_named = escape[0] == "N"
            return unicodedata.lookup(escape[2:-1]) if is_named else chr(int(escape.strip("xuU{}"), 16))
    return f"\\{escape}" if language == "python" else escape
