"""One way to talk to the page script, whoever carries the call: Selenium, Playwright or the extension."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any, Protocol

from surefoot.model.facts import Capture
from surefoot.model.settings import Settings


class Frame(Protocol):
    """One document. The page script names its elements by numbers, called refs."""

    def call(self, method: str, *args: object) -> str:
        """Runs a method of `extension/page/api.js` and returns its result as JSON."""

    def enter(self, ref: int) -> "Frame":
        """The document in that frame element. This frame is not used again afterwards."""

    def open_root(self, ref: int) -> None:
        """Lets the page script into that host's closed shadow root, if the carrier can."""


class DriverFrame(Frame, Protocol):
    def enter(self, ref: int) -> "DriverFrame": ...

    def element(self, ref: int) -> Any:
        """The element as the driver's library has it."""

    def elements(self, refs: list[int]) -> list[Any]:
        """The same for many, in one round trip."""

    def holders(self) -> AbstractContextManager[Iterator[tuple[Frame, int]]]:
        """The frame elements around it, innermost first, each with its frame. This one rests meanwhile."""

    def screenshot(self) -> bytes:
        """The top page's viewport, as PNG."""


class Driver(Protocol):
    def top(self) -> DriverFrame: ...

    def capture(self, element: Any, settings: dict[str, object]) -> Capture: ...


def page_settings(settings: Settings) -> dict[str, object]:
    """The settings that the page script needs."""
    return {"testIdAttributes": settings.test_id_attributes}
