"""Waits until an element can be used: visible, enabled, still, in view and not covered."""

from contextlib import suppress
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from surefoot.browsers.input import Pixel
from surefoot.browsers.page import DriverFrame, ask, ask_for
from surefoot.browsers.screen import Box, reveal_within
from surefoot.errors import BrowserError
from surefoot.flows.replaying.capturing import capture_before_acting
from surefoot.flows.replaying.keystrokes import FieldKind
from surefoot.flows.replaying.step_run import NotYet, StepRun
from surefoot.flows.replaying.targets import FoundElement, find
from surefoot.flows.steps import Spot, Target

ControlKind = Literal["text", "list", "file", "toggle", "valued"]
"""`extension/page/fields.js` has the selector of each."""

_CONTROL_NAMES: dict[ControlKind, str] = {
    "text": "a text field",
    "list": "a <select>",
    "file": "a file field",
    "toggle": "a checkbox or radio button",
    "valued": "a field",
}


class Typing(Struct, frozen=True, rename="camel"):
    append: bool
    is_secret: bool


class Needs(Struct, frozen=True, rename="camel"):
    enabled: bool = True
    uncovered: bool = True
    field: bool = False
    """A floating label or a placeholder may lie over it."""
    itself: bool = False
    """The point must not be on another control inside it."""
    control: ControlKind | None = None
    """A label or a wrapper stands for its control of this kind."""
    spot: Spot | None = None
    reach: Box = Box(0, 0, 0, 0)
    """How far a drag goes from the point. That should be in view too."""
    action: Literal["pointer", "keys"] | None = None
    """What works it next. The page then notes the control, whose effect may be read."""
    scroll: Literal["freely", "gently", "never"] = "freely"
    notes_screen: bool = True
    typing: Typing | None = None
    """With it, the field is then focused and its text selected."""


class Ready(NamedTuple):
    frame: DriverFrame
    ref: int
    point: Pixel
    is_option: bool = False
    is_checked: bool = False
    kind: FieldKind = "plain"
    segments: int = 0


class _Aim(Struct, rename="camel"):
    ref: int
    point: tuple[float, float] | None
    """None for a field that has the focus: keys reach it wherever it is."""
    is_option: bool
    is_checked: bool
    kind: FieldKind = "plain"
    segments: int = 0


class _Covered(NotYet):
    pass


def ready(
    run: StepRun, target: Target, needs: Needs, *, field: str = "target", pictures: bool = False
) -> Ready:
    """One look. The session is left in the element's frame."""
    needs = replace(needs, scroll="gently" if run.trail.hovered else "freely")
    try:
        found = find(run, target, field, pictures=pictures, hidden=needs.control is not None)
        if found.point:
            found.frame.call("noteScreen", found.ref)
            found.frame.call("noteAction", None, needs.action)
            capture_before_acting(run, target, found)
            return Ready(found.frame, found.ref, (round(found.point[0]), round(found.point[1])))
        capture_before_acting(
            run, target, found, lambda: _aim(found.frame, found.ref, replace(needs, typing=None))
        )
        return _aim(found.frame, found.ref, needs)
    except NotYet as obstacle:
        with suppress(NotYet, BrowserError):
            _shift_pointer(run, is_covered=isinstance(obstacle, _Covered))
        raise


def point_in_view(frame: DriverFrame, ref: int, needs: Needs) -> Pixel:
    """Where an element that was ready earlier is now. Nothing within its frame is scrolled."""
    frame.resume()
    return _aim(frame, ref, replace(needs, scroll="never", notes_screen=False)).point


def control_of(found: FoundElement, kind: ControlKind) -> int:
    """The element's ref, or that of the control that it labels or wraps."""
    ref: int | None = ask(found.frame, "controlFor", found.ref, kind)
    if ref is None:
        raise not_usable(f"is not {_CONTROL_NAMES[kind]}")
    return ref


def not_usable(state: str) -> NotYet:
    kind = _Covered if "covered" in state else NotYet
    return kind(f"The element was found, but it {state}.")


def _shift_pointer(run: StepRun, *, is_covered: bool) -> None:
    """A toast stays while the pointer rests on it, and a menu only while the pointer does."""
    mouse = run.session.mouse
    if is_covered and not run.has_left_cover and (not run.trail.hovered or run.has_waited()):
        run.has_left_cover = True
        mouse.move(ask_for(tuple[int, int], run.session.top(), "restingPlace", mouse.position))
    elif run.trail.hovered and not is_covered:
        frame, ref = run.trail.hovered
        frame.resume()
        if not ask(frame, "fits", ref, ":hover"):
            mouse.move(point_in_view(frame, ref, Needs(enabled=False)))


def _aim(frame: DriverFrame, ref: int, needs: Needs, *, may_scroll: bool = True) -> Ready:
    sent = msgspec.to_builtins(needs, enc_hook=Spot.model_dump)
    answer = msgspec.json.decode(frame.call("aim", ref, sent), type=_Aim | str | None)
    if not isinstance(answer, _Aim):
        raise not_usable(answer or f"is not {_CONTROL_NAMES[needs.control or 'valued']}")
    x, y = answer.point or (0, 0)
    moved = False
    with frame.holders() as holders:
        for parent, holder in holders if answer.point else ():
            spot = Box(x, y, x + 1, y + 1)
            placement = reveal_within(parent, holder, spot)
            parent.call("endRevealing", True)
            if needs.uncovered and not placement.is_reachable:
                raise not_usable("is in a frame that is covered")
            x, y, *_ = placement.on_screen(spot)
            moved |= placement.moved
    if moved and may_scroll:
        # The browser sends a click to the frame that it last drew there.
        return _aim(frame, ref, needs, may_scroll=False)
    point = round(x), round(y)
    return Ready(frame, answer.ref, point, answer.is_option, answer.is_checked, answer.kind, answer.segments)
