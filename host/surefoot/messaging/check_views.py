"""The resolver's decision about the last pick, as "Check on this page" shows it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from surefoot.chains.chain import Chain, RankedLocator
from surefoot.messaging.views import Grade, LocatorView, locator_view
from surefoot.model.explanation import Score
from surefoot.model.fingerprint import placed_name, short_name
from surefoot.resolving.outcomes import Located, Refusal


class Status(Struct, frozen=True):
    text: str
    grade: Grade | None = None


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
    """One for each locator of the chain."""
    percent: int | None = None
    points: Score | None = None
    nearest: tuple[NearMissView, ...] = ()
    suggestions: tuple[SuggestionView, ...] = ()


def check_view(chain: Chain, outcome: Located | Refusal, suggested: Sequence[Chain] = ()) -> CheckView:
    """`suggested` has a fresh chain for each suggestion of a refusal."""
    statuses = tuple(_status(each, outcome) for each in chain.locators)
    if isinstance(outcome, Refusal):
        suggestions = tuple(
            SuggestionView(placed_name(each.description), each.reason, locator_view(fresh.locators[0]))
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
    verdict: Literal["found", "healed"] = "healed" if outcome.healed else "found"
    title = f"{verdict.capitalize()}: {short_name(outcome.description)}"
    percent = min(round(outcome.confidence * 100), 99)  # Rounding should not claim certainty.
    return CheckView(verdict, title, outcome.reason, statuses, percent, outcome.points)


def _status(ranked: RankedLocator, outcome: Located | Refusal) -> Status:
    if ranked.locator_type is None:
        return _fallback_status(ranked, outcome)
    check = next((each for each in outcome.checks if each.locator.locator == ranked.locator), None)
    if check is None:
        return Status("Its frame is gone", "weak")
    if check.holds:
        return Status("Holds", "strong")
    if check.matches > 1:
        return Status(f"Matches {check.matches:,}", "fair")
    return Status("Matches another element" if check.matches else "Matches nothing", "weak")


def _fallback_status(ranked: RankedLocator, outcome: Located | Refusal) -> Status:
    if isinstance(outcome, Located):
        return (
            Status("Found it", "strong")
            if outcome.winner.strategy == ranked.strategy
            else Status("Not needed")
        )
    if ranked.strategy == "vision_ocr":
        return Status("Tried only in test runs")
    return Status("No safe match", "weak") if ranked.strategy == "evidence_scoring" else Status("Not used")
