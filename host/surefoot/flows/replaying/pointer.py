"""Steps with the mouse. Each waits first and then acts once, outside any retry."""

from collections.abc import Sequence
from contextlib import suppress

from selenium.common import WebDriverException
from selenium.webdriver.remote.webelement import WebElement

from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying import in_page
from surefoot.flows.replaying.actionability import Control, Needs, Point, Ready, ready
from surefoot.flows.replaying.attempt import Attempt, NotYet
from surefoot.flows.replaying.keyboard import Action, key_actions, send_input
from surefoot.flows.replaying.keys import webdriver_key

_BUTTONS = {"left": 0, "middle": 1, "right": 2}
_TOGGLE = Control(
    "[type=checkbox], [type=radio], [aria-checked], [aria-pressed]", "a checkbox or radio button"
)
_DRAG_START_PIXELS = 12
_DRAG_MOVES = 5
_DRAG_PAUSE: Action = {"type": "pause", "duration": 50}


def click(attempt: Attempt, step: steps.Click) -> None:
    def look() -> tuple[WebElement | None, Point]:
        element, point, _ = ready(attempt, step.target, Needs(itself=True), pictures=True)
        return element if element.tag_name == "option" else None, point

    option, point = attempt.until(look)
    if option:
        option.click()  # The list of a <select> is outside the page.
    else:
        _perform(attempt, [_move(point), *_press(_BUTTONS[step.button]) * step.count], step.modifiers)


def hover(attempt: Attempt, step: steps.Hover) -> None:
    point = attempt.until(lambda: ready(attempt, step.target, Needs(enabled=False), pictures=True)).point
    _perform(attempt, [_move(point)])


def check(attempt: Attempt, step: steps.Check) -> None:
    def look() -> tuple[Ready, bool]:
        box = ready(attempt, step.target, Needs(), control=_TOGGLE)
        return box, attempt.run(in_page.IS_CHECKED, box.element)

    box, is_checked = attempt.until(look)
    if is_checked == step.checked:
        return

    def has_changed() -> None:
        # A box that opened a dialog, or left the page, took the click.
        with suppress(BrowserError):
            if attempt.run(in_page.IS_CHECKED, box.element) is (not step.checked):
                raise NotYet(f"It was clicked, but is still {'un' * step.checked}checked.")

    with box.frame.holders() as holders:
        way_back = [box.frame.element(ref) for _, ref in holders]
    _perform(attempt, [_move(box.point), *_press(0)])
    with suppress(WebDriverException):
        for holder in reversed(way_back):
            attempt.driver.switch_to.frame(holder)
    attempt.until(has_changed)


def drag(attempt: Attempt, step: steps.Drag) -> None:
    # What is being dragged often lies over the place where it is dropped.
    def destination() -> Point:
        return ready(attempt, step.to, Needs(enabled=False, uncovered=False), field="to").point

    attempt.until(destination)
    x, y = attempt.until(lambda: ready(attempt, step.target, Needs())).point
    start = (x + _DRAG_START_PIXELS * (1 if x < _DRAG_START_PIXELS else -1), y)
    _perform(attempt, [_move((x, y)), {"type": "pointerDown", "button": 0}, _move(start), _DRAG_PAUSE])
    end = attempt.until(destination)
    way = [_move(_between(start, end, part / _DRAG_MOVES)) for part in range(1, _DRAG_MOVES + 1)]
    _perform(attempt, [*way, _DRAG_PAUSE, _move(end), _DRAG_PAUSE, {"type": "pointerUp", "button": 0}])


def _between(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)


def _move(point: Point) -> Action:
    return {"type": "pointerMove", "origin": "viewport", "x": point[0], "y": point[1], "duration": 0}


def _press(button: int) -> list[Action]:
    return [{"type": "pointerDown", "button": button}, {"type": "pointerUp", "button": button}]


def _perform(attempt: Attempt, actions: list[Action], modifiers: Sequence[str] = ()) -> None:
    attempt.top()
    keys = [*map(webdriver_key, modifiers)]
    pause: Action = {"type": "pause"}
    mouse = {"type": "pointer", "id": "mouse", "actions": [pause] * len(keys) + actions}
    held = [*key_actions("keyDown", keys), *[pause] * len(actions), *key_actions("keyUp", keys)]
    keyboard = {"type": "key", "id": "key", "actions": held}
    send_input(attempt, [keyboard, mouse] if keys else [mouse])
