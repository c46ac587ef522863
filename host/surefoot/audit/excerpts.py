"""Cuts a locator out of its script as it is written, without the values that the test types."""

import re
from bisect import bisect_right

from msgspec import Struct

from surefoot.source.scripts import Script
from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.values import Link, SpelledLocator

_STRING = r"""(?P<quote>["'`])(?:\\.|(?!(?P=quote))[^\\])*(?P=quote)"""


class Region(Struct, frozen=True):
    """Counted from 1, in characters. The end is the first column after it."""

    line: int
    column: int
    end_line: int
    end_column: int


class Excerpts:
    def __init__(self, script: Script) -> None:
        sign = "#" if script.language == "python" else "//"
        self._comment = re.compile(rf"({_STRING})|\s{sign}[^\r\n]*(?=[\r\n])")
        self._source = script.text.encode(errors="surrogatepass")
        self._line_starts = [0, *(each.end() for each in re.finditer(rb"\r\n?|\n", self._source))]

    def of(self, found: SpelledLocator) -> tuple[str, Region]:
        first, last = found.links[0], found.links[-1]
        start, end, text = last.expr.start, last.expr.end, None
        spelled = last.selector.spelled if last.selector and isinstance(last.selector.value, str) else None
        if spelled and first is last and not start <= spelled.start < end:
            start, end = spelled.start, spelled.end  # A constant, which is where a person would change it.
        elif last.form == "shorthand" or (last.form == "pair" and not last.found_by and _callee(last)):
            text = self._call_without_values(last)
            start, end = (last.selector_at.start, last.selector_at.end) if last.selector_at else (start, end)
        elif first.framework == "cypress" and first.expr.start == start and (callee := _callee(first)):
            owner = callee.parts[0] if callee.parts else None
            if isinstance(owner, Expr) and owner.form == "call":  # The commands before it are not part of it.
                start = callee.end - len(callee.name) - 1
        code = self._comment.sub(r"\1", text or self._text(start, end))
        return _on_one_line(code), Region(*self._place(start), *self._place(end))

    def _call_without_values(self, link: Link) -> str:
        callee, *arguments = (each for each in link.expr.parts if isinstance(each, Expr))
        if arguments and arguments[-1].form == "record":
            arguments[-1:] = [each for each in arguments[-1].parts if isinstance(each, Expr)]
        kept = [each.start for each in (link.selector_at, link.strategy_at) if each]
        shown: list[str] = []
        for each in arguments:
            if any(each.start <= start < each.end for start in kept):
                shown.append(self._text(each.start, each.end))
            elif shown[-1:] != ["…"]:
                shown.append("…")
        return f"{self._text(callee.start, callee.end)}({', '.join(shown)})"

    def _text(self, start: int, end: int) -> str:
        return self._source[start:end].decode("utf-8", "replace")

    def _place(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, len(self._text(self._line_starts[line - 1], offset).removeprefix("\ufeff")) + 1


def _callee(link: Link) -> Expr | None:
    callee = link.expr.parts[0] if link.expr.form == "call" else None
    return callee if isinstance(callee, Expr) else None


def _on_one_line(code: str) -> str:
    pieces: list[str] = []
    for line in filter(None, map(str.strip, re.split(r"[\r\n]", code))):
        is_tight = not pieces or pieces[-1][-1] in "([" or line[0] in ".)]"
        pieces.append(line if is_tight else f" {line}")
    return "".join(pieces)
