"""Does one step, whatever its kind."""

from contextlib import suppress
from typing import assert_never

from selenium.common import WebDriverException
from selenium.webdriver.remote.command import Command

from surefoot.browsers.open_url import go_to
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying import expectations, fields, pointer
from surefoot.flows.replaying.activity import note_screen
from surefoot.flows.replaying.attempt import Attempt, NotYet, StepFailed
from surefoot.flows.replaying.page_secrets import page_address
from surefoot.flows.replaying.tabs import Tabs
from surefoot.flows.steps import Step

_MOVES = {"back": Command.GO_BACK, "forward": Command.GO_FORWARD, "reload": Command.REFRESH}


def perform(attempt: Attempt, tabs: Tabs, step: Step) -> None:
    if not isinstance(step, steps.OpenTab | steps.CloseTab | steps.Unsupported):
        attempt.until(lambda: tabs.enter(step.tab))
        if not isinstance(step, steps.AnswerDialog):
            attempt.url = attempt.until(lambda: page_address(attempt.driver, attempt.plan))
    if isinstance(step, steps.Navigate | steps.GoThroughHistory):
        with suppress(BrowserError):  # It may lead to another route of the same document.
            note_screen(attempt.top(), None)
    match step:
        case steps.Navigate():
            _navigate(attempt, step)
        case steps.GoThroughHistory():
            attempt.driver.execute(_MOVES[step.move])
        case steps.OpenTab():
            tabs.open(step.tab)
        case steps.CloseTab():
            attempt.until(lambda: tabs.close(step.tab))
        case steps.Click():
            pointer.click(attempt, step)
        case steps.Hover():
            pointer.hover(attempt, step)
        case steps.Check():
            pointer.check(attempt, step)
        case steps.Drag():
            pointer.drag(attempt, step)
        case steps.Fill():
            fields.fill(attempt, step)
        case steps.Press():
            fields.press(attempt, step)
        case steps.Select():
            fields.select(attempt, step)
        case steps.Upload():
            fields.upload(attempt, step)
        case steps.AnswerDialog():
            _answer(attempt, step)
        case steps.ExpectVisible():
            expectations.expect_visible(attempt, step)
        case steps.ExpectAbsent():
            expectations.expect_absent(attempt, step)
        case steps.ExpectText():
            expectations.expect_text(attempt, step)
        case steps.ExpectValue():
            expectations.expect_value(attempt, step)
        case steps.ExpectUrl():
            expectations.expect_url(attempt, step)
        case steps.Unsupported():
            raise StepFailed(
                f"Surefoot cannot do this: {step.reason.rstrip('.')}. Replace or delete the step."
            )
        case _:
            assert_never(step)


def _navigate(attempt: Attempt, step: steps.Navigate) -> None:
    attempt.url = attempt.plan.url(step.url)
    try:
        go_to(attempt.driver, attempt.url)
    except BrowserError:
        if attempt.dialog_text() is None:  # A page may greet with a dialog.
            raise


def _answer(attempt: Attempt, step: steps.AnswerDialog) -> None:
    def look() -> None:
        if attempt.dialog_text() is None:
            raise NotYet("No alert, confirm or prompt opened.")

    attempt.until(look)
    dialog = attempt.driver.switch_to.alert
    if step.text is not None:
        dialog.send_keys(attempt.plan.text(step.text))
    if step.accept:
        dialog.accept()
    else:
        dialog.dismiss()
    # The dialog may have opened while a key was down.
    with suppress(WebDriverException):
        attempt.driver.execute(Command.W3C_CLEAR_ACTIONS)
