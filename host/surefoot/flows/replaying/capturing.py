"""Captures a step's element before the step acts on it: a fresh chain, and a screenshot for the report."""

from collections.abc import Callable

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
    if recaptures or photographs:
        make_ready()
    if recaptures:
        chain = run.chain_of(found.frame, found.ref)
        run.recaptured[found.field] = target_for(chain, target.words, _claims_to_keep(run, target, found))
    else:
        run.recaptured.pop(found.field, None)
    if photographs:
        photograph_element(run, found.field, found.frame, found.ref, scroll=not found.point)


def _claims_to_keep(run: StepRun, target: Target, found: FoundElement) -> tuple[Locator, ...]:
    """A chain only finds the element. What a check's own locators said of it must outlast the update."""
    if not is_check(run.step):
        return ()
    if target.chain:
        return target.locators
    return claiming(locator for locator, _ in run.uses.get(found.field, []))  # Up to the one that found it.
