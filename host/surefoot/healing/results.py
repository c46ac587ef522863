"""What a test's look-ups came to. It travels as JSON on the test's report, and so out of xdist workers."""

from msgspec import Struct

from surefoot.model.locator import Locator
from surefoot.source.lookup import Tool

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
    is_expect: bool = False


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
    obstacle: str = ""
    """Why there is no replacement."""
    is_suggestion: bool = False

    @property
    def best(self) -> str:
        return self.replacements[0].code if self.replacements else "(no locator)"


class Outcome(Struct, omit_defaults=True):
    """Of one test."""

    test: str = ""
    passed: bool = True
    heals: list[Heal] = []
    suggestions: list[Heal] = []
    taken: list[Heal] = []
    """The suggestions that were acted on."""
    is_tainted: bool = False
    """It ran on what a suggestion did, so it proves nothing and nothing is learnt from it."""
    doubted: set[Asked] = set()
    """Look-ups that were not healed although something like their element is there."""
    problems: list[str] = []
    working: set[Asked] = set()
    """Look-ups that needed no heal. Like `modules`, it is kept only for a patch."""
    modules: list[str] = []
