"""Calls the code for each kind of step."""

from contextlib import suppress
from typing import assert_never

from surefoot.characters import folded
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying import expectations, fields, pointer, viewport
from surefoot.flows.replaying.page_secrets import page_address
from surefoot.flows.replaying.step_run import NotYet, StepFailed, StepRun
from surefoot.flows.replaying.tabs import Tabs
from surefoot.flows.replaying.waiting import wait_before_leaving
from surefoot.flows.steps import Step


def perform(run: StepRun, tabs: Tabs, step: Step) -> None:
    if isinstance(step, steps.Navigate | steps.GoThroughHistory | steps.CloseTab) or not tabs.is_in(step.tab):
        wait_before_leaving(run)
    if not isinstance(step, steps.OpenTab | steps.CloseTab | steps.Unsupported):
        run.until(lambda: tabs.enter(step.tab))
        # An action learns the address when it finds its element.
        if not isinstance(step, steps.AnswerDialog) and (steps.is_check(step) or not steps.targets_of(step)):
            run.url = run.until(lambda: page_address(run.session, run.plan))
    if isinstance(step, steps.Navigate | steps.GoThroughHistory):
        run.trail.hovered = None
        with suppress(BrowserError):  # It may lead to another route of the same document.
            run.session.top().call("noteScreen", None)
    match step:
        case steps.Navigate():
            _navigate(run, step)
        case steps.GoThroughHistory():
            run.session.go_through_history(step.move)
        case steps.OpenTab():
            tabs.open(step.tab)
        case steps.CloseTab():
            run.until(lambda: tabs.close(step.tab))
        case steps.Resize():
            viewport.resize(run, step.viewport)
        case steps.Scroll():
            viewport.scroll(run, step)
        case steps.Click():
            pointer.click(run, step)
        case steps.Hover():
            pointer.hover(run, step)
        case steps.Check():
            pointer.check(run, step)
        case steps.Drag():
            pointer.drag(run, step)
        case steps.DragBy():
            pointer.drag_by(run, step)
        case steps.Fill():
            fields.fill(run, step)
        case steps.Press():
            fields.press(run, step)
        case steps.Select():
            fields.select(run, step)
        case steps.Upload():
            fields.upload(run, step)
        case steps.AnswerDialog():
            _answer(run, step)
        case steps.ExpectVisible():
            expectations.expect_visible(run, step)
        case steps.ExpectAbsent():
            expectations.expect_absent(run, step)
        case steps.ExpectText():
            expectations.expect_text(run, step)
        case steps.ExpectValue():
            expectations.expect_value(run, step)
        case steps.ExpectChecked():
            expectations.expect_checked(run, step)
        case steps.ExpectSelected():
            expectations.expect_selected(run, step)
        case steps.ExpectUrl():
            expectations.expect_url(run, step)
        case steps.Unsupported():
            raise StepFailed(
                f"Surefoot cannot do this: {step.reason.rstrip('.')}. Replace or delete the step."
            )
        case _:
            assert_never(step)


def _navigate(run: StepRun, step: steps.Navigate) -> None:
    run.url = run.plan.url(step.url)
    try:
        run.session.go_to(run.url)
    except BrowserError:
        if run.session.dialog_text() is None:  # A page may greet with a dialog.
            raise


def _answer(run: StepRun, step: steps.AnswerDialog) -> None:
    def look() -> str:
        if (said := run.session.dialog_text()) is None:
            raise NotYet("No alert, confirm or prompt opened.")
        return said

    said, wanted = folded(run.until(look)), folded(run.plan.text(step.message))
    if wanted and said != wanted:
        raise StepFailed(f'The dialog should say "{wanted}".')
    run.session.answer_dialog(
        accept=step.accept, text=None if step.text is None else run.plan.text(step.text)
    )
