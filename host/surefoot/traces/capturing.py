"""Captures the element of a traced call."""

from hashlib import sha256

from msgspec import Struct, json

from surefoot.browsers.page import page_settings
from surefoot.browsers.photo_cache import has_photo, keep_photo
from surefoot.chains.chain import Chain
from surefoot.chains.ranking import build_chain
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.traces.calls import TracedCall
from surefoot.traces.page import TracedPages
from surefoot.traces.snapshots import Moment

_MOST_RECENT = 500


class Captured(Struct, frozen=True):
    chain: Chain
    is_followed: bool
    """We find the element by its locator too. Otherwise we could not tell later whether that is broken."""
    is_plain: bool
    """Its locator holds no secret."""


class Captures:
    """Tests begin alike, with a sign-in or a menu. What was captured in an equal snapshot is used again."""

    def __init__(self) -> None:
        self._recent: dict[bytes, Captured] = {}

    def of(self, pages: TracedPages, call: TracedCall, moment: Moment) -> Captured | None:
        digest = _digest(pages, call, moment)
        captured = self._recent.pop(digest, None) or _capture(pages, call, moment)
        # Only the page can mask a locator, so it must be shown for one that holds a secret.
        if captured and captured.is_plain:
            self._recent[digest] = captured
            if len(self._recent) > _MOST_RECENT:
                del self._recent[next(iter(self._recent))]
        return captured


def _digest(pages: TracedPages, call: TracedCall, moment: Moment) -> bytes:
    snapshot, sheets = moment.snapshot, pages.trace.network.style_sheets(moment)
    # The ids of frames differ between traces.
    target = snapshot.target and ([*snapshot.documents].index(snapshot.target.frame), snapshot.target.path)
    page = ([*snapshot.documents.values()], snapshot.viewport, sorted(sheets.items()))
    return sha256(json.encode([page, target, call.selector, pages.typed, pages.settings])).digest()


def _capture(pages: TracedPages, call: TracedCall, moment: Moment) -> Captured | None:
    marked, matches = pages.show(moment), pages.matches(playwright_lookup(call.selector)) or []
    # Not every call marks its element, and calls that overlap may mark each other's.
    if marked and matches and marked not in matches and not marked.frame.way_in:
        return None
    if not (element := marked or next(iter(matches), None)):
        return None
    chain = build_chain(element.frame.capture(element, page_settings(pages.settings)), pages.settings)
    if not has_photo(chain):
        keep_photo(chain, pages.photo(element))
    return Captured(chain, element in matches, pages.masked(call.selector) == call.selector)
