"""Sends real mouse and keyboard input, as WebDriver actions."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

from selenium.common import NoSuchWindowException
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.webdriver import WebDriver

from surefoot.browsers.keys import webdriver_key
from surefoot.browsers.via_selenium import commanding, send_to_devtools

Pixel = tuple[int, int]
"""In the top page's viewport."""
_Action = dict[str, object]

_BUTTONS = {"left": 0, "middle": 1, "right": 2}
_DRAG_START_PIXELS = 12
_PIXELS_IN_A_MOVE = 12
_MOST_MOVES_IN_A_LEG = 10
# Pages take in a move at the next frame, and a press or the last move only once they have drawn themselves.
_AFTER_A_MOVE: _Action = {"type": "pause", "duration": 10}
_DRAG_PAUSE: _Action = {"type": "pause", "duration": 60}
_AFTER_A_SLOW_KEY: _Action = {"type": "pause", "duration": 35}


class Keyboard:
    """Keys go to whatever has the focus."""

    def __init__(self, driver: WebDriver) -> None:
        self._driver = driver

    def type(self, characters: str, *, slowly: bool = False) -> None:
        """`slowly` gives the page time to move the caret or the focus after each key."""
        pause = [_AFTER_A_SLOW_KEY] * slowly
        _send(self._driver, _keyboard([each for key in characters for each in _stroke([key]) + pause]))

    def press(self, keys: Sequence[str]) -> None:
        """Holds them down one after another, then lets go. They are named as by KeyboardEvent.key."""
        _send(self._driver, _keyboard(_stroke(keys)))

    def select_all(self) -> None:
        is_mac = str(self._driver.caps.get("platformName")).lower().startswith("mac")
        self.press(["Meta" if is_mac else "Control", "a"])

    @commanding()
    def insert(self, text: str) -> bool:
        """As an input method does. False if a remote endpoint refuses."""
        return send_to_devtools(self._driver, "Input.insertText", text=text)


class Mouse:
    """Each method leaves the driver in the top page."""

    def __init__(self, driver: WebDriver, go_to_top: Callable[[], object]) -> None:
        self._driver = driver
        self._go_to_top = go_to_top
        self.position: Pixel = (0, 0)

    def move(self, to: Pixel) -> None:
        """It jumps, so nothing on the way closes a menu."""
        self._perform([self._move(to)])

    def click(self, at: Pixel, button: str = "left", count: int = 1, modifiers: Sequence[str] = ()) -> None:
        presses = [_button("Down", button), _button("Up", button)] * count
        self._perform([self._move(at), *presses], modifiers)

    def drag(self, start: Pixel, way: Sequence[Pixel]) -> None:
        """Presses, moves through the points, and releases at the last."""
        self._perform([*self._press(start), *self._travel(way), *self._release()])

    def start_drag(self, at: Pixel) -> None:
        """Presses, and moves far enough for the page to see a drag."""
        x, y = at
        aside = (x + _DRAG_START_PIXELS * (1 if x < _DRAG_START_PIXELS else -1), y)
        self._perform([*self._press(at), self._move(aside), _DRAG_PAUSE])

    def finish_drag(self, end: Pixel) -> None:
        self._perform([*self._travel([end]), *self._release()])

    def _press(self, at: Pixel) -> list[_Action]:
        return [self._move(at), _button("Down"), _DRAG_PAUSE]

    def _travel(self, way: Sequence[Pixel]) -> list[_Action]:
        points = [each for leg in pairwise([self.position, *way]) for each in _points_along(*leg)]
        return [action for point in points for action in (self._move(point), _AFTER_A_MOVE)]

    def _release(self) -> list[_Action]:
        """A drop needs a second move over its place: the first only enters it."""
        return [_DRAG_PAUSE, self._move(self.position), _DRAG_PAUSE, _button("Up")]

    def _move(self, to: Pixel) -> _Action:
        self.position = to
        return {"type": "pointerMove", "origin": "viewport", "x": to[0], "y": to[1], "duration": 0}

    def _perform(self, actions: list[_Action], modifiers: Sequence[str] = ()) -> None:
        self._go_to_top()
        pause: _Action = {"type": "pause"}
        mouse = {"type": "pointer", "id": "mouse", "actions": [pause] * len(modifiers) + actions}
        held = [*_keys("keyDown", modifiers), *[pause] * len(actions), *_keys("keyUp", modifiers)]
        _send(self._driver, *([_keyboard(held), mouse] if modifiers else [mouse]))


def _send(driver: WebDriver, *sources: object) -> None:
    with commanding(), suppress(NoSuchWindowException):  # The input closed its own tab.
        driver.execute(Command.W3C_ACTIONS, {"actions": sources})


def _keyboard(actions: list[_Action]) -> _Action:
    return {"type": "key", "id": "key", "actions": actions}


def _keys(kind: str, keys: Iterable[str]) -> list[_Action]:
    return [{"type": kind, "value": webdriver_key(key)} for key in keys]


def _stroke(keys: Sequence[str]) -> list[_Action]:
    return _keys("keyDown", keys) + _keys("keyUp", reversed(keys))


def _button(direction: str, button: str = "left") -> _Action:
    return {"type": f"pointer{direction}", "button": _BUTTONS[button]}


def _points_along(start: Pixel, end: Pixel) -> list[Pixel]:
    count = min(math.ceil(math.dist(start, end) / _PIXELS_IN_A_MOVE), _MOST_MOVES_IN_A_LEG)
    shares = (part / count for part in range(1, count + 1))
    (x, y), (across, down) = start, (end[0] - start[0], end[1] - start[1])
    return [(round(x + across * share), round(y + down * share)) for share in shares]
