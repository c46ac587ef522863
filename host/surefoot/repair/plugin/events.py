"""What a test's look-ups came to. It travels as JSON on the test's report, and so out of xdist workers."""

from msgspec import Struct

from surefoot.model.locator import Locator
from surefoot.repair.model import Tool

Place = tuple[str, int]
"""A file, relative to the rootdir, and a line."""


class Asked(Struct, frozen=True):
    """One look-up of a test."""

    tool: Tool
    by: str
    """Selenium's strategy; empty for Playwright."""
    selector: str
    has_parent: bool = False
    stack: tuple[Place, ...] = ()
    """The project's own frames, innermost first."""


class Replacement(Struct, frozen=True):
    """A locator that the test's own tool counted to the healed element alone."""

    locator: Locator
    code: str


class Heal(Struct, frozen=True):
    asked: Asked
    old: str
    """As code."""
    replacements: tuple[Replacement, ...]
    """Best first."""
    element: str
    confidence: float
    reason: str


class Outcome(Struct, omit_defaults=True):
    """Of one test."""

    test: str = ""
    passed: bool = True
    heals: list[Heal] = []
    suggestions: list[Heal] = []
    problems: list[str] = []
    working: set[Asked] = set()
    """Look-ups that needed no heal. Like `modules`, it is kept only for a patch."""
    modules: list[str] = []
