"""Composes locators from what the page counted. Nothing here guesses a count."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from surefoot.model.facts import ElementFacts, Fact
from surefoot.model.fingerprint import Description
from surefoot.model.locator import Evidence, Locator, Markup, Point, Query, ScreenText
from surefoot.scoring.patterns import is_state_class

LONGEST_SCREEN_TEXT = 60


class Counted(Struct, frozen=True):
    locator: Locator
    matches: int | None = None
    hidden_twins: int = 0


def plain_candidates(facts: Iterable[Fact]) -> Iterator[Counted]:
    for fact in facts:
        if not _rests_on_state(fact.query):
            yield Counted(Locator(_query_of(fact)), fact.count, fact.hidden)


def scoped_candidates(
    element: ElementFacts, choose: Callable[[list[Counted]], list[Counted]]
) -> Iterator[Counted]:
    """Each ambiguous fact inside each anchor that makes it unique, and the path from each anchor.

    `choose` picks which of the ways to single out an anchor are worth using.
    """
    ambiguous = [fact for fact in element.facts if fact.count > 1 and not _rests_on_state(fact.query)]
    for place, anchor in enumerate(element.anchors):
        for way in choose([each for each in plain_candidates(anchor.facts) if each.matches == 1]):
            scope = way.locator.target
            if anchor.path and anchor.path.query.nth is None:
                yield Counted(Locator(anchor.path.query, (scope,)), 1)
            for fact in ambiguous:
                if fact.within[place] == 1:
                    yield Counted(Locator(_query_of(fact, place), (scope,)), 1)


def run_time_candidates(element: Description) -> Iterator[Counted]:
    yield Counted(Locator(Evidence()))
    if element.visible:
        if shown := element.text or element.label or element.attributes.get("placeholder", ""):
            if len(shown) > LONGEST_SCREEN_TEXT:
                shown = shown[:LONGEST_SCREEN_TEXT].rsplit(" ", 1)[0]
            yield Counted(Locator(ScreenText(shown)))
        yield Counted(Locator(Point(*element.centre)))


def _query_of(fact: Fact, anchor: int | None = None) -> Query:
    """The fact's query, with its stand-in if that matched as many elements in the same place."""

    def count(each: Fact) -> int:
        return each.count if anchor is None else each.within[anchor]

    if fact.stand_in and count(fact.stand_in) == count(fact):
        return replace(fact.query, stand_in=fact.stand_in.query)
    return fact.query


def _rests_on_state(query: Query) -> bool:
    if query.holding and _rests_on_state(query.holding):
        return True
    if not isinstance(query, Markup):
        return False
    stateful = (name.removeprefix("data-") for name, _ in query.attributes if name.startswith("data-"))
    return any(is_state_class(name) or name == "state" for name in (*query.classes, *stateful))
