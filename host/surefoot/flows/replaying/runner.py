"""Replays one flow, step by step, and builds its result."""

import time
from collections.abc import Callable
from threading import Event

from msgspec.structs import replace

from surefoot import history
from surefoot.browsers.errors import BrowserGone, CommandFailed, ElementGone
from surefoot.browsers.session import BrowserSession
from surefoot.errors import BrowserError
from surefoot.flows.replaying.dispatch import perform
from surefoot.flows.replaying.page_secrets import learn_flow_secrets, learn_secrets, page_address
from surefoot.flows.replaying.plan import Plan
from surefoot.flows.replaying.results import FlowResult, Status, StepChange, StepResult
from surefoot.flows.replaying.reviewing import changes_of, review_of
from surefoot.flows.replaying.screenshots import take_screenshot
from surefoot.flows.replaying.step_run import Interrupted, StepFailed, StepRun, Trail
from surefoot.flows.replaying.tabs import Tabs
from surefoot.flows.replaying.viewport import resize
from surefoot.flows.replaying.waiting import wait_before_leaving
from surefoot.flows.replaying.write_back import write_back
from surefoot.flows.steps import AnswerDialog, ExpectAbsent, Step, Target, is_unpinned, targets_of
from surefoot.flows.wording import step_in_words
from surefoot.model.settings import Settings

OnStep = Callable[[Plan, StepResult], None]


def replay_flow(
    session: BrowserSession, plan: Plan, settings: Settings, stop: Event, on_step: OnStep
) -> FlowResult:
    start = time.monotonic()
    tabs = Tabs(session)
    learn_flow_secrets(session, plan)
    results: list[StepResult] = []
    uses: list[history.Use] = []
    updates: dict[int, Step] = {}
    by_words: dict[str, Target] = {}
    warnings: list[str] = []
    stores = True
    trail = Trail()
    changes: list[StepChange] = []
    for index, written in enumerate(plan.flow.steps):
        step = _with_known_absentee(written, by_words)
        suggest_only = settings.suggest_only or plan.options.suggest_only or step.suggest_only
        run = StepRun(session, plan, replace(settings, suggest_only=suggest_only), stop, step, trail)
        results.append(plan.secrets.scrubbed(_replay_step(run, tabs, index + 1)))
        on_step(plan, results[-1])
        if run.is_unsure:
            stores = False
            warnings.append(_doubt_about(results[-1]))
        if stores:
            uses += [history.Use(run.url, *use) for each in run.uses.values() for use in each]
        if plan.options.reviews:
            changes += changes_of(run, index + 1, is_trusted=stores and not run.is_early)
        if results[-1].status == "failed":
            break
        renewed = step.model_copy(update=run.recaptured)
        if stores and run.recaptured and run.is_early:
            warnings.append(f"Step {index + 1} was not updated: the next screen may have been loading.")
        elif stores and (run.recaptured or step is not written):
            updates[index] = renewed
        by_words |= {each.words: each for each in targets_of(renewed) if each.words}

    failed = results[-1].status == "failed"
    healed = [str(each.number) for each in results if each.status == "healed"]
    status: Status = "healed" if healed else "passed"
    message = ""
    if failed:
        status, message = "failed", f"{results[-1].title}: {results[-1].message}"
    elif healed and plan.options.fail_on_heal:
        status, message = "failed", f"--fail-on-heal is set, and these steps healed: {', '.join(healed)}."
    warnings += _record(plan, uses)
    may_write = not failed if plan.options.update else status != "failed"
    updates = updates if may_write else {}
    updated = write_back(plan, updates, warnings) if updates and not plan.options.defers_writing else ()
    pinned = tuple(number for number in updated if is_unpinned(plan.flow.steps[number - 1]))
    steps = (*results, *skipped_steps(plan, len(results)))
    seconds = round(time.monotonic() - start, 2)
    name = plan.secrets.scrub(plan.flow.name)
    result = FlowResult(
        name, str(plan.path), status, seconds, steps, message, True, updated, tuple(warnings), pinned
    )
    if not plan.options.reviews:
        return result
    return replace(result, review=review_of(run, results[-1], changes, updates))


def skipped_steps(plan: Plan, start: int) -> tuple[StepResult, ...]:
    return tuple(
        StepResult(number, step.kind, plan.secrets.scrub(step_in_words(step)), "skipped", 0)
        for number, step in enumerate(plan.flow.steps[start:], start + 1)
    )


def _doubt_about(step: StepResult) -> str:
    took = any(each.taken for finding in step.findings for each in finding.suggestions)
    doubt = (
        "TOOK A SUGGESTION, which may be the wrong element" if took else "may have met the previous screen"
    )
    return f"Step {step.number} {doubt}. Nothing was stored from it or from the steps after it."


def _with_known_absentee(step: Step, by_words: dict[str, Target]) -> Step:
    """What is absent cannot be searched for, so its words mean what they last meant."""
    if isinstance(step, ExpectAbsent) and (words := step.target.unpinned_words):
        return step.model_copy(update={"target": by_words[words]})
    return step


def _replay_step(run: StepRun, tabs: Tabs, number: int) -> StepResult:
    step = run.step
    start = time.monotonic()
    status: Status
    try:
        if number == 1:
            resize(run, run.plan.flow.viewport)
        perform(run, tabs, step)
        if number == len(run.plan.flow.steps):
            wait_before_leaving(run)
    except (StepFailed, UnicodeEncodeError, BrowserError) as error:
        if run.stop.is_set():
            raise Interrupted from None
        status, message = "failed", _examine_failure(run, error)
    else:
        heals = [each.reason for each in run.findings.values() if each.outcome == "healed"]
        meanings = [each.reason for each in run.findings.values() if each.words]
        status, message = "healed" if heals else "passed", "\n".join([*heals, *meanings])
    return StepResult(
        number,
        step.kind,
        step_in_words(step),
        status,
        round(time.monotonic() - start, 2),
        message,
        run.url,
        tuple(run.findings.values()),
        tuple(run.warnings.values()),
        tuple(run.screenshots.values()) if message else (),
    )


def _examine_failure(run: StepRun, error: Exception) -> str:
    try:
        if (dialog := run.session.dialog_text()) is not None:
            run.session.answer_dialog(accept=False)  # It blocks the script that finds secrets.
            shown = dialog if learn_secrets(run.session, run.plan, [dialog]) else "…"
            if isinstance(run.step, AnswerDialog) and isinstance(error, StepFailed):
                return f'{error} It says "{shown}".'
            return f'A dialog is open: "{shown}". Add a dialog step that answers it.'
        # A page that did not load, or could not be read, is not asked again.
        if isinstance(error, CommandFailed) or not isinstance(error, BrowserError):
            run.url = page_address(run.session, run.plan)
            learn_secrets(run.session, run.plan, [str(error)])
        if run.plan.options.screenshots:
            take_screenshot(run, "failure")
    except BrowserGone as gone:
        return str(gone)
    except BrowserError:
        pass
    if isinstance(error, UnicodeEncodeError):
        return "It holds half of a character, such as a cut emoji. Delete that half from the flow."
    if isinstance(error, ElementGone):
        return "The element was found, but it keeps being replaced."
    return str(error)


def _record(plan: Plan, uses: list[history.Use]) -> list[str]:
    try:
        history.record(each for each in uses if not plan.secrets.are_in(each.locator))
    except history.HistoryUnavailable as error:
        return [str(error)]
    return []
