"""Finds where in the project a locator that was used at run time is written, and rewrites it there."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath

from msgspec import Struct

from surefoot.dialects import css, xpath
from surefoot.dialects.syntax import split_syntax
from surefoot.errors import SurefootError
from surefoot.files import read_text
from surefoot.healing.results import LiveLookup
from surefoot.model.locator import Locator
from surefoot.model.lookup import Lookup
from surefoot.source.imports import imported_among
from surefoot.source.rewriting import rewrite, rewrite_link, rewrite_string
from surefoot.source.scripts import LocatorUse, Script, parse_script, read_script, strings_in

_LOOKS_LIKE_A_SELECTOR = re.compile(r"[#.]\w|^[(/]|[\[=>]")
_TEST_FILE = re.compile(r"(^|/)test_[^/]*$|(_test|\.test|\.spec|\.setup)\.\w+$")
_USES_A_TOOL = re.compile(r"locator|get_?by|find_?element|playwright|selenium|\bpage\.", re.IGNORECASE)


class SourceLocation(Struct, frozen=True):
    file: str
    lookup: Lookup
    constant: str = ""
    """The selector, where the file holds it as a bare string."""
    receiver: str = ""
    """As in `LiveLookup`."""

    def is_spelled_by(self, use: LocatorUse) -> bool:
        """Selenium asks for one link at a time, so its look-up may be any link of a longer chain."""
        if self.lookup.tool == use.found.tool and (self.receiver or self.lookup.tool == "selenium"):
            return any(link.calls == self.lookup.calls for link in use.found.links)
        return use.lookup == self.lookup


class SourceLocations:
    def __init__(self, root: Path, modules: Sequence[str]) -> None:
        self._root, self._modules = root, modules
        self.script, self._text, self._imports = (
            cache(self._parse),
            cache(self._read),
            cache(self._imported_by),
        )

    def find(self, asked: LiveLookup) -> list[SourceLocation]:
        """The nearest to the call: in its stack, then in what that imports. Several if it could be any."""
        for file, line in asked.stack:
            location = SourceLocation(file, asked.lookup, receiver=asked.receiver)
            if any(use.line == line and location.is_spelled_by(use) for use in self.script(file).uses):
                return [location]
        callers = list(dict.fromkeys(file for file, _ in asked.stack))
        if found := self._spelled_in(callers, asked):
            return found[:1]
        # Another test's own locators cannot have come here, and neither can the application's strings.
        others = [file for file in self._modules if not _TEST_FILE.search(file)]
        using = [file for file in others if _USES_A_TOOL.search(self._text(file))]
        seen = set(callers)
        for files in (callers, using):
            while files:
                if found := self._spelled_in(files, asked):
                    return found
                seen.update(files)
                files = sorted({each for file in files for each in self._imports(file)} - seen)
        return []

    def _spelled_in(self, files: Sequence[str], asked: LiveLookup) -> list[SourceLocation]:
        may_be_bare = asked.by in ("", "css selector", "xpath") and _LOOKS_LIKE_A_SELECTOR.search(
            asked.selector
        )
        found = []
        for file in files:
            script, location = self.script(file), SourceLocation(file, asked.lookup, receiver=asked.receiver)
            if any(map(location.is_spelled_by, script.uses)):
                found.append(location)
            elif may_be_bare and self._holds(file, asked.selector):
                found.append(SourceLocation(file, asked.lookup, asked.selector, asked.receiver))
        return found

    def _holds(self, file: str, selector: str) -> bool:
        """Not as the application's own code would, which a test may import for its names."""
        text = self._text(file)
        is_likely = max(re.findall(r"[A-Za-z0-9]+", selector), key=len, default="") in text
        is_of_a_page = re.search(r"\bdocument\.|</\w+>", text) and not _USES_A_TOOL.search(text)
        return is_likely and not is_of_a_page and bool(strings_in(self.script(file), selector))

    def _imported_by(self, file: str) -> list[str]:
        return imported_among(PurePath(file), self._text(file), self._modules)

    def _read(self, file: str) -> str:
        with suppress(SurefootError):
            return read_text(self._root / file)
        return ""

    def _parse(self, file: str) -> Script:
        with suppress(SurefootError):
            return read_script(self._root / file)
        return parse_script("", "python")  # Unreadable, so it spells nothing.


def respelled(script: Script, location: SourceLocation, new: Locator) -> str:
    if location.constant:
        return rewrite_string(script, location.constant, in_the_syntax_of(location.constant, new))
    if location.receiver or any(use.lookup is None and location.is_spelled_by(use) for use in script.uses):
        return rewrite_link(script, location.lookup, new, location.receiver)
    return rewrite(script, location.lookup, new)


def in_the_syntax_of(constant: str, new: Locator) -> str:
    """Its users are elsewhere, and say how to read it."""
    selector = xpath.write(new) if split_syntax(constant)[0] == "xpath" else css.write(new)
    return f"xpath={selector}" if constant.startswith("xpath=") else selector
