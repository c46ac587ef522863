"""The page interface: calls to the page script, through Selenium, Playwright or the extension."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any, Protocol, TypeVar

import msgspec

from surefoot.browsers.errors import CallInterrupted
from surefoot.model.facts import Capture
from surefoot.model.settings import Settings

Shape = TypeVar("Shape")


class Frame(Protocol):
    """One document. The page script names its elements by numbers, called refs."""

    def call(self, method: str, *args: object) -> str:
        """Runs a method of `extension/page/api.js` and returns its result as JSON."""

    def enter(self, ref: int) -> "Frame":
        """The document in that frame element. This frame is not used again afterwards."""

    def open_root(self, ref: int) -> None:
        """Lets the page script into that host's closed shadow root, if the carrier can."""


class DriverFrame(Frame, Protocol):
    def top(self) -> "DriverFrame": ...

    def enter(self, ref: int) -> "DriverFrame": ...

    def element(self, ref: int) -> Any:
        """The element as the driver's library has it."""

    def elements(self, refs: list[int]) -> list[Any]:
        """The same for many, in one round trip."""

    def holders(self) -> AbstractContextManager[Iterator[tuple[Frame, int]]]:
        """The frame elements around it, innermost first, each with its frame. This one rests meanwhile."""

    def resume(self) -> None:
        """Makes it usable again after another frame was used."""

    def capture(self, element: Any, settings: dict[str, object]) -> Capture: ...

    def screenshot(self) -> bytes:
        """The top page's viewport, as PNG."""


def ask_for(shape: type[Shape], frame: Frame, method: str, *args: object) -> Shape:
    """The result of a call, checked against that type."""
    return msgspec.json.decode(frame.call(method, *args), type=shape)


def ask(frame: Frame, method: str, *args: object) -> Any:
    """The same as plain JSON values."""
    return msgspec.json.decode(frame.call(method, *args))


def act(frame: Frame, method: str, *args: object) -> Any:
    """The same for a call that changes the page, which may well answer with a dialog."""
    with suppress(CallInterrupted):
        return ask(frame, method, *args)
    return None


def page_settings(settings: Settings) -> dict[str, object]:
    """The settings that the page script needs."""
    return {"testIdAttributes": settings.test_id_attributes}
