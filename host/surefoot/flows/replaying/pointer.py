"""Performs the steps that use the mouse. Each waits first and then acts once, outside any retry."""

from contextlib import suppress

from surefoot.browsers.input import Pixel
from surefoot.browsers.page import ask, ask_for
from surefoot.browsers.screen import Box
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying.actionability import Needs, Ready, point_in_view, ready
from surefoot.flows.replaying.effects import confirm_effect
from surefoot.flows.replaying.step_run import NotYet, StepRun


def click(run: StepRun, step: steps.Click) -> None:
    needs = Needs(itself=True, spot=step.spot, action="pointer")
    element = run.until(lambda: ready(run, step.target, needs, pictures=True))
    run.trail.hovered = None
    if element.is_option:
        run.session.click_option(element.ref)
    else:
        run.session.mouse.click(element.point, step.button, step.count, step.modifiers)
    confirm_effect(run, step, element.frame)


def hover(run: StepRun, step: steps.Hover) -> None:
    element = run.until(lambda: ready(run, step.target, Needs(enabled=False), pictures=True))
    run.session.mouse.move(element.point)
    run.trail.hovered = element.frame, element.ref


def check(run: StepRun, step: steps.Check) -> None:
    box = run.until(lambda: ready(run, step.target, Needs(control="toggle", action="pointer")))
    if box.is_checked == step.checked:
        return

    def has_changed() -> None:
        # A box that opened a dialog, or left the page, took the click.
        with suppress(BrowserError):
            box.frame.resume()
            if ask(box.frame, "isChecked", box.ref) != step.checked:
                raise NotYet(f"It was clicked, but is still {'un' * step.checked}checked.")

    run.trail.hovered = None
    run.session.mouse.click(box.point)
    run.until(has_changed)


def drag(run: StepRun, step: steps.Drag) -> None:
    # What is being dragged often lies over the place where it is dropped.
    to_needs = Needs(enabled=False, uncovered=False, spot=step.to_spot)

    def destination() -> Ready:
        return ready(run, step.to, to_needs, field="to")

    to = run.until(destination)
    start = run.until(lambda: ready(run, step.target, Needs(spot=step.spot, action="pointer"))).point
    run.trail.hovered = None
    if step.to_spot and (end := _before_the_press(to, to_needs)):
        run.session.mouse.drag(start, [end])
    else:
        run.session.mouse.start_drag(start)
        run.session.mouse.finish_drag(run.until(destination).point)


def drag_by(run: StepRun, step: steps.DragBy) -> None:
    across, down = zip((0, 0), *step.path, strict=True)
    reach = Box(min(across), min(down), max(across), max(down))
    element = run.until(lambda: ready(run, step.target, Needs(spot=step.spot, reach=reach, action="pointer")))
    run.trail.hovered = None
    (x, y), (width, height) = element.point, ask_for(tuple[int, int], run.session.top(), "viewport")
    # A person may drag beyond the window. WebDriver may not.
    way = [(_within(x + right, width), _within(y + below, height)) for right, below in step.path]
    run.session.mouse.drag(element.point, way)
    confirm_effect(run, step, element.frame)


def _before_the_press(to: Ready, needs: Needs) -> Pixel | None:
    """A sortable list shifts during the drag. None if both ends are not in view at once."""
    with suppress(NotYet, BrowserError):
        return point_in_view(to.frame, to.ref, needs)
    return None


def _within(position: float, length: int) -> int:
    return min(max(round(position), 0), length - 1)
