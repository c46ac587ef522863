"""The page interface over a page that was rebuilt from a trace. All its frames are of one origin."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import msgspec

from surefoot.browsers import script
from surefoot.browsers.photos import JPEG_QUALITY
from surefoot.browsers.screen import Box
from surefoot.model.facts import Capture, ElementFacts
from surefoot.model.snapshot import TypedValue

if TYPE_CHECKING:
    from surefoot.browsers.offline import OfflineBrowser

BUILDER = 'top[Symbol.for("surefoot.builder")]'
_ON_THE_WAY = f"(api, place) => api.ref({BUILDER}.way[place])"
_ENTER = f"(api, ref) => {BUILDER}.windows.push(api.element(ref).contentWindow) - 1"


class RebuiltFrame:
    def __init__(
        self,
        browser: "OfflineBrowser",
        typed: Sequence[TypedValue],
        window: int = 0,
        way_in: tuple["RebuiltElement", ...] = (),
    ) -> None:
        self.browser, self.way_in = browser, way_in
        self._typed, self._window = typed, window
        self.call("conceal", typed)

    def call(self, method: str, *args: object) -> str:
        return script.call(self.evaluate, method, args)

    def evaluate(self, function: str, argument: object) -> Any:
        source, given = (msgspec.json.encode(each).decode() for each in (function, argument))
        return self.browser.evaluate(f"{BUILDER}.windows[{self._window}].eval({source})({given})")

    def on_the_way(self, place: int) -> int:
        """The ref of a frame element that leads to the snapshot's target, or of the target."""
        return int(script.run(self.evaluate, _ON_THE_WAY, place))

    def enter(self, ref: int) -> "RebuiltFrame":
        window = script.run(self.evaluate, _ENTER, ref)
        return RebuiltFrame(self.browser, self._typed, window, (*self.way_in, self.element(ref)))

    @contextmanager
    def holders(self) -> Iterator[Iterator[tuple["RebuiltFrame", int]]]:
        yield ((each.frame, each.ref) for each in reversed(self.way_in))

    def resume(self) -> None:
        """These frames can all be used at once."""

    def open_root(self, ref: int) -> None:
        """A trace holds no closed root."""

    def screenshot(self) -> bytes:
        return self.browser.capture_screen()

    def element(self, ref: int) -> "RebuiltElement":
        return RebuiltElement(self, ref, tuple(each.ref for each in self.way_in))

    def elements(self, refs: list[int]) -> list["RebuiltElement"]:
        return [self.element(ref) for ref in refs]

    def top(self) -> "RebuiltFrame":
        return self.way_in[0].frame if self.way_in else self

    def capture(self, element: "RebuiltElement", settings: dict[str, object]) -> Capture:
        def facts(each: RebuiltElement) -> ElementFacts:
            return script.describe(each.evaluate, settings)[1]

        return Capture(facts(element), tuple(map(facts, element.frame.way_in)))

    def masking(self, typed: Sequence[TypedValue]) -> "RebuiltFrame":
        """The same frame. From now on it masks only these, and so do the frames around it."""
        frame = RebuiltFrame(self.browser, typed)
        for holder in self.way_in:
            frame = frame.enter(holder.ref)
        return frame


@dataclass(frozen=True)
class RebuiltElement:
    """It is also its own camera."""

    frame: RebuiltFrame = field(compare=False)
    ref: int
    frame_refs: tuple[int, ...]

    def evaluate(self, function: str, argument: object) -> Any:
        # Its frame has the page script already.
        element = f"({script.calling(script.ELEMENT)})({self.ref})"
        return self.frame.evaluate(f"(argument) => ({function})([{element}, argument])", argument)

    @contextmanager
    def holder(self) -> Iterator["RebuiltElement"]:
        yield self.frame.way_in[-1]

    def shoot(self, clip: Box, scroll: tuple[float, float]) -> bytes:
        x, y = clip.left + scroll[0], clip.top + scroll[1]
        area = {"x": x, "y": y, "width": clip.width, "height": clip.height, "scale": 1}
        return self.frame.browser.capture_screen(format="jpeg", quality=JPEG_QUALITY, clip=area)
