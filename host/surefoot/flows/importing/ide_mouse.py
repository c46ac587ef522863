"""Selenium IDE's clicks, and its commands that press, move and release the pointer.

The IDE records a press in two ways. If the pointer stays still and another element comes under it, it writes
mouseDown and mouseUp. If the pointer moves, it writes mouseDownAt, mouseMoveAt and mouseUpAt at the release,
measured from where the elements are by then. Mostly all three hold the point of release.
"""

import re
from itertools import takewhile

from surefoot.flows import steps
from surefoot.flows.importing import controls
from surefoot.flows.importing.clicks import add_click
from surefoot.flows.importing.controls import are_same, control_kinds
from surefoot.flows.importing.ide_state import Command, IdeState
from surefoot.flows.importing.untranslatable import Untranslatable

_POINT = re.compile(r"\s*(-?\d{1,7}(?:\.\d+)?)\s*,\s*(-?\d{1,7}(?:\.\d+)?)\s*")
_MOVES = ("mouseMove", "mouseMoveAt", "mouseOver", "mouseOut")
_SETS_A_VALUE = ("type", "sendKeys", "editContent", "select", "addSelection", "removeSelection")
_UNKNOWN_DISTANCE = "The recording does not say how far the pointer was dragged. Record this step again."


def click(state: IdeState, command: Command) -> None:
    target, last = state.clicked(command), state.draft.last
    is_double = command.command.startswith("double")
    step = steps.Click(target=target, count=2 if is_double else 1, spot=_spot(state, command), tab=state.tab)
    if isinstance(last, steps.Press) and last.key == "Enter" and "submit" in control_kinds(target.locators):
        state.draft.warn("if the Enter before it submits the form, delete this click.")
    add_click(state.draft, step, is_typed_into=_is_set_next(state, target))
    state.open_dialog = None


def hover(state: IdeState, command: Command) -> None:
    target, last = state.target(command.selectors), state.draft.last
    if isinstance(last, steps.Click) and are_same(last.target, target):
        state.draft.leave_out("The click before it has put the pointer there.")
    else:
        state.add(steps.Hover(target=target))


def press(state: IdeState, down: Command) -> None:
    """Takes the moves, the release, and the click that the browser sends after a release."""
    between = list(takewhile(lambda each: each.command in _MOVES, state.pending))
    up = state.upcoming(len(between))
    if up.command.startswith("mouseUp"):
        for _ in (*between, up):
            state.pending.popleft()
        moves = [each for each in between if each.command.startswith("mouseMove")]
        source, *others = (state.target(each.selectors) for each in (down, *moves, up))
        stays = all(are_same(source, each) for each in others)
        (_on_one_element if stays else _between_elements)(state, down, moves, up)
    elif state.upcoming().command == "click":
        state.draft.warn("it has no mouseUp, and is taken for a click.")
        click(state, down)
    else:
        raise Untranslatable("A flow cannot hold the button down over other steps.")


def _between_elements(state: IdeState, down: Command, moves: list[Command], up: Command) -> None:
    source = state.target(down.selectors)
    # The element may have come along, and then the last command on another says where to.
    end = next(each for each in (up, *moves[::-1]) if not are_same(source, state.target(each.selectors)))
    to, spot = state.target(end.selectors), _spot(state, down)
    is_clicked = _take_click_on(state, source, to)
    is_recorded = bool(down.targets and up.targets)
    if not moves and down.command == "mouseDown" and (is_clicked or is_recorded):
        click(state, down)
    else:
        start = spot if spot and min(spot.x, spot.y) >= 0 and not is_recorded else None
        state.add(steps.Drag(target=source, to=to, spot=start, to_spot=_spot(state, end)))


def _on_one_element(state: IdeState, down: Command, moves: list[Command], up: Command) -> None:
    target, start = state.target(down.selectors), _spot(state, down)
    spots = [spot for spot in (_spot(state, each) for each in moves) if spot]
    end = _spot(state, up)
    if end and end != start and end not in spots[-1:]:
        spots.append(end)
    if not (moves or spots):
        if down.command == "mouseDownAt":
            _take_click_on(state, target)
        click(state, down)
    elif all(each == start for each in spots):
        _at_the_release(state, down, target, start)
    else:
        _take_click_on(state, target)
        state.add(_dragged_by(target, start, spots))


def _dragged_by(target: steps.Target, start: steps.Spot | None, spots: list[steps.Spot]) -> steps.DragBy:
    is_canvas = "canvas" in control_kinds(target.locators)
    moves_along = not is_canvas and controls.is_made_for_dragging(target, start)
    # Each further point would count from wherever the element had got to.
    if not start or (moves_along and len(spots) > 1):
        raise Untranslatable(_UNKNOWN_DISTANCE)
    path = tuple((each.x - start.x, each.y - start.y) for each in spots)
    has_moved = min(start.x, start.y) < 0 or (moves_along and not controls.is_handle_sized(start))
    try:
        return steps.DragBy(target=target, spot=None if has_moved else start, path=path)
    except ValueError:
        raise Untranslatable("It has too many moves.") from None


def _at_the_release(state: IdeState, down: Command, target: steps.Target, spot: steps.Spot | None) -> None:
    """A slow click, a selection of text and a drag are all recorded alike."""
    kinds = control_kinds(target.locators)
    if _is_set_next(state, target) or kinds & {"html", "option", *controls.FIELDS}:
        state.draft.leave_out("It only scrolls, selects text, or leads to a value that is recorded.")
        return
    is_wordless_box = down.is_wordless and kinds <= {"div", "span"} and controls.is_handle_sized(spot)
    may_be_dragged = is_wordless_box or controls.is_made_for_dragging(target, spot)
    is_clicked = _take_click_on(state, target)
    if not is_clicked or (may_be_dragged and not controls.has_one_action(target)):
        raise Untranslatable(_UNKNOWN_DISTANCE)
    if not controls.has_one_action(target):
        state.draft.warn("it is taken for a slow click. If it was a drag, record it again.")
    click(state, down)


def _take_click_on(state: IdeState, *ends: steps.Target) -> bool:
    """After a release, the browser clicks the nearest element around both ends."""
    if state.upcoming().command != "click" or not (clicked := state.upcoming_target()):
        return False
    if is_taken := any(are_same(clicked, each) or controls.is_around(clicked, each) for each in ends):
        state.pending.popleft()
    return is_taken


def _is_set_next(state: IdeState, target: steps.Target) -> bool:
    following = state.upcoming_target() if state.upcoming().command in _SETS_A_VALUE else None
    return bool(following and are_same(following, target))


def _spot(state: IdeState, command: Command) -> steps.Spot | None:
    if not (command.command.endswith("At") and command.value.strip()):
        return None
    if not (point := _POINT.fullmatch(state.text(command.value))):
        raise Untranslatable("Its coordinates are not two numbers, as in 10,20.")
    return steps.Spot(x=float(point[1]), y=float(point[2]))
