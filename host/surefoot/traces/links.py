"""Repairs single links of a locator that no file spells whole, such as a page object's `card(name)`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product

from msgspec.structs import replace

from surefoot.browsers.page import page_settings
from surefoot.browsers.via_rebuilt import RebuiltElement
from surefoot.chains.ranking import build_chain
from surefoot.claims.comparing import lost_claims
from surefoot.dialects.conversion import as_lookup
from surefoot.dialects.playwright_selectors import pieces_of, playwright_calls
from surefoot.errors import NotExpressible
from surefoot.healing.by_words import words_of_lookup
from surefoot.healing.decision import Need
from surefoot.healing.replacements import is_unique_by_luck
from surefoot.healing.results import LiveLookup
from surefoot.model.locator import Locator, Path, Query
from surefoot.model.lookup import CONTENT_FRAME, Call, Lookup
from surefoot.source.claims import claims_of_lookup
from surefoot.traces.page import SnapshotContext, TracedPages

_MOST_LINKS_CHANGED = 2
_MOST_ITEMS_COMPARED = 50

Calls = tuple[Call, ...]


def links_of(asked: LiveLookup) -> dict[int, LiveLookup]:
    """Those that search, by their place. A locator of one link has none."""
    pieces = [each.strip() for each in pieces_of(asked.selector)]
    links, receiver = {}, "Page"
    for place, piece in enumerate(pieces if pieces[1:] else ()):
        calls = playwright_calls(piece)
        if len(calls) == 1 and calls[0].method.startswith(("locator", "get_by_")):
            links[place] = replace(asked, selector=piece, receiver=receiver)
        receiver = "FrameLocator" if calls == (CONTENT_FRAME,) else "Locator"
    return links


def with_links(asked: LiveLookup) -> set[LiveLookup]:
    return {asked, *links_of(asked).values()}


class LinkRepair:
    def __init__(
        self,
        pages: TracedPages,
        selector: str,
        need: Need,
        element: RebuiltElement,
        changeable: Sequence[int],
    ) -> None:
        """`changeable` are the places of the links that the source spells."""
        self._pages, self._need, self._element, self._changeable = pages, need, element, changeable
        self._pieces = [playwright_calls(each) for each in pieces_of(selector)]
        self._context = SnapshotContext(pages, _joined(self._pieces), element.frame)
        chain = build_chain(self._context.capture(element, page_settings(pages.settings)), pages.settings)
        self._locators = [each.locator for each in (*chain.for_dialect("playwright-python"), *chain.markup)]

    def fewest_changes(self, last: int) -> dict[int, tuple[Locator, ...]]:
        """By a link's place, what can stand there. Any choice from each gives the element alone."""
        for count in range(1, _MOST_LINKS_CHANGED + 1):
            for places in combinations(self._changeable, count):
                options = [
                    self._widest_first(place, self._options(place, is_last=place == last)) for place in places
                ]
                fitting = (
                    each for each in product(*options) if self._fits(dict(zip(places, each, strict=True)))
                )
                if best := next(fitting, None):
                    chosen = dict(zip(places, best, strict=True))
                    return {
                        place: tuple(each for each in offered if self._is_alike(chosen, place, each))
                        for place, offered in zip(places, options, strict=True)
                    }
        return {}

    def _options(self, place: int, *, is_last: bool) -> Iterator[Locator]:
        """Another call gives the other links other values, so a new link must hold nothing of these."""
        computed = _joined([calls for at, calls in enumerate(self._pieces) if at not in self._changeable])
        others = {*words_of_lookup(computed).split()} - {
            *words_of_lookup(_joined([self._pieces[place]])).split()
        }
        queries: list[Query] = [query for each in self._locators for query in each.scope]
        if is_last:
            queries = [each.target for each in self._locators]
        is_narrowed = self._is_followed_by(place, "filter")
        for new in dict.fromkeys(Locator(replace(each, holding=None, nth=None)) for each in queries):
            is_vague = is_unique_by_luck(new, self._need) and is_last and not is_narrowed
            with suppress(NotExpressible):
                if not (
                    is_vague
                    or isinstance(new.target, Path)
                    or others & {*words_of_lookup(as_lookup(new)).split()}
                ):
                    yield new

    def _widest_first(self, place: int, options: Iterable[Locator]) -> list[Locator]:
        """Where the next link picks from this one's matches, it should still have them all."""
        if not self._is_followed_by(place, "filter", "nth"):
            return [*options]
        return sorted(options, key=lambda each: len(self._context.matches(as_lookup(each)) or ()) < 2)

    def _is_followed_by(self, place: int, *methods: str) -> bool:
        return any(calls and calls[0].method in methods for calls in self._pieces[place + 1 : place + 2])

    def _fits(self, changes: dict[int, Locator]) -> bool:
        pieces = self._with(changes)
        lookup = _joined(pieces)
        return (
            not lost_claims(self._need.claims, claims_of_lookup(lookup), is_acted_on=self._need.is_acted_on)
            and self._context.matches(lookup) == [self._element]
            and all(self._is_of_one_kind(_joined(pieces[: place + 1])) for place in changes)
        )

    def _is_of_one_kind(self, lookup: Lookup) -> bool:
        """A link that also found another list's items could lead there, once the wanted item is missing."""
        found = (self._context.matches(lookup) or [])[:_MOST_ITEMS_COMPARED]
        return len({re.sub(r"\[\d+\]", "", self._pages.described(each).path) for each in found}) == 1

    def _is_alike(self, chosen: dict[int, Locator], place: int, other: Locator) -> bool:
        changes = chosen | {place: other}
        found = [self._context.matches(_joined(self._with(each)[: place + 1])) for each in (chosen, changes)]
        return found[0] == found[1] and self._fits(changes)

    def _with(self, changes: dict[int, Locator]) -> list[Calls]:
        return [
            as_lookup(changes[at]).calls if at in changes else each for at, each in enumerate(self._pieces)
        ]


def _joined(pieces: Sequence[Calls]) -> Lookup:
    return Lookup("playwright", tuple(call for calls in pieces for call in calls))
