"""Finds a step's element: through the resolver, or by search if the step has only words."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple, cast

from msgspec.structs import replace

from surefoot.browsers.page import DriverFrame
from surefoot.dialects.wording import in_words
from surefoot.errors import BrowserError
from surefoot.flows.replaying.by_words import best_match
from surefoot.flows.replaying.check_claims import changed_meaning
from surefoot.flows.replaying.results import LocatorResult, TargetResult
from surefoot.flows.replaying.step_run import NotYet, Offer, StepRun
from surefoot.flows.replaying.suggestions import described, may_take_suggestion
from surefoot.flows.replaying.waiting import Trust, trust_in, wait_for_screen
from surefoot.flows.steps import Target, is_check
from surefoot.model.fingerprint import placed_name
from surefoot.resolving.alternatives import resolve_alternatives
from surefoot.resolving.engine import resolve_chain
from surefoot.resolving.ocr import read_from_screen
from surefoot.resolving.outcomes import Located, Refusal

_STILL_HOPING = "The best locator may yet find it."
_MEANS_ANOTHER = "is not what the check is about."
_TOOK_A_SUGGESTION = "TOOK A SUGGESTION. The {} may be the wrong element: check it."


class FoundElement(NamedTuple):
    """The session is in its frame."""

    field: str
    frame: DriverFrame
    ref: int
    healed: bool
    point: tuple[float, float] | None = None


def find(
    run: StepRun, target: Target, field: str = "target", *, pictures: bool = False, hidden: bool = False
) -> FoundElement:
    """One look. `pictures` allows text on a canvas, and `hidden` an imported locator's hidden match."""
    if words := target.unpinned_words:
        top = run.session.top()
        ref = best_match(run, top, words, field)
        _be_patient(run)  # On a page that is half drawn, the best match may be the wrong one.
        return _on_its_screen(run, FoundElement(field, top, ref, healed=False), Trust.DOUBTFUL)

    if not (target.chain and target.chain.locators):
        target = target.model_copy(update={"chain": None})
    outcome = _resolve(run, target, pictures, hidden)
    run.seen = (
        None
        if isinstance(outcome, Refusal)
        else (cast(DriverFrame, outcome.frame), outcome.ref, outcome.description)
    )
    recorded = placed_name(target.chain.fingerprint.element) if target.chain else in_words(target.locators[0])
    run.uses[field] = [(each.locator.locator, each.holds) for each in outcome.checks]
    locators = tuple(
        LocatorResult(in_words(each.locator.locator), each.matches, each.holds) for each in outcome.checks
    )
    if isinstance(outcome, Refusal):
        refused = TargetResult("refused", recorded, outcome.reason, locators=locators)
        return _by_suggestion(run, target, field, refused, outcome.suggestions)
    run.findings[field] = TargetResult(
        "healed" if outcome.healed else "found",
        recorded,
        outcome.reason,
        placed_name(outcome.description),
        in_words(outcome.winner.locator),
        outcome.confidence if target.chain else None,
        locators,
        outcome.points.factors if outcome.points else (),
    )
    if is_check(run.step) and (change := changed_meaning(run.step, target, outcome)):
        raise _refused(run, field, f"The {placed_name(outcome.description)} {_MEANS_ANOTHER} {change}")
    return _take(run, target, field, outcome)


def _resolve(run: StepRun, target: Target, pictures: bool, hidden: bool) -> Located | Refusal:
    """A single look, because the waiting is shared with the checks that follow."""
    if not target.chain:
        return resolve_alternatives(run.session.top, target.locators, run.settings, allow_hidden=hidden)
    reads = partial(read_from_screen, settings=run.settings) if pictures and run.is_last_look else None
    return resolve_chain(run.session.top, target.chain, run.settings, timeout=0, last_resort=reads)


def _by_suggestion(
    run: StepRun, target: Target, field: str, refused: TargetResult, suggestions: tuple[Located, ...]
) -> FoundElement:
    """Raises the refusal, unless the step may take the first suggestion."""
    run.loading()
    if not (suggestions and run.is_last_look):
        run.findings[field] = refused
        raise NotYet(refused.reason)
    shown = tuple(described(run, target, suggestions))
    run.findings[field] = replace(refused, suggestions=shown)
    if run.plan.options.reviews and len(shown) == len(suggestions):
        with suppress(BrowserError):  # One that has just left the page must not cost the refusal its reason.
            run.suggested[field] = [_offer(run, target, each) for each in suggestions]
    if not (may_take_suggestion(run) and len(shown) == len(suggestions)):
        raise NotYet(refused.reason)
    found = _take(run, target, field, replace(suggestions[0], healed=True))
    run.is_unsure = True
    run.warnings[field] = _TOOK_A_SUGGESTION.format(shown[0].element)
    run.findings[field] = replace(
        refused,
        outcome="healed",
        reason=refused.reason.partition("\n")[0],
        found=shown[0].element,
        found_by="--take-suggestions",
        confidence=shown[0].confidence,
        suggestions=(replace(shown[0], taken=True), *shown[1:]),
    )
    return found


def _offer(run: StepRun, target: Target, suggestion: Located) -> Offer:
    change = is_check(run.step) and changed_meaning(run.step, target, suggestion)
    obstacle = f"It {_MEANS_ANOTHER} {change}" if change else ""
    return run.offer_of(cast(DriverFrame, suggestion.frame), suggestion.ref, obstacle)


def _take(run: StepRun, target: Target, field: str, located: Located) -> FoundElement:
    if located.healed:
        _be_patient(run)
    found = FoundElement(field, cast(DriverFrame, located.frame), located.ref, located.healed, located.point)
    then = target.chain.fingerprint.element if target.chain else None
    return _on_its_screen(run, found, trust_in(then, located.description, healed=located.healed))


def _on_its_screen(run: StepRun, found: FoundElement, trust: Trust) -> FoundElement:
    try:
        wait_for_screen(run, found.frame, found.ref, trust)
    except NotYet as wait:
        raise _refused(run, found.field, str(wait)) from None
    if not is_check(run.step):
        run.trail.worked = found.frame
    return found


def _refused(run: StepRun, field: str, reason: str) -> NotYet:
    """Takes back what was found. The history learns nothing from it."""
    run.uses.pop(field, None)
    run.findings[field] = replace(
        run.findings[field],
        outcome="refused",
        reason=reason,
        found="",
        found_by="",
        confidence=None,
        evidence=(),
    )
    return NotYet(reason)


def _be_patient(run: StepRun) -> None:
    run.loading()
    if not run.has_waited():
        raise NotYet(_STILL_HOPING)
