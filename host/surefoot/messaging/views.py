"""Chains as the popup and the card show them, so that the extension words and works out nothing."""

from itertools import pairwise
from typing import Literal

from msgspec import Struct

from surefoot.chains.chain import Chain, RankedLocator
from surefoot.dialects import DIALECTS
from surefoot.dialects.wording import in_words
from surefoot.errors import NotExpressible
from surefoot.model.explanation import Explanation
from surefoot.model.fingerprint import placed_name
from surefoot.model.locator import Locator

Grade = Literal["strong", "fair", "weak"]

# The lowest confidence of each grade, which sets the bar's colour.
GRADES: dict[Grade, float] = {"strong": 0.7, "fair": 0.45, "weak": 0.0}


class Code(Struct, frozen=True, omit_defaults=True):
    """The code in one dialect, or the reason that there is none."""

    text: str | None = None
    reason: str | None = None


class LocatorView(Struct, frozen=True):
    locator: Locator
    label: str
    words: str
    percent: int
    grade: Grade
    matches: int | None
    warnings: tuple[str, ...]
    explanation: Explanation | None
    code: dict[str, Code]


class ChainView(Struct, frozen=True):
    description: str
    locators: tuple[LocatorView, ...]
    headings: tuple[str | None, ...]
    """For each locator, the heading of the group that it opens."""


class PopupView(Struct, frozen=True):
    dialects: tuple[tuple[str, str], ...]
    """Names and titles. Not a mapping, because Chrome may sort an object's keys."""
    dialect: str
    pick: ChainView | None


class CardView(Struct, frozen=True):
    description: str
    best: LocatorView
    dialect: str
    fallbacks: int


def popup_view(last_pick: Chain | None, dialect: str) -> PopupView:
    titles = tuple((name, each.title) for name, each in DIALECTS.items())
    return PopupView(titles, dialect, chain_view(last_pick) if last_pick else None)


def card_view(chain: Chain, dialect: str) -> CardView:
    best, *fallbacks = chain.locators
    return CardView(chain.description, locator_view(best), dialect, len(fallbacks))


def chain_view(chain: Chain) -> ChainView:
    groups = [_group_of(each) for each in chain.locators]
    headings = tuple(None if group == above else group for above, group in pairwise([None, *groups]))
    return ChainView(
        placed_name(chain.fingerprint.element), tuple(map(locator_view, chain.locators)), headings
    )


def locator_view(ranked: RankedLocator) -> LocatorView:
    return LocatorView(
        locator=ranked.locator,
        label=ranked.label,
        words=in_words(ranked.locator),
        percent=round(ranked.confidence * 100),
        grade=grade_of(ranked.confidence),
        matches=ranked.matches,
        warnings=ranked.warnings,
        explanation=ranked.explanation,
        code={dialect: _code(ranked, dialect) for dialect in DIALECTS},
    )


def grade_of(confidence: float) -> Grade:
    return next(grade for grade, lowest in GRADES.items() if confidence >= lowest)


def _group_of(ranked: RankedLocator) -> str:
    if ranked.strategy == "coordinates":
        return "Only when other evidence agrees"
    if ranked.locator_type is None:
        return "Fallbacks at run time"
    return "Unique locators" if ranked.matches == 1 else "Not unique"


def _code(ranked: RankedLocator, dialect: str) -> Code:
    try:
        return Code(text=ranked.code(dialect))
    except NotExpressible as error:
        return Code(reason=str(error))
