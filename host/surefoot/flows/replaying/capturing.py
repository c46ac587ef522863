"""Captures a step's element before the step acts on it: a fresh chain, and pictures for the reports."""

from collections.abc import Callable

from surefoot.browsers.photo_cache import has_photo, keep_photo
from surefoot.flows.flow import target_for
from surefoot.flows.replaying.check_claims import claiming
from surefoot.flows.replaying.screenshots import photograph_element
from surefoot.flows.replaying.step_run import StepRun
from surefoot.flows.replaying.targets import FoundElement
from surefoot.flows.steps import Target, is_check
from surefoot.model.locator import Locator


def capture_before_acting(
    run: StepRun, target: Target, found: FoundElement, make_ready: Callable[[], object] = lambda: None
) -> None:
    """`make_ready` is called first, if anything is captured."""
    options = run.plan.options
    pins = bool(target.unpinned_words)
    recaptures = pins or (options.update and (found.healed or not target.chain) and not found.point)
    photographs = options.screenshots and (found.healed or pins) and found.field not in run.screenshots
    offers = options.reviews and found.healed and not found.point
    unseen = target.chain if options.reviews and not found.healed else None
    if unseen and has_photo(unseen):
        unseen = None
    if recaptures or photographs or offers or unseen:
        make_ready()
    if offers:
        run.healed_to[found.field] = run.offer_of(found.frame, found.ref)
    if unseen:
        keep_photo(unseen, run.photo_of(found.frame, found.ref))
    if recaptures:
        chain = run.chain_of(found.frame, found.ref)
        run.recaptured[found.field] = target_for(
            chain, target.words, claims_to_keep(run, target, found.field)
        )
    else:
        run.recaptured.pop(found.field, None)
    if photographs:
        photograph_element(run, found.field, found.frame, found.ref, scroll=not found.point)


def claims_to_keep(run: StepRun, target: Target, field: str) -> tuple[Locator, ...]:
    """A chain only finds the element. What a check's own locators said of it must outlast the update."""
    if not is_check(run.step):
        return ()
    if target.chain:
        return target.locators
    return claiming(locator for locator, _ in run.uses.get(field, []))  # Up to the one that found it.
