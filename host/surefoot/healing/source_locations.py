"""Finds where in the project a locator that was used at run time is written, and rewrites it there."""

import ast
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from surefoot.dialects import css, literals, xpath
from surefoot.dialects.syntax import split_syntax
from surefoot.errors import NotExpressible, SurefootError
from surefoot.healing.results import LiveLookup
from surefoot.model.locator import Locator
from surefoot.model.lookup import Lookup
from surefoot.source.rewriting import rewrite, rewrite_link
from surefoot.source.scripts import LocatorUse, Script, parse_script, read_script

_LOOKS_LIKE_A_SELECTOR = re.compile(r"^[#.(/]|\[|=")


class SourceLocation(Struct, frozen=True):
    file: str
    lookup: Lookup
    constant: str = ""
    """The selector, where the file holds it as a bare string for other files to use."""


class SourceLocations:
    def __init__(self, root: Path, modules: Sequence[str]) -> None:
        self._root, self._modules = root, modules
        self._scripts: dict[str, Script] = {}

    def script(self, file: str) -> Script:
        if file not in self._scripts:
            try:
                self._scripts[file] = read_script(self._root / file)
            except SurefootError:
                self._scripts[file] = parse_script("", "python")  # Unreadable, so it spells nothing.
        return self._scripts[file]

    def find(self, asked: LiveLookup) -> list[SourceLocation]:
        """In the call stack's files, else in the other modules. Several if it could be any of them."""
        lookup = asked.lookup
        for file, line in asked.stack:
            if any(spells(use, lookup) and use.line == line for use in self.script(file).uses):
                return [SourceLocation(file, lookup)]
        callers = list(dict.fromkeys(file for file, _ in asked.stack))
        if found := self._spelled_in(callers, asked, lookup):
            return found[:1]
        named = [
            file
            for file in self._modules
            if any(re.search(rf"\b{re.escape(Path(file).stem)}\b", self.script(c).text) for c in callers)
        ]
        # Another test's own locators cannot have come here.
        others = [file for file in self._modules if not re.search(r"(^|/)test_[^/]*$|_test\.py$", file)]
        return self._spelled_in(named, asked, lookup) or self._spelled_in(others, asked, lookup)

    def _spelled_in(self, files: Sequence[str], asked: LiveLookup, lookup: Lookup) -> list[SourceLocation]:
        found = []
        for file in files:
            script = self.script(file)
            if any(spells(use, lookup) for use in script.uses):
                found.append(SourceLocation(file, lookup))
            elif asked.by in ("", "css selector", "xpath") and _constants(script.text, asked.selector):
                found.append(SourceLocation(file, lookup, asked.selector))
        return found


def spells(use: LocatorUse, lookup: Lookup) -> bool:
    """Selenium asks for one link at a time, so its look-up may be any link of a longer chain."""
    if lookup.tool == use.found.tool == "selenium":
        return any(link.calls == lookup.calls for link in use.found.links)
    return use.lookup == lookup


def respelled(script: Script, location: SourceLocation, new: Locator) -> str:
    if location.constant:
        return _with_constant(script, location, new)
    if any(use.lookup is None and spells(use, location.lookup) for use in script.uses):
        return rewrite_link(script, location.lookup, new)
    return rewrite(script, location.lookup, new)


def _with_constant(script: Script, location: SourceLocation, new: Locator) -> str:
    """Its users are in other files and say how to read it, so it keeps its syntax."""
    syntax, _ = split_syntax(location.constant)
    selector = xpath.write(new) if syntax == "xpath" else css.write(new)
    if location.constant.startswith("xpath="):
        selector = f"xpath={selector}"
    constants = _constants(script.text, location.constant)
    if len(constants) != 1:
        raise NotExpressible(f"It is spelled {len(constants)} times in {location.file}.")
    (node,) = constants
    body = script.text.removeprefix("\ufeff")
    lines = body.encode().splitlines(keepends=True)
    line = lines[node.lineno - 1]
    literal = repr(selector) if line[node.col_offset :].startswith(b"'") else literals.python(selector)
    lines[node.lineno - 1] = line[: node.col_offset] + literal.encode() + line[node.end_col_offset :]
    return script.text.removesuffix(body) + b"".join(lines).decode()


def _constants(source: str, selector: str) -> list[ast.Constant]:
    """The strings that are this selector, whole, and are assigned to a name or passed to a function."""
    if not _LOOKS_LIKE_A_SELECTOR.search(selector):
        return []
    try:
        nodes = list(ast.walk(ast.parse(source.removeprefix("\ufeff"))))
    except (SyntaxError, ValueError):
        return []
    values = [node.value for node in nodes if isinstance(node, ast.Assign | ast.AnnAssign)]
    values += [argument for node in nodes if isinstance(node, ast.Call) for argument in node.args]
    return [
        each
        for each in values
        if isinstance(each, ast.Constant) and each.value == selector and each.lineno == each.end_lineno
    ]
