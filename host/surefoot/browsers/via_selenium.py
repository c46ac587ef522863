"""The page interface over a Selenium WebDriver."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from msgspec import Struct
from selenium.common import (
    InvalidSessionIdException,
    NoSuchShadowRootException,
    StaleElementReferenceException,
    UnexpectedAlertPresentException,
    WebDriverException,
)
from selenium.webdriver.remote.shadowroot import ShadowRoot
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from urllib3.exceptions import HTTPError

from surefoot.browsers import script
from surefoot.browsers.errors import BrowserGone, CommandFailed, ElementGone
from surefoot.browsers.launch import first_line
from surefoot.browsers.page import ask_for
from surefoot.errors import BrowserError
from surefoot.model.facts import Capture, ElementFacts

_MARK = 'window[Symbol.for("surefoot.mark")]'
_HAS_LEFT = "The element has left the page"  # The page script's words for a stale element.


class Whereabouts(Struct):
    """Shared by the frames of a driver that nobody else switches. It saves needless trips to the top."""

    is_at_top: bool = True


class SeleniumFrame:
    """Whichever frame the driver is in."""

    def __init__(
        self,
        driver: WebDriver,
        way_in: tuple[tuple[int, WebElement], ...] = (),
        whereabouts: Whereabouts | None = None,
    ) -> None:
        self._driver = driver
        self._way_in = way_in
        self._whereabouts = whereabouts

    def call(self, method: str, *args: object) -> str:
        return script.call(self.evaluate, method, args)

    def enter(self, ref: int) -> "SeleniumFrame":
        holder = self.element(ref)
        with reading():
            self._descend(holder)
        return SeleniumFrame(self._driver, (*self._way_in, (ref, holder)), self._whereabouts)

    @contextmanager
    def holders(self) -> Iterator[Iterator[tuple["SeleniumFrame", int]]]:
        way_back: list[WebElement] = []

        def climb() -> Iterator[tuple[SeleniumFrame, int]]:
            for ref, holder in reversed(self._way_in):
                self._driver.switch_to.parent_frame()
                way_back.append(holder)
                yield self, ref

        with reading():
            try:
                yield climb()
            finally:
                for holder in reversed(way_back):
                    self._driver.switch_to.frame(holder)

    def resume(self) -> None:
        self.top()
        with reading():
            for _, holder in self._way_in:
                self._descend(holder)

    def screenshot(self) -> bytes:
        with reading():
            return self._driver.get_screenshot_as_png()

    def open_root(self, ref: int) -> None:
        with reading(), suppress(NoSuchShadowRootException):
            script.run(self.evaluate, script.LEND_ROOT, as_argument(self.element(ref).shadow_root))

    def element(self, ref: int) -> Any:
        return script.run(self.evaluate, script.ELEMENT, ref)

    def elements(self, refs: list[int]) -> list[Any]:
        return list(script.run(self.evaluate, script.ELEMENTS, refs)) if refs else []

    def top(self) -> "SeleniumFrame":
        if not (self._whereabouts and self._whereabouts.is_at_top):
            with reading():
                self._driver.switch_to.default_content()
        if self._whereabouts:
            self._whereabouts.is_at_top = True
        return SeleniumFrame(self._driver, (), self._whereabouts)

    def capture(self, element: WebElement, settings: dict[str, object]) -> Capture:
        is_top, facts = script.describe(self.evaluate, [element, settings])
        frames: list[ElementFacts] = []
        way_back: list[WebElement] = []
        with reading():
            try:
                while not is_top:
                    way_back.append(self.leave_frame())
                    is_top, frame = script.describe(self.evaluate, [way_back[-1], settings])
                    frames.insert(0, frame)
            finally:
                for frame_element in reversed(way_back):
                    self._driver.switch_to.frame(frame_element)
        return Capture(facts, tuple(frames))

    def _descend(self, holder: WebElement) -> None:
        if self._whereabouts:
            self._whereabouts.is_at_top = False
        self._driver.switch_to.frame(holder)

    def leave_frame(self) -> WebElement:
        """Moves to the parent and returns the frame element, which a cross-origin child cannot see."""
        mark = secrets.token_hex(8)
        self.evaluate(f"(mark) => {_MARK} = mark", mark)
        self._driver.switch_to.parent_frame()
        for ref in ask_for(list[int], self, "frameElements"):
            frame_element: WebElement = self.element(ref)
            self._driver.switch_to.frame(frame_element)
            is_ours = self.evaluate(f"(mark) => {_MARK} === mark", mark)
            self._driver.switch_to.parent_frame()
            if is_ours:
                return frame_element
        raise BrowserError("The element's frame is inside a closed shadow root or has left the page.")

    def evaluate(self, function: str, argument: object) -> Any:
        with reading():
            return self._driver.execute_script(f"return ({function})(arguments[0])", argument)


def send_to_devtools(driver: WebDriver, command: str, **parameters: object) -> bool:
    """Says whether it was taken: a remote endpoint may not pass it on."""
    try:
        driver.execute_cdp_cmd(command, parameters)
    except (InvalidSessionIdException, UnexpectedAlertPresentException):
        raise
    except (WebDriverException, RuntimeError):
        return False
    return True


def as_argument(node: WebElement | ShadowRoot) -> object:
    """A root as WebDriver spells it: Selenium 4.25 cannot pass a ShadowRoot to a script."""
    return {"shadow-6066-11e4-a52e-4f735466cecf": node._id} if isinstance(node, ShadowRoot) else node


@contextmanager
def _translating(other: type[BrowserError], message: str) -> Iterator[None]:
    """Raises our errors in place of Selenium's. `message` has a place for the driver's own."""
    try:
        yield
    except (InvalidSessionIdException, HTTPError, ConnectionError) as error:
        raise BrowserGone("The browser no longer answers. It was closed, or it crashed.") from error
    except WebDriverException as error:
        is_stale = isinstance(error, StaleElementReferenceException) or _HAS_LEFT in first_line(error)
        raise (ElementGone if is_stale else other)(message.format(first_line(error))) from error


reading = partial(_translating, BrowserError, "The page could not be read: {}")
commanding = partial(_translating, CommandFailed, "The browser could not do it: {}.")
