"""Reads the plain words out of the markup that a rich-text editor holds."""

import re
from html.parser import HTMLParser

from surefoot.flows.importing.untranslatable import Untranslatable

_BLOCKS = ("div", "p")
_SPACING_ONLY = re.compile(r"(\s*white-space[\w-]*:[\w\s-]+;?)*\s*")
# Editors keep spaces and the caret in place with these.
_FILLERS = str.maketrans({"\xa0": " ", "\ufeff": None, "\u200b": None, "\u2060": None})


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._is_line_open = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if _is_formatting(tag, dict(attrs)):
            raise Untranslatable(f"It sets formatting (<{tag}>), and a flow types only text.")
        if tag == "br" and not self._is_line_open:
            self.lines.append("")
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self._is_line_open &= tag == "span"

    def handle_data(self, data: str) -> None:
        if self._is_line_open:
            self.lines[-1] += data
        elif data.strip(" \t\r\n"):
            self.lines.append(data)
            self._is_line_open = True


def plain_text(markup: str) -> str:
    """Each paragraph and each <br> ends a line."""
    reader = _Reader()
    reader.feed(markup)
    reader.close()
    return "\n".join(reader.lines).translate(_FILLERS).rstrip("\n")


def _is_formatting(tag: str, attributes: dict[str, str | None]) -> bool:
    return (
        tag not in (*_BLOCKS, "br", "span")
        or not _SPACING_ONLY.fullmatch(attributes.get("style") or "")
        or attributes.get("contenteditable") == "false"
        or (tag == "span" and bool(attributes.get("class")))
    )
