"""The result of each look-up in a test. As JSON, it can travel from a worker to the process that reports."""

from msgspec import Struct

from surefoot.dialects import playwright, selenium
from surefoot.dialects.conversion import selenium_lookup
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.model.locator import Locator
from surefoot.model.lookup import Lookup, Tool
from surefoot.model.picture import Picture


class LiveLookup(Struct, frozen=True):
    """One look-up, as the tool was given it at run time."""

    tool: Tool
    by: str
    """Selenium's strategy; empty for Playwright."""
    selector: str
    has_parent: bool = False
    stack: tuple[tuple[str, int], ...] = ()
    """The project's own files, relative to its root, and their lines. Innermost first."""
    is_expect: bool = False
    receiver: str = ""
    """Where this is only one link of a Playwright locator: the class that it is called on, such as `Page`."""

    @property
    def lookup(self) -> Lookup:
        return selenium_lookup(self.by, self.selector) if self.by else playwright_lookup(self.selector)

    @property
    def code(self) -> str:
        if self.by:
            return selenium.pair_as_code(self.by, self.selector)
        return playwright.lookup_as_code(self.lookup)

    def code_of(self, new: Locator) -> str:
        """Another locator, as this look-up's tool writes it."""
        if self.by:
            return selenium.pair_as_code(*selenium.lookup([*new.scope, new.target]))
        return playwright.write(playwright.PYTHON, new).removeprefix("page.")


class Heal(Struct, frozen=True):
    asked: LiveLookup
    replacements: tuple[Locator, ...]
    """Best first. The test's own tool counted each to the healed element alone."""
    element: str
    confidence: float
    reason: str
    obstacle: str = ""
    """Why there is no replacement."""
    is_suggestion: bool = False
    before: Picture | None = None
    """The element as it was learnt."""
    after: Picture | None = None

    @property
    def best(self) -> str:
        return self.asked.code_of(self.replacements[0]) if self.replacements else "(no locator)"


class Failure(Struct, frozen=True):
    """One that got no heal."""

    reason: str
    is_refusal: bool
    """The element is gone. Otherwise no locator is at fault: the text, the state or the page differs."""
    asked: LiveLookup | None = None
    stack: tuple[tuple[str, int], ...] = ()
    """Like a look-up's, whose own stands in if this is empty."""
    before: Picture | None = None
    after: Picture | None = None


class Outcome(Struct, omit_defaults=True):
    """Of one test."""

    test: str = ""
    passed: bool = True
    heals: list[Heal] = []
    suggestions: list[Heal] = []
    failures: list[Failure] = []
    taken: list[Heal] = []
    """The suggestions that were acted on."""
    is_tainted: bool = False
    """It ran on what a suggestion did, so it proves nothing and nothing is learnt from it."""
    doubted: set[LiveLookup] = set()
    """Look-ups that were not healed although something like their element is there."""
    problems: list[str] = []
    working: set[LiveLookup] = set()
    """Look-ups that needed no heal. Like `modules`, it is kept only for a patch."""
    counted: set[LiveLookup] = set()
    """Lists and absence checks, for which finding nothing is an answer."""
    modules: list[str] = []
