"""Turns another tool's alternative selectors into a step's target."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from surefoot.chains.ranking import rank_selector
from surefoot.dialects import css
from surefoot.errors import InputError
from surefoot.flows.importing.untranslatable import Untranslatable
from surefoot.flows.limits import check_size
from surefoot.flows.steps import Target
from surefoot.model.locator import Css, Label, Locator, Markup, Query, Role, TagText, Text, XPath
from surefoot.model.settings import Settings

# Where these stand among selectors, which are scored from 0 to 1. With no page they can only be ordered.
_RANKS: dict[type[Query], float] = {Role: 0.9, Label: 0.9, TagText: 0.6, Text: 0.05}
_UNNAMED_RANK = 0.01
_TUNING = Settings()
_VALUE = re.compile(r"""[@[]value=(["'])(.+?)\1""")


def target_of(
    locators: Iterable[Locator], frames: tuple[Locator, ...], guesses: Iterable[Locator] = ()
) -> Target:
    """A selector that cannot be read comes last: it must cost neither the others nor the recording."""
    ranks: dict[Locator, float] = {}
    faults: dict[Locator, str] = {}
    for locator in locators:
        try:
            ranks[locator] = _rank(locator.target)
        except InputError as error:
            faults[locator] = str(error)
    ranked = dict.fromkeys([*sorted(ranks, key=lambda each: -ranks[each]), *guesses])
    if not ranked:
        raise Untranslatable(" ".join(["It has no selector that Surefoot can read.", *faults.values()]))
    placed = tuple(replace(each, frames=frames) for each in (*ranked, *faults))
    try:
        for each in placed:
            check_size(each)
    except InputError as error:
        raise Untranslatable(f"It is too large: {error}.") from None
    return Target(locators=placed)


def page_of(frames: tuple[Locator, ...]) -> Target | None:
    """What a `Scroll` names a frame's page by."""
    return Target(locators=(Locator(Css("html"), frames=frames),)) if frames else None


def without_values(target: Target) -> Target:
    """Both tools also select a field by what it holds, which may be a secret."""
    kept = tuple(each for each in target.locators if not value_in(each))
    return Target(locators=kept) if kept else target


def value_in(locator: Locator) -> str:
    match locator.target:
        case Text(text, exact=False):
            return text
        case XPath(expression=path) | Css(selector=path) if found := _VALUE.search(path):
            return found[2]
        case _:
            return ""


def _rank(query: Query) -> float:
    match query:
        case XPath(expression=expression):
            return rank_selector(f"xpath={expression}", _TUNING).confidence
        case Css() | Markup():
            return rank_selector(css.bare(query), _TUNING).confidence
        case Role(name=None):
            return _UNNAMED_RANK
        case _:
            return _RANKS[type(query)]
