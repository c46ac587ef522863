"""Chooses the locators that may replace a broken one."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from msgspec import Struct

from surefoot.browsers.page import DriverFrame, page_settings
from surefoot.browsers.search_context import SearchContext
from surefoot.chains.query_kinds import kind_of
from surefoot.chains.ranking import build_chain
from surefoot.claims.adding import with_claims
from surefoot.claims.comparing import lost_claims
from surefoot.claims.from_locator import claims_of
from surefoot.claims.model import Claims, HasText, in_words
from surefoot.healing.decision import Need
from surefoot.model.fingerprint import Description
from surefoot.model.locator import Locator
from surefoot.model.settings import Settings

_NAMELESS_KINDS = ("tag", "role", "type")
_POSITIONAL_KINDS = ("path", "absolute_path")


class Choices(Struct, frozen=True):
    """Locators that find one element alone, best first."""

    element: Any
    keeping_claims: tuple[Locator, ...]
    """They claim all that the broken locator did. Only these may be written unasked."""
    plain: tuple[Locator, ...]


def choices_for(
    context: SearchContext, frame: DriverFrame, refs: Sequence[int], need: Need, settings: Settings
) -> list[Choices]:
    """From a fresh capture of each element."""
    # All are captured first, because trying a locator may take Selenium out of their frame.
    elements = [frame.element(ref) for ref in refs]
    chains = [build_chain(context.capture(each, page_settings(settings)), settings) for each in elements]
    found = []
    for element, chain in zip(elements, chains, strict=True):
        unique = cache(partial(context.unique, element=element))
        fresh = context.from_here([each.locator for each in chain.for_dialect(f"{need.tool}-python")])
        # One that is unique only once a claim is added would find another element when that claim fails.
        fresh = list(filter(unique, fresh))
        plain = [each for each in fresh if not is_unique_by_luck(each, need)]
        # With a text written into it, such a locator names its element after all.
        bases = dict.fromkeys([*plain, *fresh]) if _has_text(need.claims) else plain
        keeping = _keeping_claims(bases, need, chain.fingerprint.element)
        written = (tuple(dict.fromkeys(filter(None, map(unique, each)))) for each in (keeping, plain))
        found.append(Choices(element, *written))
    return found


def why_none_keeps(need: Need) -> str:
    expected = " and ".join(map(in_words, need.claims))
    return (
        f"No locator is unique to the healed element{f' and still expects {expected}' * bool(expected)}, "
        "other than by its kind or its place."
    )


def is_unique_by_luck(locator: Locator, need: Need) -> bool:
    """It names nothing, so it would find whatever next has that kind or place."""
    kinds = [kind_of(each) for each in (*locator.scope, locator.target)]
    if any(each in _POSITIONAL_KINDS for each in kinds):
        return not need.pick
    return all(each in _NAMELESS_KINDS for each in kinds)


def _keeping_claims(locators: Iterable[Locator], need: Need, element: Description) -> Iterator[Locator]:
    """Those that claim all that the broken locator did, and then the others with the rest written in."""
    lacking: list[tuple[Locator, Claims]] = []
    for locator in locators:
        if lost := _lost(locator, need):
            lacking.append((locator, lost))
        else:
            yield locator
    # A text is added to an address rather than to another text.
    for locator, lost in sorted(
        lacking, key=lambda each: _has_text(each[1]) and _has_text(claims_of(each[0]))
    ):
        yield from (each for each in with_claims(locator, lost, element) if not _lost(each, need))


def _lost(locator: Locator, need: Need) -> Claims:
    return lost_claims(need.claims, claims_of(locator), is_acted_on=need.is_acted_on)


def _has_text(claims: Claims) -> bool:
    return any(isinstance(each, HasText) for each in claims)
