"""A parsed test script: its statements, and the uses of its locators."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from surefoot.model.lookup import Lookup
from surefoot.source.scripts.languages import Language
from surefoot.source.scripts.values import SpelledLocator

StatementKind = Literal["action", "assertion", "wait", "binding", "import", "control", "other"]


class LocatorUse(Struct, frozen=True, gc=False):
    """A locator where it is defined or acted on."""

    lookup: Lookup | None
    """None if it is computed at run time."""
    written: str
    line: int
    defined_line: int
    """Where its last selector is spelled: the constant, variable or field."""
    action: str
    """In snake case, and empty for a mere definition."""
    is_list: bool
    function: str
    found: SpelledLocator
    """Where each link is spelled, for rewriting."""


class Statement(Struct, frozen=True, gc=False):
    """A simple statement, or the header of a compound one."""

    line: int
    function: str
    depth: int
    text: str
    kind: StatementKind
    shape: tuple[str | Lookup, ...]
    """Its tokens without formatting, with locators as lookups and constants as their values."""
    end_line: int


class Script(Struct, frozen=True):
    path: Path | None
    language: Language
    text: str
    syntax_error_line: int | None
    uses: tuple[LocatorUse, ...]
    statements: tuple[Statement, ...]
