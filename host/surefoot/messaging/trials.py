"""Try: counts, outlines and scores a selector or a piece of test code."""

from msgspec.structs import asdict

from surefoot.browsers.locating import find_by_links
from surefoot.browsers.page import Frame
from surefoot.chains.chain import Chain, RankedLocator
from surefoot.dialects import DIALECTS
from surefoot.dialects.links import links_by_frame
from surefoot.dialects.playwright_test_ids import read_with
from surefoot.messaging.views import Code, LocatorView, locator_view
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


def _row_of(last_pick: Chain | None, pasted: Pasted, matches: int, chosen: str) -> RankedLocator | None:
    """A row that is pasted back keeps its score, which also draws on what the pick saw of the element."""
    for dialect in (chosen, *DIALECTS) if last_pick else ():
        assert last_pick
        for row in last_pick.for_dialect(dialect):
            if row.matches == matches and row.code(dialect) == pasted.text:
                return row
    return None
