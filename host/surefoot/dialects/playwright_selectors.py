"""Reads Playwright's selector strings: those that tests write, and those that its own methods build."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from surefoot.dialects.selector_forms import attribute_call, css_call, xpath_call
from surefoot.dialects.syntax import is_xpath_to_playwright, split_syntax
from surefoot.model.lookup import CONTENT_FRAME, Argument, Call, Lookup, Regex

CAPTION_GETTERS = {"placeholder": "get_by_placeholder", "alt": "get_by_alt_text", "title": "get_by_title"}

_STRING = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_REGEX = r"/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\])*/"
_SEPARATOR = re.compile(rf"\\.|{_STRING}|(>>)", re.DOTALL)
_XPATH_SEPARATOR = re.compile(r"""'[^']*'|"[^"]*"|(>>)""")
_ENGINE = re.compile(r"([\w:*+-]+)\s*=(.*)", re.DOTALL)
_TEXT = re.compile(rf"(?P<string>{_STRING})\s*(?P<case>[is]?)|/(?P<regex>.*)/(?P<flags>[a-z]*)", re.DOTALL)
_TEST = re.compile(
    rf"\[\s*([\w-]+|{_STRING})\s*(?:=\s*((?:{_STRING}|{_REGEX})\s*[a-z]*|[^\]]*?)\s*)?\]", re.DOTALL
)
_BARE_VALUES: dict[str, Argument] = {"": True, "true": True, "false": False}


def playwright_lookup(selector: str) -> Lookup:
    return Lookup("playwright", playwright_calls(selector))


@lru_cache(maxsize=4096)
def playwright_calls(selector: str) -> tuple[Call, ...]:
    """The links that `locator(selector)` stands for: Playwright chains selectors with `>>`."""
    return tuple(call for piece in pieces_of(selector) for call in _calls(piece))


def as_getter(call: Call) -> Call:
    """`locator("text=Save")` as `get_by_text("Save")`, and the same for a role. Other calls stay."""
    match call.selector:
        case "text", body:
            return _text_call("get_by_text", body)
        case "role", body:
            return _role_call(body) or call
    return call


def pieces_of(selector: str) -> Iterator[str]:
    """What stands between its `>>`."""
    while ">>" in selector:
        separator = _XPATH_SEPARATOR if is_xpath_to_playwright(selector) else _SEPARATOR
        found = next((each for each in separator.finditer(selector) if each[1]), None)
        if not found:
            break
        yield selector[: found.start()]
        selector = selector[found.end() :]
    yield selector


def _calls(piece: str) -> tuple[Call, ...]:
    if is_xpath_to_playwright(piece):
        return (xpath_call(split_syntax(piece)[1]),)
    written = piece.strip()
    if not (parts := _ENGINE.fullmatch(f"text={written}" if written.startswith(("'", '"')) else written)):
        return (css_call(piece.lstrip()),)
    engine, body = parts[1], parts[2].strip()
    match engine:
        case "css":
            return (css_call(body),)
        case "id":
            return (attribute_call("id", body),)
        case "nth" if re.fullmatch(r"-?[0-9]{1,9}", body):
            return (Call("nth", (int(body),)),)
        case "visible":
            return (Call("filter", (), (("visible", body == "true"),)),)
        case "text" if re.fullmatch(r"""'[^'"]*'""", body):
            body = f'"{body[1:-1]}"'
        case _ if engine.startswith("internal:"):
            if (calls := _internal_calls(engine.removeprefix("internal:"), body)) is not None:
                return calls
    return (Call("locator", (f"{engine}={body}",)),)


def _internal_calls(engine: str, body: str) -> tuple[Call, ...] | None:
    """The methods that build such a selector. None for one that is not known."""
    option, test = engine.replace("-", "_"), _TEST.fullmatch(body)
    match engine:
        case "text" | "label":
            return (_text_call(f"get_by_{engine}", body),)
        case "role" if role := _role_call(body):
            return (role,)
        case "attr" if test and test[1] in CAPTION_GETTERS:
            return (_text_call(CAPTION_GETTERS[test[1]], test[2] or ""),)
        case "testid" if test:
            return (Call("get_by_test_id", (_text(test[2] or "")[0],)),)
        case "has-text" | "has-not-text":
            return (Call("filter", (), ((option, _text(body)[0]),)),)
        case "has" | "has-not":
            return (Call("filter", (), ((option, playwright_lookup(_unquoted(body))),)),)
        case "and" | "or":
            return (Call(f"{engine}_", (playwright_lookup(_unquoted(body)),)),)
        case "chain":
            return playwright_calls(_unquoted(body))
        case "control" if body == "enter-frame":
            return (CONTENT_FRAME,)
        case "describe":
            return ()
    return None


def _text_call(method: str, written: str) -> Call:
    text, is_exact = _text(written)
    return Call(method, (text,), (("exact", True),) * is_exact)


def _role_call(body: str) -> Call | None:
    if not (role := _TEST.sub("", body).strip().lower()).isalpha():
        return None
    options: dict[str, Argument] = {}
    for name, written in _TEST.findall(body):
        text, is_exact = _text(written)
        value = int(written) if name == "level" and written.isdecimal() else _BARE_VALUES.get(written, text)
        options |= {name.replace("-", "_"): value, **({"exact": True} if is_exact else {})}
    if options.get("include_hidden") is False:
        del options["include_hidden"]
    return Call("get_by_role", (role,), tuple(sorted(options.items())))


def _text(written: str) -> tuple[str | Regex, bool]:
    """A quoted or bare text or a regular expression, and whether it must match whole."""
    if not (found := _TEXT.fullmatch(written.strip())):
        return written, False
    if found["string"]:
        return _unquoted(found["string"]), found["case"] != "i"
    # Playwright escapes the quotes and ">>" in it, so that they end nothing.
    source = re.sub(r"""\\(["'`>/])|(\\.)""", lambda escape: escape[1] or escape[2], found["regex"])
    return Regex(source, "i" in found["flags"]), False


def _unquoted(string: str) -> str:
    with suppress(ValueError):
        return str(json.loads(string, strict=False))
    return re.sub(r"\\(.)", r"\1", string[1:-1])
