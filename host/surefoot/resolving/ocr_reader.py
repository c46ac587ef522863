"""Reads a picture's text from screenshots. Only this module needs the extra `ocr`."""

import io
import math
import os
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, cast

from PIL import Image, ImageChops, ImageOps

from surefoot.browsers.page import DriverFrame
from surefoot.browsers.screen import Box, Placement, reveal
from surefoot.resolving.ocr_labels import Reading

MOST_TILES = 12
# A picture that needs scrolling is taken in tiles from the middle of the view, clear of sticky bars.
TILE_SHARE = 0.6
MOST_PIXELS = 2_000_000
# The detector misses text that touches the edge.
MARGIN = 16
_MODELS = {"Det": "PP-OCRv6_det_small.onnx", "Rec": "PP-OCRv6_rec_small.onnx"}


class Camera:
    """Photographs a frame's pictures, with a new screenshot only when something has scrolled."""

    def __init__(self, frame: DriverFrame) -> None:
        self._frame = frame
        self._screenshot: Image.Image | None = None

    def photograph(self, ref: int, whole: Box) -> Image.Image | None:
        """None if it is out of sight, or would take too many screenshots."""
        placement = self._reveal(ref, whole)
        tiles = _tiles(whole, placement.on_element(placement.opening))
        if not 0 < len(tiles) <= MOST_TILES:
            return None
        photo = None
        for tile in tiles:
            placement = placement if tile == whole else self._reveal(ref, tile)
            seen = placement.on_screen(tile).within(placement.opening)
            if min(seen.width, seen.height) < 1:
                continue
            if self._screenshot is None:
                self._screenshot = Image.open(io.BytesIO(self._frame.screenshot())).convert("RGB")
            density = self._screenshot.width / placement.viewport_width
            zoom = density * placement.scale
            photo = photo or Image.new("RGB", _pixels(whole.mapped(zoom))[2:], "white")
            corner = _pixels(placement.on_element(seen).mapped(zoom))[:2]
            photo.paste(self._screenshot.crop(_pixels(seen.mapped(density))), corner)
        return photo

    def _reveal(self, ref: int, part: Box) -> Placement:
        placement = reveal(self._frame, ref, part)
        if placement.moved:
            self._screenshot = None
        return placement


def read(photo: Image.Image, whole: Box, least_aspect: float = 0) -> list[Reading]:
    """Each run of text, with its box in the picture's own CSS pixels.

    With `least_aspect`, it reads only if some run is that much wider than high. Icons pass for letters.
    """
    if (shrink := math.sqrt(MOST_PIXELS / (photo.width * photo.height))) < 1:
        photo = ImageOps.scale(photo, shrink)
    # The detector misses a lone word in a wide blank.
    background = cast(tuple[int, ...], photo.getpixel((0, 0)))
    drawn = ImageChops.difference(photo, Image.new("RGB", photo.size, background)).getbbox()
    if drawn is None:
        return []
    framed = ImageOps.expand(photo.crop(drawn), MARGIN, background)
    if least_aspect:
        outlines = _boxes(_reader()(framed, use_rec=False))
        if not any(each.width >= least_aspect * each.height for each in outlines):
            return []
    result = _reader()(framed, use_rec=True)
    scale, left, top = whole.width / photo.width, drawn[0] - MARGIN, drawn[1] - MARGIN
    return [
        Reading(
            result.txts[place],
            box.mapped(1, left, top).mapped(scale).within(whole),
            float(result.scores[place]),
        )
        for place, box in enumerate(_boxes(result))
    ]


def _boxes(result: Any) -> list[Box]:
    outlines = () if result.boxes is None else result.boxes
    return [Box(*corners.min(0).tolist(), *corners.max(0).tolist()) for corners in outlines]


@cache
def _reader() -> Any:
    # ONNX Runtime reports to Microsoft unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    # Given no path, rapidocr downloads a model that it misses.
    paths = {f"{step}.model_path": str(files("rapidocr") / "models" / name) for step, name in _MODELS.items()}
    # By default it enlarges a button to 736 pixels high. A doubtful word still makes a label longer.
    tuned = {"Det.limit_side_len": 64, "Global.text_score": 0.0, "Global.use_cls": False}
    return RapidOCR(params={**paths, **tuned, "Global.log_level": "critical"})


def _tiles(whole: Box, room: Box) -> list[Box]:
    if min(room.width, room.height) < 1:
        return []

    def spans(length: float, available: float) -> list[tuple[float, float]]:
        count = 1 if length <= available + 1 else math.ceil(length / (available * TILE_SHARE))
        return [
            (length * step / count, length * (step + 1) / count) for step in range(min(count, MOST_TILES + 1))
        ]

    rows, columns = spans(whole.height, room.height), spans(whole.width, room.width)
    return [Box(left, top, right, bottom) for (top, bottom), (left, right) in product(rows, columns)]


def _pixels(box: Box) -> tuple[int, int, int, int]:
    return round(box.left), round(box.top), round(box.right), round(box.bottom)
