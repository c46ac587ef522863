"""The search context of a Playwright locator: its page, or the frame that the test holds."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from msgspec.structs import replace
from playwright import sync_api
from playwright.sync_api import ElementHandle, Error, Frame

from surefoot.browsers.page_name import ADDRESS_AND_HEADING
from surefoot.browsers.search_context import SearchContext
from surefoot.browsers.via_playwright import PlaywrightFrame
from surefoot.dialects.conversion import as_lookup
from surefoot.dialects.playwright_selectors import playwright_calls
from surefoot.errors import NotExpressible
from surefoot.model.facts import Capture
from surefoot.model.locator import Locator
from surefoot.model.lookup import CONTENT_FRAME, Lookup

_SELECTOR = re.compile(r""" selector=('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")>$""")


def selector_of(locator: sync_api.Locator) -> str:
    """A locator's repr is the only public way to its selector."""
    text = repr(locator)
    return str(ast.literal_eval(found[1])) if (found := _SELECTOR.search(text)) else text


class PlaywrightContext(SearchContext):
    def __init__(self, locator: sync_api.Locator) -> None:
        self._locator = locator

    def first_match(self) -> ElementHandle | None:
        return next(iter(self._locator.first.element_handles()), None)

    def top(self) -> PlaywrightFrame:
        return PlaywrightFrame(self._locator.page.main_frame)

    def capture(self, element: ElementHandle, settings: dict[str, object]) -> Capture:
        return self.top().capture(element, settings)

    def page(self) -> tuple[str, str]:
        address, heading = self._locator.page.evaluate(ADDRESS_AND_HEADING)
        return address, heading

    def seconds_allowed(self, timeout: float | None) -> float:
        """For an action with that option. Playwright has no public way to read a page's default."""
        return float(self._locator.page._impl_obj._timeout_settings.timeout(timeout)) / 1000

    def finds_now(self) -> bool:
        return self._locator.count() == 1

    def from_here(self, locators: Sequence[Locator]) -> list[Locator]:
        # A test that holds the Frame itself does not spell the way into it.
        spells_frames = CONTENT_FRAME in playwright_calls(selector_of(self._locator))
        return [each if spells_frames else replace(each, frames=()) for each in locators]

    def unique(self, locator: Locator, element: ElementHandle) -> Locator | None:
        frame = self._locator.page.main_frame if locator.frames else cast(Frame, element.owner_frame())
        with suppress(NotExpressible, Error):
            is_alone = "(all, element) => all.length === 1 && all[0] === element"
            if _built(frame, as_lookup(locator)).evaluate_all(is_alone, element):
                return locator
        return None


def _built(start: Frame, lookup: Lookup) -> Any:
    def value(argument: object) -> object:
        return _built(start, argument) if isinstance(argument, Lookup) else argument

    built: Any = start
    for call in lookup.calls:
        built = getattr(built, call.method)
        if callable(built):
            built = built(*map(value, call.arguments), **{name: value(each) for name, each in call.options})
    return built
