"""Scrolls a part of an element into view, through frames, and gives its place on the screen."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from surefoot.browsers.page import DriverFrame, Frame, ask_for


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def mapped(self, scale: float, x: float = 0, y: float = 0) -> Box:
        """Scaled, then moved."""
        return Box(
            x + self.left * scale, y + self.top * scale, x + self.right * scale, y + self.bottom * scale
        )

    def within(self, other: Box) -> Box:
        """The overlap. Where there is none, its width or height is not positive."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def around(self, other: Box) -> Box:
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class Placement(Struct, frozen=True, rename="camel"):
    """How an element's own pixels lie in a viewport."""

    x: float
    y: float
    scale: float
    opening: Box
    """The part of the viewport in which the element can show."""
    moved: bool
    is_reachable: bool
    """A click on the centre of the revealed part reaches the element."""
    viewport_width: float

    def on_screen(self, part: Box) -> Box:
        return part.mapped(self.scale, self.x, self.y)

    def on_element(self, area: Box) -> Box:
        return area.mapped(1, -self.x, -self.y).mapped(1 / self.scale)


def reveal(frame: DriverFrame, ref: int, part: Box) -> Placement:
    """Scrolls that part of the element into view, and places it in the top page's viewport."""
    inner = reveal_within(frame, ref, part)
    with frame.holders() as holders:
        for parent, holder in holders:
            outer = reveal_within(parent, holder, inner.on_screen(part).within(inner.opening))
            inner = Placement(
                outer.x + inner.x * outer.scale,
                outer.y + inner.y * outer.scale,
                inner.scale * outer.scale,
                outer.on_screen(inner.opening).within(outer.opening),
                inner.moved or outer.moved,
                inner.is_reachable and outer.is_reachable,
                outer.viewport_width,
            )
    return inner


def end_revealing(frame: DriverFrame, *, keep: bool) -> None:
    """Scrolls everything back, unless the page is to stay as it is."""
    frame.call("endRevealing", keep)
    with frame.holders() as holders:
        for parent, _ in holders:
            parent.call("endRevealing", keep)


def reveal_within(frame: Frame, ref: int, part: Box) -> Placement:
    return ask_for(Placement, frame, "reveal", ref, part)
