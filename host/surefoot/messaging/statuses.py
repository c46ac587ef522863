"""Counts each row of the popup on the live page, as its own code would, and words the result."""

from msgspec import Struct

from surefoot.browsers.locating import matches_in
from surefoot.browsers.page import Frame
from surefoot.chains.chain import RankedLocator
from surefoot.messaging.views import Grade
from surefoot.model.locator import Locator
from surefoot.resolving.outcomes import Located, Refusal


class Status(Struct, frozen=True):
    text: str
    grade: Grade | None = None


def status_of(ranked: RankedLocator, top: Frame, outcome: Located | Refusal) -> Status:
    if ranked.locator_type is None:
        return _fallback_status(ranked, outcome)
    frame = top
    for holder in ranked.locator.frames:
        refs = matches_in(frame, holder)
        if len(refs) != 1:
            return Status(f"Finds {len(refs):,} frames", "fair") if refs else Status("Finds no frame", "weak")
        frame = frame.enter(refs[0])
    if (hosts := _most_hosts(frame, ranked.locator)) > 1:
        return Status(f"Finds {hosts:,} shadow hosts", "fair")
    refs = matches_in(frame, ranked.locator)
    if len(refs) != 1:
        return Status(f"Matches {len(refs):,}", "fair") if refs else Status("Matches nothing", "weak")
    if isinstance(outcome, Located) and (outcome.frame, outcome.ref) == (frame, refs[0]):
        return Status("Holds", "strong")
    suggestions = outcome.suggestions if isinstance(outcome, Refusal) else ()
    if any((each.frame, each.ref) == (frame, refs[0]) for each in suggestions):
        return Status("Matches a suggestion", "fair")
    return Status("Matches another element", "weak")


def _most_hosts(frame: Frame, locator: Locator) -> int:
    """Selenium enters only the first of several hosts, while Playwright looks in them all."""
    hosts = locator.hosts if locator.shallow else ()
    steps = (
        Locator(host, hosts=hosts[:depth], closed_root=locator.closed_root, shallow=True)
        for depth, host in enumerate(hosts)
    )
    return max((len(matches_in(frame, each)) for each in steps), default=0)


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
