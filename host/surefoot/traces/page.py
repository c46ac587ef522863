"""A trace's snapshots as pages that can be asked, and the search context of a locator on one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from surefoot.browsers.locating import find_by_links, find_matches
from surefoot.browsers.masking import masked
from surefoot.browsers.offline import OfflineBrowser, Resources
from surefoot.browsers.page import ask_for, page_settings
from surefoot.browsers.photos import photo_of
from surefoot.browsers.search_context import SearchContext
from surefoot.browsers.via_rebuilt import RebuiltElement, RebuiltFrame
from surefoot.dialects.conversion import as_locator
from surefoot.dialects.links import links_by_frame
from surefoot.dialects.playwright_test_ids import read_with
from surefoot.errors import BrowserError, InputError
from surefoot.model.facts import Capture
from surefoot.model.fingerprint import MASK, Description
from surefoot.model.locator import Locator
from surefoot.model.lookup import CONTENT_FRAME, Lookup
from surefoot.model.picture import Photo
from surefoot.model.settings import Settings
from surefoot.model.snapshot import Document, Node, Snapshot, TypedValue
from surefoot.traces.snapshots import Moment
from surefoot.traces.trace import Trace
from surefoot.traces.typed_values import repeated_values

_BLANK = Moment(Snapshot({"": Document("", "html", Node("HTML", {}, ()))}, "", (1280, 720)), 0, "", {})


class TracedPages:
    def __init__(self, trace: Trace, browser: Callable[[], OfflineBrowser], settings: Settings) -> None:
        self.trace, self._browser = trace, browser
        self._top: RebuiltFrame | None = None
        attribute = trace.test_id_attribute.partition(",")[0] or settings.playwright_test_id_attribute
        self.settings = replace(
            settings,
            playwright_test_id_attribute=attribute,
            test_id_attributes=(*dict.fromkeys([*settings.test_id_attributes, attribute]),),
        )

    @cached_property
    def typed(self) -> tuple[TypedValue, ...]:
        return repeated_values(self.trace)

    @property
    def top(self) -> RebuiltFrame:
        if not self._top:
            self.show(_BLANK)
        assert self._top
        return self._top

    def show(self, moment: Moment) -> RebuiltElement | None:
        """Gives the element that the trace marks."""
        resources = Resources(partial(self.trace.network.resource, moment), self.trace.archive.read)
        self._top, target = self._browser().show(moment.snapshot, resources, self.typed)
        return target

    def without_typed(self, text: str, but: Callable[[str], bool] = lambda _: False) -> str:
        """This needs no browser, and leaves no digest."""
        spellings = [spelling for each in self.typed for spelling in each.spellings if spelling in text]
        for spelling in sorted(spellings, key=len, reverse=True):
            text = text if but(spelling) else text.replace(spelling, MASK)
        return text

    def masked(self, text: str) -> str:
        return masked(self.top, [text])[0]

    def described(self, element: RebuiltElement) -> Description:
        settings = page_settings(self.settings)
        return ask_for(list[Description], element.frame, "descriptions", [element.ref], settings)[0]

    def photo(self, element: RebuiltElement) -> Photo | None:
        """No test is disturbed here, so the page may scroll to it."""
        for each in (*element.frame.way_in, element):
            each.frame.call("outline", each.ref, True)
            each.frame.call("removePaint")
        return photo_of(element)

    def matches(self, lookup: Lookup, start: RebuiltFrame | None = None) -> list[RebuiltElement] | None:
        """What Playwright would find. None where only Playwright can tell."""
        with suppress(InputError, BrowserError):
            frame, refs = find_by_links(start or self.top, links_by_frame(read_with(self.settings, lookup)))
            return frame.elements(refs)
        return None


class SnapshotContext(SearchContext):
    def __init__(self, pages: TracedPages, lookup: Lookup, frame: RebuiltFrame) -> None:
        """`frame` is that of the element. A test that holds the Frame does not spell the way into it."""
        self._pages, self._lookup = pages, lookup
        self._spells_frames = CONTENT_FRAME in lookup.calls
        self._start = frame.top() if self._spells_frames else frame

    def top(self) -> RebuiltFrame:
        return self._start.top()

    def capture(self, element: RebuiltElement, settings: dict[str, object]) -> Capture:
        return self._start.capture(element, settings)

    def matches(self, lookup: Lookup) -> list[RebuiltElement] | None:
        return self._pages.matches(lookup, self._start)

    def finds_now(self) -> bool:
        return len(self.matches(self._lookup) or ()) == 1

    def from_here(self, locators: Sequence[Locator]) -> list[Locator]:
        """The test's own way into the frame stays, where it still leads there."""
        if not self._spells_frames:
            return [replace(each, frames=()) for each in locators]
        calls = self._lookup.calls
        way_in = as_locator(Lookup("playwright", calls[: len(calls) - calls[::-1].index(CONTENT_FRAME) - 1]))
        frames = (*way_in.frames, replace(way_in, frames=())) if way_in else ()
        return [*(replace(each, frames=frames) for each in locators if frames), *locators]

    def unique(self, locator: Locator, element: Any) -> Locator | None:
        with suppress(BrowserError):
            frame, refs = find_matches(self._start, locator)
            if frame.elements(refs) == [element]:
                return locator
        return None
