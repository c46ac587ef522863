"""Performs the steps that use the mouse. Each waits first and then acts once, outside any retry."""

from contextlib import suppress

from surefoot.browsers.input import Pixel
from surefoot.browsers.page import ask
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying.actionability import Needs, Ready, ready
from surefoot.flows.replaying.step_run import NotYet, StepRun


def click(run: StepRun, step: steps.Click) -> None:
    def look() -> tuple[Ready, bool]:
        element = ready(run, step.target, Needs(itself=True), pictures=True)
        return element, ask(element.frame, "fits", element.ref, "option")

    element, is_option = run.until(look)
    if is_option:
        run.session.click_option(element.ref)
    else:
        run.session.mouse.click(element.point, step.button, step.count, step.modifiers)


def hover(run: StepRun, step: steps.Hover) -> None:
    element = run.until(lambda: ready(run, step.target, Needs(enabled=False), pictures=True))
    run.session.mouse.move(element.point)


def check(run: StepRun, step: steps.Check) -> None:
    def look() -> tuple[Ready, bool]:
        box = ready(run, step.target, Needs(), control="toggle")
        return box, ask(box.frame, "isChecked", box.ref)

    box, is_checked = run.until(look)
    if is_checked == step.checked:
        return

    def has_changed() -> None:
        # A box that opened a dialog, or left the page, took the click.
        with suppress(BrowserError):
            box.frame.resume()
            if ask(box.frame, "isChecked", box.ref) != step.checked:
                raise NotYet(f"It was clicked, but is still {'un' * step.checked}checked.")

    run.session.mouse.click(box.point)
    run.until(has_changed)


def drag(run: StepRun, step: steps.Drag) -> None:
    # What is being dragged often lies over the place where it is dropped.
    def destination() -> Pixel:
        return ready(run, step.to, Needs(enabled=False, uncovered=False), field="to").point

    run.until(destination)
    start = run.session.mouse.start_drag(run.until(lambda: ready(run, step.target, Needs())).point)
    run.session.mouse.finish_drag(start, run.until(destination))
