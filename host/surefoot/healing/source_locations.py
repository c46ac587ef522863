"""Where in the project a locator that was used at run time is written."""

import ast
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from surefoot.dialects import css, literals, xpath
from surefoot.errors import NotExpressible, SurefootError
from surefoot.healing.results import Asked
from surefoot.model.locator import Locator
from surefoot.source.conversion import selenium_lookup
from surefoot.source.lookup import Lookup
from surefoot.source.rewriting import rewrite, rewrite_link
from surefoot.source.scripts import Script, Use, parse_lookup, parse_script, read_script

_LOOKS_LIKE_A_SELECTOR = re.compile(r"^[#.(/]|\[|=")


class Spelling(Struct, frozen=True):
    file: str
    lookup: Lookup
    constant: str = ""
    """The selector, where the file holds it as a bare string for other files to use."""


class Spellings:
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

    def find(self, asked: Asked, written: str) -> list[Spelling]:
        """In the call stack's files, else in the other modules. Several if it could be any of them."""
        lookup = lookup_of(asked, written)
        if lookup is None:
            return []
        for file, line in asked.stack:
            if any(spells(use, lookup) and use.line == line for use in self.script(file).uses):
                return [Spelling(file, lookup)]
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

    def _spelled_in(self, files: Sequence[str], asked: Asked, lookup: Lookup) -> list[Spelling]:
        found = []
        for file in files:
            script = self.script(file)
            if any(spells(use, lookup) for use in script.uses):
                found.append(Spelling(file, lookup))
            elif asked.by in ("", "css selector", "xpath") and _constants(script.text, asked.selector):
                found.append(Spelling(file, lookup, asked.selector))
        return found


def spells(use: Use, lookup: Lookup) -> bool:
    """Selenium asks for one link at a time, so its look-up may be any link of a longer chain."""
    if lookup.tool == use.found.tool == "selenium":
        return any(link.calls == lookup.calls for link in use.found.links)
    return use.lookup == lookup


def lookup_of(asked: Asked, written: str) -> Lookup | None:
    """`written` is the locator as Playwright's error spelled it."""
    if asked.tool == "selenium":
        return selenium_lookup(asked.by, asked.selector)
    return parse_lookup(written, "python")


def respelled(script: Script, spelling: Spelling, new: Locator) -> str:
    if spelling.constant:
        return _with_constant(script, spelling, new)
    if any(use.lookup is None and spells(use, spelling.lookup) for use in script.uses):
        return rewrite_link(script, spelling.lookup, new)
    return rewrite(script, spelling.lookup, new)


def _with_constant(script: Script, spelling: Spelling, new: Locator) -> str:
    """Its users are in other files and say how to read it, so it keeps its syntax."""
    is_xpath = spelling.constant.startswith(("/", "./", "(", "xpath="))
    selector = xpath.write(new) if is_xpath else css.write(new)
    if is_xpath and spelling.constant.startswith("xpath="):
        selector = f"xpath={selector}"
    constants = _constants(script.text, spelling.constant)
    if len(constants) != 1:
        raise NotExpressible(f"It is spelled {len(constants)} times in {spelling.file}.")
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
