"""Waits until an element can be used: visible, enabled, still, in view and not covered."""

from typing import Literal, NamedTuple

from surefoot.browsers.input import Pixel
from surefoot.browsers.page import DriverFrame, ask
from surefoot.browsers.screen import Box, reveal_within
from surefoot.flows.replaying.capturing import capture_before_acting
from surefoot.flows.replaying.step_run import NotYet, StepRun
from surefoot.flows.replaying.targets import FoundElement, find
from surefoot.flows.steps import Target

ControlKind = Literal["text", "list", "file", "toggle", "valued"]
"""`extension/page/fields.js` has the selector of each."""

_CONTROL_NAMES: dict[ControlKind, str] = {
    "text": "a text field",
    "list": "a <select>",
    "file": "a file field",
    "toggle": "a checkbox or radio button",
    "valued": "a field",
}


class Needs(NamedTuple):
    enabled: bool = True
    uncovered: bool = True
    field: bool = False
    """A floating label or a placeholder may lie over it."""
    itself: bool = False
    """The point must not be on another control inside it."""


class Ready(NamedTuple):
    frame: DriverFrame
    ref: int
    point: Pixel


def ready(
    run: StepRun,
    target: Target,
    needs: Needs,
    *,
    field: str = "target",
    control: ControlKind | None = None,
    pictures: bool = False,
) -> Ready:
    """One look. The session is left in the element's frame."""
    found = find(run, target, field, pictures=pictures, hidden=control is not None)
    if found.point:
        found.frame.call("noteScreen", found.ref)
        capture_before_acting(run, target, found)
        return Ready(found.frame, found.ref, (round(found.point[0]), round(found.point[1])))
    ref = control_of(found, control) if control else found.ref
    point = _aim(found, ref, needs)
    if capture_before_acting(run, target, found):
        point = _aim(found, ref, needs)
    return Ready(found.frame, ref, point)


def control_of(found: FoundElement, kind: ControlKind) -> int:
    """The element's ref, or that of the control that it labels or wraps."""
    ref: int | None = ask(found.frame, "controlFor", found.ref, kind)
    if ref is None:
        raise not_usable(f"is not {_CONTROL_NAMES[kind]}")
    return ref


def not_usable(state: str) -> NotYet:
    return NotYet(f"The element was found, but it {state}.")


def _aim(found: FoundElement, ref: int, needs: Needs, *, may_scroll: bool = True) -> Pixel:
    answer = ask(found.frame, "aim", found.ref, ref, needs._asdict())
    if isinstance(answer, str):
        raise not_usable(answer)
    x, y = answer
    moved = False
    with found.frame.holders() as holders:
        for parent, holder in holders:
            spot = Box(x, y, x + 1, y + 1)
            placement = reveal_within(parent, holder, spot)
            parent.call("endRevealing", True)
            if needs.uncovered and not placement.is_reachable:
                raise not_usable("is in a frame that is covered")
            x, y, *_ = placement.on_screen(spot)
            moved |= placement.moved
    if moved and may_scroll:
        # The browser sends a click to the frame that it last drew there.
        return _aim(found, ref, needs, may_scroll=False)
    return round(x), round(y)
