"""The page interface over a Playwright sync Page."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import ElementHandle, Error, Frame, Locator

from surefoot.browsers import script
from surefoot.errors import BrowserError
from surefoot.model.facts import Capture, ElementFacts


class PlaywrightFrame:
    def __init__(self, frame: Frame, way_in: tuple[tuple["PlaywrightFrame", int], ...] = ()) -> None:
        self._frame = frame
        self._way_in = way_in

    def call(self, method: str, *args: object) -> str:
        with reading():
            return script.call(self._frame.evaluate, method, args)

    def enter(self, ref: int) -> "PlaywrightFrame":
        with reading():
            frame = self.element(ref).content_frame()
        if frame is None:
            raise BrowserError("The frame has no document yet.")
        return PlaywrightFrame(frame, (*self._way_in, (self, ref)))

    @contextmanager
    def holders(self) -> Iterator[Iterator[tuple["PlaywrightFrame", int]]]:
        yield reversed(self._way_in)

    def resume(self) -> None:
        """Playwright's frames can all be used at once."""

    def screenshot(self) -> bytes:
        with reading():
            # Hiding the caret would write styles into the page.
            return self._frame.page.screenshot(caret="initial")

    def open_root(self, ref: int) -> None:
        """Playwright has no way into closed roots."""

    def element(self, ref: int) -> Any:
        with reading():
            element = self._frame.evaluate_handle(script.calling(script.ELEMENT), ref).as_element()
        if element is None:
            raise BrowserError("The page could not be read: it has navigated.")
        return element

    def elements(self, refs: list[int]) -> list[Any]:
        with reading():
            handles = self._frame.evaluate_handle(script.calling(script.ELEMENTS), refs).get_properties()
        return [each.as_element() for each in handles.values()]

    def top(self) -> "PlaywrightFrame":
        return self

    def capture(self, element: ElementHandle | Locator, settings: dict[str, object]) -> Capture:
        with reading():
            handle = element.element_handle() if isinstance(element, Locator) else element
            is_top, facts = _describe(handle, settings)
            frames: list[ElementFacts] = []
            while not is_top and (frame := handle.owner_frame()):
                handle = frame.frame_element()
                is_top, frame_facts = _describe(handle, settings)
                frames.insert(0, frame_facts)
        return Capture(facts, tuple(frames))


def _describe(handle: ElementHandle, settings: dict[str, object]) -> tuple[bool, ElementFacts]:
    def evaluate(function: str, argument: object) -> Any:
        return handle.evaluate(f"(element, settings) => ({function})([element, settings])", argument)

    return script.describe(evaluate, settings)


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise BrowserError(f"The page could not be read: {error.message.splitlines()[0]}") from error
