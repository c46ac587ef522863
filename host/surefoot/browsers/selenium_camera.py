"""What `photos.py` needs of Selenium. WebDriver's own picture of an element would scroll to it."""

from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from selenium.webdriver.remote.webelement import WebElement

from surefoot.browsers.photos import JPEG_QUALITY
from surefoot.browsers.screen import Box
from surefoot.browsers.via_selenium import SeleniumFrame, reading
from surefoot.errors import BrowserError

_IS_LISTED = "() => Array.from({ length: parent.length }, (_, index) => parent[index]).includes(window)"


class SeleniumCamera:
    """The driver is in the element's frame, and is left there."""

    def __init__(self, element: WebElement) -> None:
        self._element, self._driver = element, element.parent

    def evaluate(self, function: str, argument: object) -> Any:
        return SeleniumFrame(self._driver).evaluate(function, [self._element, argument])

    @contextmanager
    def holder(self) -> Iterator["SeleniumCamera"]:
        # A frame in a shadow root is not listed, and from a closed root there would be no way back.
        if not self.evaluate(_IS_LISTED, None):
            raise BrowserError("The element's frame is inside a shadow root.")
        with reading():
            holder = SeleniumFrame(self._driver).leave_frame()
            try:
                yield SeleniumCamera(holder)
            finally:
                self._driver.switch_to.frame(holder)

    def shoot(self, clip: Box, scroll: tuple[float, float]) -> bytes:
        x, y = clip.left + scroll[0], clip.top + scroll[1]
        area = {"x": x, "y": y, "width": clip.width, "height": clip.height, "scale": 1}
        wanted = {"format": "jpeg", "quality": JPEG_QUALITY, "clip": area}
        with reading():
            try:
                return b64decode(self._driver.execute_cdp_cmd("Page.captureScreenshot", wanted)["data"])
            except (RuntimeError, AttributeError) as error:
                raise BrowserError("Only Chromium's browsers take such a photo.") from error
