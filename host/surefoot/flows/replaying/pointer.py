"""Performs the steps that use the mouse. Each waits first, and acts again only if its press was held back."""

import time
from collections.abc import Callable
from contextlib import suppress

from surefoot.browsers.errors import BrowserGone
from surefoot.browsers.input import Pixel
from surefoot.browsers.page import DriverFrame, ask, ask_for
from surefoot.browsers.screen import Box
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying.actionability import Needs, Ready, point_in_view, ready
from surefoot.flows.replaying.effects import confirm_effect
from surefoot.flows.replaying.step_run import NotYet, StepFailed, StepRun

_MOST_PRESSES = 4
_LONGEST_DROP_SECONDS = 2


def click(run: StepRun, step: steps.Click) -> None:
    def press(element: Ready) -> None:
        if element.is_option:
            run.session.click_option(element.ref)
        else:
            run.session.mouse.click(element.point, step.button, step.count, step.modifiers)

    needs = Needs(itself=True, spot=step.spot, action="pointer")
    element = _land(run, lambda: ready(run, step.target, needs, pictures=True), press)
    confirm_effect(run, step, element.frame)


def hover(run: StepRun, step: steps.Hover) -> None:
    element = run.until(lambda: ready(run, step.target, Needs(enabled=False), pictures=True))
    run.session.mouse.move(element.point)
    run.trail.hovered = element.frame, element.ref


def check(run: StepRun, step: steps.Check) -> None:
    def press(box: Ready) -> None:
        if box.is_checked != step.checked:
            run.session.mouse.click(box.point)

    box = _land(run, lambda: ready(run, step.target, Needs(control="toggle", action="pointer")), press)

    def has_changed() -> None:
        # A box that opened a dialog, or left the page, took the click.
        with suppress(BrowserError):
            box.frame.resume()
            if ask(box.frame, "isChecked", box.ref) != step.checked:
                raise NotYet(f"It was clicked, but is still {'un' * step.checked}checked.")

    run.until(has_changed)


def drag(run: StepRun, step: steps.Drag) -> None:
    # What is being dragged often lies over the place where it is dropped.
    to_needs = Needs(enabled=False, uncovered=False, spot=step.to_spot)

    def destination() -> Ready:
        return ready(run, step.to, to_needs, field="to")

    to = run.until(destination)

    def press(start: Ready) -> None:
        if step.to_spot and (end := _before_the_press(to, to_needs)):
            run.session.mouse.drag(start.point, [end])
        else:
            run.session.mouse.start_drag(start.point)
            run.session.mouse.finish_drag(run.until(destination).point)

    start = _land(run, lambda: ready(run, step.target, Needs(spot=step.spot, action="pointer")), press)
    _let_it_drop(run, start.frame)


def drag_by(run: StepRun, step: steps.DragBy) -> None:
    def press(element: Ready) -> None:
        (x, y), (width, height) = element.point, ask_for(tuple[int, int], run.session.top(), "viewport")
        # A person may drag beyond the window. WebDriver may not.
        way = [(_within(x + right, width), _within(y + below, height)) for right, below in step.path]
        run.session.mouse.drag(element.point, way)

    across, down = zip((0, 0), *step.path, strict=True)
    needs = Needs(spot=step.spot, reach=Box(min(across), min(down), max(across), max(down)), action="pointer")
    element = _land(run, lambda: ready(run, step.target, needs), press)
    _let_it_drop(run, element.frame)
    confirm_effect(run, step, element.frame)


def _land(run: StepRun, look: Callable[[], Ready], press: Callable[[Ready], None]) -> Ready:
    """`extension/page/pressing.js` keeps a press from the page if the element has moved away."""
    for _ in range(_MOST_PRESSES):
        element = run.until(look)
        hovered, run.trail.hovered = run.trail.hovered, None
        press(element)
        if not _says_yes(element.frame, "endPressGuard"):
            return element
        run.trail.hovered = hovered
    raise StepFailed("The element was found, but it moves away whenever the pointer comes to it.")


def _let_it_drop(run: StepRun, frame: DriverFrame) -> None:
    """A list may take the new order only once the row has glided into its place."""
    deadline = time.monotonic() + _LONGEST_DROP_SECONDS
    while time.monotonic() < deadline and _says_yes(frame, "isAnimating"):
        pass  # Each look takes two frames.


def _says_yes(frame: DriverFrame, question: str) -> bool:
    try:
        frame.resume()
        return bool(ask(frame, question))
    except BrowserGone:
        raise
    except BrowserError:
        return False  # The press opened a dialog, or closed its frame.


def _before_the_press(to: Ready, needs: Needs) -> Pixel | None:
    """A sortable list shifts during the drag. None if both ends are not in view at once."""
    with suppress(NotYet, BrowserError):
        return point_in_view(to.frame, to.ref, needs)
    return None


def _within(position: float, length: int) -> int:
    return min(max(round(position), 0), length - 1)
