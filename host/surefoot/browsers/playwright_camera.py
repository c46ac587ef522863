"""What `photos.py` needs of Playwright."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import ElementHandle, Frame

from surefoot.browsers.photos import JPEG_QUALITY
from surefoot.browsers.screen import Box
from surefoot.browsers.via_playwright import reading
from surefoot.errors import BrowserError

_MOST_MILLISECONDS = 2000  # Playwright first waits for the page's fonts.


class PlaywrightCamera:
    def __init__(self, element: ElementHandle) -> None:
        self._element = element

    def evaluate(self, function: str, argument: object) -> Any:
        with reading():
            return self._element.evaluate(f"(...pair) => ({function})(pair)", argument)

    @contextmanager
    def holder(self) -> Iterator["PlaywrightCamera"]:
        with reading():
            yield PlaywrightCamera(self._frame().frame_element())

    def shoot(self, clip: Box, scroll: tuple[float, float]) -> bytes:
        with reading():
            return self._frame().page.screenshot(
                clip={"x": clip.left, "y": clip.top, "width": clip.width, "height": clip.height},
                type="jpeg",
                quality=JPEG_QUALITY,
                scale="css",
                caret="initial",  # Hiding it would write styles into the page.
                timeout=_MOST_MILLISECONDS,
            )

    def _frame(self) -> Frame:
        if frame := self._element.owner_frame():
            return frame
        raise BrowserError("The element has left the page.")
