"""The locators that a failed test never came to, and that are broken on the page of its failure."""

from collections.abc import Iterator

from surefoot.chains.chain import Chain
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.healing.results import LiveLookup
from surefoot.model.fingerprint import MASK
from surefoot.model.lookup import CONTENT_FRAME, Lookup
from surefoot.traces.memory import Learnt
from surefoot.traces.page import TracedPages


def broken_later(
    pages: TracedPages, learnt: Learnt, failed: LiveLookup
) -> Iterator[tuple[LiveLookup, bool, Chain]]:
    """Each found its element on this very page when it was learnt. With it, whether it is acted on."""
    for ahead, entry in enumerate(learnt.entries[learnt.place + 1 :], 1):
        use, chain = entry.use, entry.found
        if not (use and use.there_for >= ahead and isinstance(chain, Chain)) or MASK in entry.locator:
            continue
        if _finds_nothing(pages, playwright_lookup(entry.locator)):
            stack = tuple(each for each in ((use.file, 0), *failed.stack[-1:]) if each[0])
            yield LiveLookup("playwright", "", entry.locator, stack=stack), use.is_acted_on, chain


def _finds_nothing(pages: TracedPages, lookup: Lookup) -> bool:
    """A snapshot lacks a frame's address, so a frame that is not found proves nothing."""
    ends = (at for at, call in enumerate(lookup.calls) if call == CONTENT_FRAME)
    has_frames = all(pages.matches(Lookup(lookup.tool, lookup.calls[:end])) for end in ends)
    return has_frames and pages.matches(lookup) == []
