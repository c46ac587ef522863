"""How a review shows an element: a small photo of it, or else a sketch from its description."""

from msgspec import Struct

from surefoot.model.fingerprint import Description

_MOST_TEXTS_BESIDE = 4


class Sketch(Struct, frozen=True, tag="sketch"):
    kind: str
    words: str
    heading: str = ""
    beside: tuple[str, ...] = ()


class Photo(Struct, frozen=True, tag="photo"):
    jpeg: bytes
    size: tuple[int, int]
    """Width and height in CSS pixels."""
    outline: tuple[int, int, int, int]
    """The element's left, top, width and height in it."""
    sketch: Sketch | None = None
    """For where a photo cannot be shown."""


Picture = Photo | Sketch


def sketch_of(element: Description) -> Sketch:
    words = element.name or element.label or element.text or element.attributes.get("title", "")
    around = element.items[0] if element.items else element.before[:1]
    beside = tuple(each for each in around if each not in (words, element.section))
    return Sketch(element.role or element.tag, words, element.section, beside[:_MOST_TEXTS_BESIDE])
