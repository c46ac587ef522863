"""A person's hands: a pointer that travels, a wheel and keys. Scripts only look at the page."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from selenium.webdriver import ActionChains, Chrome

from benchmarks.gallery.building import GalleryError

Found = TypeVar("Found")
Point = tuple[int, int]

_WAIT_SECONDS = 20
_GLANCE_SECONDS = 0.08
_PAUSE_SECONDS = 0.2
_KEY_SECONDS = 0.04
_MOVES = 4
_NOTCH = 120
_FLICK = 5 * _NOTCH
_MOST_TURNS = 60
_EDGE = 12
_ROOM_FOR_A_POPUP = 200
_BESIDE_THE_FORM = 900
_LOOK = """
const found = document.evaluate(arguments[0], document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
for (let index = 0; index < found.snapshotLength; index++) {
  const element = found.snapshotItem(index), { x, y, width, height } = element.getBoundingClientRect();
  if (!width || !height || !element.checkVisibility({ visibilityProperty: true })) continue;
  const isClear = element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return [x, y, width, height, isClear];
}
"""
_VIEW = "return [innerHeight, scrollY, document.documentElement.scrollHeight - innerHeight - scrollY]"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    is_clear: bool
    """Nothing covers or clips its middle."""

    def point(self, across: float = 0.5) -> Point:
        return round(self.x + self.width * across), round(self.y + self.height / 2)


class Person:
    """Targets are XPaths, of which the first visible match counts."""

    def __init__(self, driver: Chrome, attachment: Path) -> None:
        self._driver, self._attachment = driver, attachment
        self._pointer = (_BESIDE_THE_FORM, 100)
        self.keys_pressed = 0

    def see(self, target: str) -> Box:
        """Waits until the target is there and still."""

        def still() -> Box | None:
            before = self._look(target)
            time.sleep(_GLANCE_SECONDS)
            return before if before == self._look(target) else None

        return self._wait(still, target)

    def point_at(self, target: str, across: float = 0.5, room_below: int = _EDGE) -> None:
        box = self._scroll_page_to(target, room_below)

        def arrived() -> bool:
            nonlocal box
            self._travel(self._actions(), box.point(across)).perform()
            box = self.see(target)
            return box.is_clear and box.point(across) == self._pointer

        self._wait(arrived, f"{target} uncovered")

    def hover(self, target: str) -> None:
        self.point_at(target, room_below=_ROOM_FOR_A_POPUP)
        time.sleep(_PAUSE_SECONDS)

    def click(self, target: str, across: float = 0.5, room_below: int = _EDGE) -> None:
        self.point_at(target, across, room_below)
        self._actions().click_and_hold().pause(_KEY_SECONDS).release().pause(_PAUSE_SECONDS).perform()

    def open(self, target: str) -> None:
        self.click(target, room_below=_ROOM_FOR_A_POPUP)

    def type(self, keys: str) -> None:
        actions = self._actions()
        for key in keys:
            actions.send_keys(key).pause(_KEY_SECONDS)
        actions.pause(_PAUSE_SECONDS).perform()
        self.keys_pressed += len(keys)

    def drag(self, handle: str, track: str, across: float) -> None:
        self.point_at(handle)
        end = self.see(track).point(across)[0], self._pointer[1]
        actions = self._travel(self._actions().click_and_hold().pause(_GLANCE_SECONDS), end)
        actions.pause(_GLANCE_SECONDS).release().pause(_PAUSE_SECONDS).perform()

    def wheel_to(self, target: str, *, over: str, pixels: int) -> None:
        """Turns the wheel about that far, and then on by single notches until the target shows."""
        self.point_at(over, room_below=_ROOM_FOR_A_POPUP)
        if self._look(target):
            raise GalleryError(f"{target} is there before any scrolling.")
        for _ in range(pixels // _FLICK):
            self._wheel(_FLICK)
        for _ in range(_MOST_TURNS):
            time.sleep(_PAUSE_SECONDS)
            box = self._look(target) and self.see(target)
            if box and box.is_clear:
                return
            self._wheel(-_NOTCH if box and box.y < self._pointer[1] else _NOTCH)
        raise GalleryError(f"The wheel did not bring {target} into view.")

    def attach_file(self, beside: str) -> None:
        """WebDriver cannot work the system's file chooser, so this alone is no real input."""
        self.point_at(beside)
        self._driver.find_element("css selector", "input[type=file]").send_keys(str(self._attachment))
        time.sleep(_PAUSE_SECONDS)

    def _scroll_page_to(self, target: str, room_below: int) -> Box:
        for _ in range(_MOST_TURNS):
            box = self.see(target)
            height, above, below = self._driver.execute_script(_VIEW)
            y = box.point()[1]
            if not ((y < _EDGE and above >= 1) or (y > height - room_below and below >= 1)):
                return box
            # Over the form, the wheel might turn a list instead.
            self._travel(self._actions(), (_BESIDE_THE_FORM, self._pointer[1])).perform()
            self._wheel(round((y - height / 3) / _NOTCH) * _NOTCH)
            time.sleep(_PAUSE_SECONDS)
        raise GalleryError(f"The page did not scroll to {target}.")

    def _wheel(self, pixels: int) -> None:
        actions = self._actions()
        actions.w3c_actions.wheel_action.scroll(*self._pointer, delta_y=pixels)
        actions.perform()

    def _travel(self, actions: ActionChains, end: Point) -> ActionChains:
        """In several moves, because the driver makes one event of a move however long it lasts."""
        (x, y), self._pointer = self._pointer, end
        for move in range(1, _MOVES + 1):
            share = 1 - (1 - move / _MOVES) ** 2
            place = round(x + (end[0] - x) * share), round(y + (end[1] - y) * share)
            actions.w3c_actions.pointer_action.move_to_location(*place)
        return actions

    def _actions(self) -> ActionChains:
        return ActionChains(self._driver, duration=15)

    def _look(self, target: str) -> Box | None:
        found = self._driver.execute_script(_LOOK, target)
        return Box(*found) if found else None

    def _wait(self, look: Callable[[], Found | None], what: str) -> Found:
        deadline = time.monotonic() + _WAIT_SECONDS
        while not (found := look()):
            if time.monotonic() > deadline:
                raise GalleryError(f"The person did not see {what}.")
        return found
