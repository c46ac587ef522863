"""Composes locators from what the page counted. Nothing here guesses a count."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nlargest

from msgspec import Struct
from msgspec.structs import replace

from surefoot.model.facts import ElementFacts, Fact
from surefoot.model.fingerprint import Description
from surefoot.model.locator import (
    Evidence,
    Label,
    Locator,
    Markup,
    Point,
    Query,
    Role,
    ScreenText,
    Text,
    XPath,
)
from surefoot.scoring.classes import is_state_class

LONGEST_SCREEN_TEXT = 60
SCOPES_PER_FACT = 2


class Counted(Struct, frozen=True):
    locator: Locator
    matches: int | None = None
    hidden_twins: int = 0
    scope_distance: int = 0
    """How many other anchors stand between the element and its scope."""


def plain_candidates(facts: Iterable[Fact]) -> Iterator[Counted]:
    for fact in facts:
        if not _rests_on_state(fact.query):
            yield Counted(Locator(_query_of(fact)), fact.count, fact.hidden)


def scoped_candidates(
    element: ElementFacts, rate: Callable[[Query, int], float], most: int = SCOPES_PER_FACT
) -> Iterator[Counted]:
    """Each ambiguous fact inside the best scopes that make it unique, and the path from each anchor.

    `rate` is given a scope and its distance.
    """
    scopes = [
        (rate(scope[0], place), place, scope)
        for place, anchor in enumerate(element.anchors)
        for scope in _scopes(anchor.facts)
    ]

    def best(places: Sequence[int], count: int) -> list[tuple[float, int, tuple[Query, ...]]]:
        return nlargest(count, (each for each in scopes if each[1] in places), key=lambda each: each[0])

    for fact in element.facts:
        if fact.count > 1 and not _rests_on_state(fact.query):
            for _, place, scope in best([at for at, count in enumerate(fact.within) if count == 1], most):
                yield Counted(Locator(_query_of(fact, place), scope), 1, scope_distance=place)
    for place, anchor in enumerate(element.anchors):
        if anchor.path and anchor.path.query.nth is None:
            for _, _, scope in best([place], most - 1):
                yield Counted(Locator(anchor.path.query, scope), 1, scope_distance=place)


def _scopes(facts: Iterable[Fact]) -> Iterator[tuple[Query, ...]]:
    for fact in facts:
        if fact.count == 1 and not _rests_on_state(fact.query):
            yield _query_of(fact), *[XPath("/".join([".."] * fact.levels_up))] * bool(fact.levels_up)


def markup_facts(element: ElementFacts) -> ElementFacts:
    """As Selenium sees the page: by CSS and XPath alone, and in one shadow root at a time."""

    def in_markup(facts: Iterable[Fact]) -> tuple[Fact, ...]:
        own = (replace(fact.stand_in or fact, levels_up=fact.levels_up) for fact in facts)
        counted = (replace(each, count=each.count - each.in_other_roots) for each in own)
        return tuple({each.query: each for each in counted if is_markup(each.query)}.values())

    anchors = tuple(replace(anchor, facts=in_markup(anchor.facts)) for anchor in element.anchors)
    return replace(element, facts=in_markup(element.facts), anchors=anchors)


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


def is_markup(query: Query) -> bool:
    return not isinstance(query, Role | Label | Text) and (not query.holding or is_markup(query.holding))


def _rests_on_state(query: Query) -> bool:
    if query.holding and _rests_on_state(query.holding):
        return True
    if not isinstance(query, Markup):
        return False
    stateful = (name.removeprefix("data-") for name, _ in query.attributes if name.startswith("data-"))
    return any(is_state_class(name) or name == "state" for name in (*query.classes, *stateful))
