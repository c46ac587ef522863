"""Sends real mouse and keyboard input, as WebDriver actions."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from selenium.common import NoSuchWindowException
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.webdriver import WebDriver

from surefoot.browsers.keys import webdriver_key
from surefoot.browsers.via_selenium import commanding

Pixel = tuple[int, int]
"""In the top page's viewport."""
_Action = dict[str, object]

_BUTTONS = {"left": 0, "middle": 1, "right": 2}
_DRAG_START_PIXELS = 12
_DRAG_MOVES = 5
_DRAG_PAUSE: _Action = {"type": "pause", "duration": 50}


class Keyboard:
    """Keys go to whatever has the focus."""

    def __init__(self, driver: WebDriver) -> None:
        self._driver = driver

    def type(self, characters: str) -> None:
        _send(self._driver, _keyboard([each for key in characters for each in _stroke([key])]))

    def press(self, keys: Sequence[str]) -> None:
        """Holds them down one after another, then lets go. They are named as by KeyboardEvent.key."""
        _send(self._driver, _keyboard(_stroke(keys)))


class Mouse:
    """Each method leaves the driver in the top page."""

    def __init__(self, driver: WebDriver) -> None:
        self._driver = driver

    def move(self, to: Pixel) -> None:
        self._perform([_move(to)])

    def click(self, at: Pixel, button: str = "left", count: int = 1, modifiers: Sequence[str] = ()) -> None:
        self._perform([_move(at), *[_button("Down", button), _button("Up", button)] * count], modifiers)

    def start_drag(self, at: Pixel) -> Pixel:
        """Presses, and moves far enough for the page to see a drag. Returns where the mouse is now."""
        x, y = at
        now = (x + _DRAG_START_PIXELS * (1 if x < _DRAG_START_PIXELS else -1), y)
        self._perform([_move(at), _button("Down"), _move(now), _DRAG_PAUSE])
        return now

    def finish_drag(self, start: Pixel, end: Pixel) -> None:
        way = [_move(_between(start, end, part / _DRAG_MOVES)) for part in range(1, _DRAG_MOVES + 1)]
        self._perform([*way, _DRAG_PAUSE, _move(end), _DRAG_PAUSE, _button("Up")])

    def _perform(self, actions: list[_Action], modifiers: Sequence[str] = ()) -> None:
        with commanding():
            self._driver.switch_to.default_content()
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


def _move(to: Pixel) -> _Action:
    return {"type": "pointerMove", "origin": "viewport", "x": to[0], "y": to[1], "duration": 0}


def _button(direction: str, button: str = "left") -> _Action:
    return {"type": f"pointer{direction}", "button": _BUTTONS[button]}


def _between(start: Pixel, end: Pixel, share: float) -> Pixel:
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)
