"""The resolver's decision about the last pick, as "Check on this page" shows it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from surefoot.chains.chain import Chain
from surefoot.messaging.statuses import Status
from surefoot.messaging.views import LocatorView, best_view
from surefoot.model.explanation import Score
from surefoot.model.fingerprint import placed_name, short_name
from surefoot.resolving.outcomes import Located, Refusal
from surefoot.scoring.confidence import in_percent


class NearMissView(Struct, frozen=True):
    name: str
    ruled_out: str


class SuggestionView(Struct, frozen=True):
    name: str
    reason: str
    best: LocatorView
    """On the page as it is now."""


class CheckView(Struct, frozen=True):
    verdict: Literal["found", "healed", "refused"]
    title: str
    reason: str
    statuses: tuple[Status, ...]
    """One for each row that the dialect shows."""
    percent: int | None = None
    points: Score | None = None
    nearest: tuple[NearMissView, ...] = ()
    suggestions: tuple[SuggestionView, ...] = ()


def found_view(outcome: Located, statuses: tuple[Status, ...]) -> CheckView:
    verdict: Literal["found", "healed"] = "healed" if outcome.healed else "found"
    title = f"{verdict.capitalize()}: {short_name(outcome.description)}"
    return CheckView(verdict, title, outcome.reason, statuses, in_percent(outcome.confidence), outcome.points)


def refused_view(
    outcome: Refusal, statuses: tuple[Status, ...], suggested: Sequence[Chain], dialect: str
) -> CheckView:
    """`suggested` has a fresh chain for each suggestion."""
    suggestions = tuple(
        SuggestionView(placed_name(each.description), each.reason, best_view(fresh, dialect))
        for each, fresh in zip(outcome.suggestions, suggested, strict=True)
    )
    nearest = tuple(
        NearMissView(placed_name(each.description), each.ruled_out)
        for each in outcome.nearest
        if all(each.description != other.description for other in outcome.suggestions)
    )
    # The statuses and the nearest candidates say what its other lines do.
    reason = outcome.reason.partition("\n")[0]
    return CheckView("refused", "Refused", reason, statuses, nearest=nearest, suggestions=suggestions)
