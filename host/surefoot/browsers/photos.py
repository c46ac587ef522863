"""Takes a small photo of an element and its surroundings, without scrolling and with secrets covered."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from functools import reduce
from typing import Any, Protocol, cast

import msgspec
from msgspec import Struct

from surefoot.browsers import script
from surefoot.browsers.screen import Box
from surefoot.errors import BrowserError
from surefoot.model.picture import Photo

JPEG_QUALITY = 45
_MARGIN_ABOVE, _MARGIN_BELOW, _MARGIN_BESIDE = 70, 36, 16
_SHARE_BEFORE = 0.7
_LEAST_WIDTH, _MOST_WIDTH, _MOST_HEIGHT = 480, 1280, 260
_CALL = """(api, [element, [method, args]]) =>
  JSON.stringify(api[method](...args.map((each) => each ?? element)) ?? null)"""


class Camera(Protocol):
    """An element, as its driver can photograph it."""

    def evaluate(self, function: str, argument: object) -> Any:
        """Calls the function, in the element's frame, with the pair of the element and the argument."""

    def holder(self) -> AbstractContextManager["Camera"]:
        """The frame element around it. This one rests meanwhile."""

    def shoot(self, clip: Box, scroll: tuple[float, float]) -> bytes:
        """That part of the top page's viewport, as JPEG."""


class _View(Struct, frozen=True, rename="camel"):
    """An element in the viewport of its own frame."""

    x: float
    y: float
    scale: float
    box: Box
    neighbours: list[Box]
    """Its row and its labels."""
    openings: list[Box]
    """Of the panes that cut it off. The last is the viewport."""
    scroll: tuple[float, float]
    is_top: bool
    texts: list[tuple[str, str]]


def photo_of(
    element: Any, covering: Iterable[str] = (), *, is_secret: Callable[[str], bool] | None = None
) -> Photo | None:
    """Of a WebElement, an ElementHandle or a Camera. None if it is out of view, or the browser fails.

    Texts that hold one of `covering`, or that `is_secret`, are covered too. Neither is sent to the page.
    """
    if parts := [each.strip().casefold() for each in covering if each.strip()]:
        return photo_of(
            element,
            is_secret=lambda text: (
                any(each in text.casefold() for each in parts) or bool(is_secret and is_secret(text))
            ),
        )
    with suppress(BrowserError):
        return _photo(_camera_for(element), is_secret)
    return None


def _camera_for(element: Any) -> Camera:
    if hasattr(element, "shoot"):
        return cast(Camera, element)
    if hasattr(element, "owner_frame"):
        from surefoot.browsers.playwright_camera import PlaywrightCamera

        return PlaywrightCamera(element)
    from surefoot.browsers.selenium_camera import SeleniumCamera

    return SeleniumCamera(element)


def _photo(
    camera: Camera, is_secret: Callable[[str], bool] | None, inner: tuple[Box, Box] | None = None
) -> Photo | None:
    """`inner` is the subject and its clip within the frame that the camera's element holds."""
    try:
        view = msgspec.json.decode(_call(camera, "prepareForPhoto", None, bool(is_secret)), type=_View)
        if inner:
            box, clip = (each.mapped(view.scale, view.x, view.y) for each in inner)
        else:
            box, clip = view.box, _surroundings(view)
        for opening in view.openings:
            box = box.within(opening)
        clip = Box(*map(round, clip.within(view.openings[-1])))
        box = box.within(clip)
        if min(box.width, box.height) < 1:
            return None
        if is_secret:
            secret = [index for index, texts in enumerate(view.texts) if any(map(is_secret, texts))]
            _call(camera, "coverSecrets", secret)
        if not view.is_top:
            with camera.holder() as holder:
                return _photo(holder, is_secret, (box, clip))
        left, top, width, height = map(
            round, (box.left - clip.left, box.top - clip.top, box.width, box.height)
        )
        return Photo(
            camera.shoot(clip, view.scroll), (int(clip.width), int(clip.height)), (left, top, width, height)
        )
    finally:
        _call(camera, "removePaint")


def _surroundings(view: _View) -> Box:
    """Its row and labels if they fit, and most room above and before it, where headings stand."""
    viewport = view.openings[-1]
    subject = view.box.within(viewport)
    row = reduce(Box.around, view.neighbours, subject).within(viewport)
    across = row if row.width <= _MOST_WIDTH else subject
    width = min(max(across.width + 2 * _MARGIN_BESIDE, _LEAST_WIDTH), _MOST_WIDTH)
    left = max(min(across.left - (width - across.width) * _SHARE_BEFORE, viewport.right - width), 0)
    top = subject.top - _MARGIN_ABOVE
    if row.bottom - row.top + _MARGIN_BELOW <= _MOST_HEIGHT:
        top = min(top, row.top)
    return Box(left, top, left + width, min(subject.bottom + _MARGIN_BELOW, top + _MOST_HEIGHT))


def _call(camera: Camera, method: str, *args: object) -> str:
    """None stands for the element."""
    return str(script.run(camera.evaluate, _CALL, [method, list(args)]))
