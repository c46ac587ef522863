"""Where a test's look-up searches, as the test's tool sees it. Healing needs no more of a tool than this."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Protocol

from surefoot.browsers.locating import find_matches
from surefoot.browsers.page import DriverFrame
from surefoot.dialects.conversion import as_locator
from surefoot.dialects.playwright_test_ids import read_with
from surefoot.errors import BrowserError
from surefoot.model.facts import Capture
from surefoot.model.locator import Locator
from surefoot.model.lookup import Lookup
from surefoot.model.settings import Settings


class SearchContext(Protocol):
    def top(self) -> DriverFrame:
        """The frame in which the chains of this context begin."""

    def capture(self, element: Any, settings: dict[str, object]) -> Capture: ...

    def finds_now(self) -> bool:
        """Whether the test's own locator finds its element."""

    def reaches(self, element: Any) -> bool:
        """Whether a look-up from here could find the element at all."""
        return True

    def from_here(self, locators: Sequence[Locator]) -> list[Locator]:
        """A chain's locators without the way to this context, which the test has gone already."""
        return list(locators)

    def unique(self, locator: Locator, element: Any) -> Locator | None:
        """The locator as it must be written here. None unless it finds that element alone."""


class WholePage(SearchContext):
    """For a test that is not running. The page script counts in the place of its tool."""

    def __init__(self, driver: DriverFrame, lookup: Lookup, settings: Settings) -> None:
        self._driver, self._locator = driver, as_locator(read_with(settings, lookup))

    def top(self) -> DriverFrame:
        return self._driver.top()

    def capture(self, element: Any, settings: dict[str, object]) -> Capture:
        return self._driver.capture(element, settings)

    def finds_now(self) -> bool:
        return self._locator is not None and len(self._matches(self._locator)) == 1

    def unique(self, locator: Locator, element: Any) -> Locator | None:
        return locator if self._matches(locator) == [element] else None

    def _matches(self, locator: Locator) -> list[Any]:
        with suppress(BrowserError):  # A broken selector, or one that only Playwright can evaluate.
            frame, refs = find_matches(self.top(), locator)
            return frame.elements(refs)
        return []
