"""Chains as the popup and the card show them, so that the extension words and works out nothing."""

from itertools import pairwise
from typing import Literal

from msgspec import Struct

from surefoot.chains.chain import Chain, RankedLocator
from surefoot.chains.listing import rows_of, why_no_code
from surefoot.dialects import DIALECTS
from surefoot.dialects.wording import in_words
from surefoot.errors import NotExpressible
from surefoot.model.explanation import Explanation
from surefoot.model.fingerprint import placed_name
from surefoot.model.locator import Locator
from surefoot.scoring.confidence import in_percent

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
    """The chance to survive a redesign."""
    ordinary_percent: int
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
    no_code: str | None
    """Why the dialect can write none of them."""


class PopupView(Struct, frozen=True):
    dialects: tuple[tuple[str, str], ...]
    """Names and titles. Not a mapping, because Chrome may sort an object's keys."""
    dialect: str
    pick: ChainView | None


class CardFace(Struct, frozen=True):
    """The card in one dialect. Without code it has only the reason, as a warning."""

    warnings: tuple[str, ...]
    code: str | None = None
    percent: int = 0
    ordinary_percent: int = 0
    grade: Grade = "weak"
    more: int = 0


class CardView(Struct, frozen=True):
    description: str
    best: LocatorView
    dialect: str
    fallbacks: int
    faces: dict[str, CardFace]
    """For every dialect, since the card may outlast both the choice and the host's last pick."""


def popup_view(last_pick: Chain | None, dialect: str) -> PopupView:
    titles = tuple((name, each.title) for name, each in DIALECTS.items())
    return PopupView(titles, dialect, chain_view(last_pick, dialect) if last_pick else None)


def card_view(chain: Chain, dialect: str) -> CardView:
    faces = {each: _card_face(chain, each) for each in DIALECTS}
    return CardView(chain.description, best_view(chain, dialect), dialect, faces[dialect].more, faces)


def chain_view(chain: Chain, dialect: str) -> ChainView:
    rows = rows_of(chain, dialect)
    groups = [_group_of(each) for each in rows]
    headings = tuple(None if group == above else group for above, group in pairwise([None, *groups]))
    no_code = None if any(each.locator_type for each in rows) else why_no_code(chain, dialect)
    return ChainView(
        placed_name(chain.fingerprint.element), tuple(map(locator_view, rows)), headings, no_code
    )


def best_view(chain: Chain, dialect: str) -> LocatorView:
    """If the dialect can write none, the chain's own first, which has the reason in place of code."""
    return locator_view((chain.for_dialect(dialect) or chain.locators)[0])


def locator_view(ranked: RankedLocator) -> LocatorView:
    return LocatorView(
        locator=ranked.locator,
        label=ranked.label,
        words=in_words(ranked.locator),
        percent=in_percent(ranked.confidence),
        ordinary_percent=in_percent(ranked.ordinary_confidence),
        grade=grade_of(ranked.confidence),
        matches=ranked.matches,
        warnings=ranked.warnings,
        explanation=ranked.explanation,
        code={dialect: _code(ranked, dialect) for dialect in DIALECTS},
    )


def grade_of(confidence: float) -> Grade:
    return next(grade for grade, lowest in GRADES.items() if confidence >= lowest)


def _card_face(chain: Chain, dialect: str) -> CardFace:
    best, *others = rows_of(chain, dialect)
    if not best.locator_type:
        return CardFace((why_no_code(chain, dialect),))
    percents = in_percent(best.confidence), in_percent(best.ordinary_confidence)
    return CardFace(best.warnings, best.code(dialect), *percents, grade_of(best.confidence), len(others))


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
