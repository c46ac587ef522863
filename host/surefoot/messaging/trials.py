"""Try: counts, outlines and scores a selector or a piece of test code."""

from collections.abc import Sequence

from msgspec.structs import asdict

from surefoot.browsers.page import Frame, ask_for
from surefoot.chains.chain import Chain, RankedLocator
from surefoot.dialects import DIALECTS
from surefoot.dialects.links import links_by_frame
from surefoot.dialects.playwright_test_ids import read_with
from surefoot.errors import InputError
from surefoot.messaging.views import Code, LocatorView, locator_view
from surefoot.model.links import Link
from surefoot.model.settings import Settings
from surefoot.source.pasted import Pasted, read_pasted


class TrialView(LocatorView, frozen=True):
    tool: str
    """Whose way of finding gave the count."""


def try_pasted(top: Frame, text: str, dialect: str, last_pick: Chain | None, settings: Settings) -> TrialView:
    pasted = read_pasted(text, "playwright" if DIALECTS[dialect].knows_words else "selenium")
    pasted.ranked(settings)  # Refuses an invalid one before the page is asked.
    links = links_by_frame(read_with(settings, pasted.lookup))
    top.call("highlight", [])
    frame, refs = find_by_links(top, links)
    frame.call("highlight", refs)
    ranked = _row_of(last_pick, pasted, len(refs), dialect) or pasted.ranked(settings, len(refs))
    fields = asdict(locator_view(ranked))
    if not pasted.is_plain:
        # Other code for it might have another count.
        fields |= {"words": pasted.text, "code": dict.fromkeys(DIALECTS, Code(pasted.text))}
    return TrialView(**fields, tool=pasted.lookup.tool.title())


def find_by_links(top: Frame, links: Sequence[Sequence[Link]]) -> tuple[Frame, list[int]]:
    """The matches' frame and their refs. A frame that is missing gives no matches."""
    frame = top
    for way_in in links[:-1]:
        refs = ask_for(list[int], frame, "lookUp", way_in)
        if not refs:
            return top, []
        if len(refs) > 1:
            raise InputError(f"The frame's locator matches {len(refs)} elements, and Playwright needs one.")
        if refs[0] not in ask_for(list[int], frame, "frameElements"):
            raise InputError("The frame's locator matches an element that is not a frame.")
        frame = frame.enter(refs[0])
    return frame, ask_for(list[int], frame, "lookUp", links[-1])


def _row_of(last_pick: Chain | None, pasted: Pasted, matches: int, chosen: str) -> RankedLocator | None:
    """A row that is pasted back keeps its score, which also draws on what the pick saw of the element."""
    for dialect in (chosen, *DIALECTS) if last_pick else ():
        assert last_pick
        for row in last_pick.for_dialect(dialect):
            if row.matches == matches and row.code(dialect) == pasted.text:
                return row
    return None
