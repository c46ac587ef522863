"""What an element looked like, and what stood around it."""

from typing import Literal

from msgspec import Struct

from surefoot.characters import shortened

MASK = "•••"
"""What the page script puts in the place of a secret."""

_LONGEST_NAME = 60


class Mention(Struct, frozen=True, array_like=True):
    """A text around an element that may say what it is about."""

    kind: Literal["row", "column", "heading", "title", "label", "dialog", "note"]
    """A title is what a box begins with, or the open tab, step or breadcrumb.

    A label is the name that a box has only for screen readers. A note is other text nearby.
    """
    text: str
    column: str = ""
    """For a row's text, the header over it."""


class Context(Struct, frozen=True, omit_defaults=True):
    mentions: tuple[Mention, ...] = ()
    """Nearest first."""
    in_dialog: bool = False
    paint: str = ""
    """A checksum of the glyph, picture or colour that is drawn, with no name, on a control without text."""
    reacts: bool = False
    """It is no control, but the pointer says that it can be clicked."""


class Description(Struct, frozen=True, omit_defaults=True):
    """One element. It never holds what a user typed."""

    tag: str
    role: str = ""
    name: str = ""
    text: str = ""
    label: str = ""
    badge: str = ""
    """A number in its text that stands in an element of its own, and so is likely a counter."""
    attributes: dict[str, str] = {}
    classes: tuple[str, ...] = ()
    icon: tuple[str, ...] = ()
    """The classes, file names and drawing checksums of the pictures in it."""
    items: tuple[tuple[str, ...], ...] = ()
    """The other text of each row or card around it, nearest first."""
    in_row: bool = False
    """Whether the nearest of those is a record of a table or list."""
    section: str = ""
    """The heading that it stands under."""
    header: str = ""
    """The header of its table column."""
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    landmark: str = ""
    ancestry: tuple[str, ...] = ()
    """Ids and classes of its ancestors, nearest first."""
    path: str = ""
    box: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Left, top, width and height in CSS pixels, from the top left of the frame's document."""
    visible: bool = True
    unseen: bool = False
    """It is laid out, but transparent, clipped away or off the page."""
    context: Context | None = None
    """None in what release 0.2 stored."""

    @property
    def centre(self) -> tuple[int, int]:
        left, top, width, height = self.box
        return left + width // 2, top + height // 2

    @property
    def row_name(self) -> str:
        """The first text of its row that is more than a number, if there is one. Empty outside rows."""
        texts = self.items[0] if self.in_row and self.items else ("",)
        return next((text for text in texts if not text.isdigit()), texts[0])

    def covers(self, x: float, y: float) -> bool:
        left, top, width, height = self.box
        return left <= x < left + width and top <= y < top + height


class Fingerprint(Struct, frozen=True, omit_defaults=True):
    element: Description
    look_alikes: tuple[Description, ...] = ()


def short_name(element: Description) -> str:
    """How a tester would call it: button "Save"."""
    words = element.name or element.label or element.text or element.attributes.get("title", "")
    kind = element.role or element.tag
    if not words:
        return kind
    return f'{kind} "{shortened(words, _LONGEST_NAME)}"'


def placed_name(element: Description) -> str:
    """For example: button "Void" beside "INV-2041"."""
    if element.row_name:
        return f'{short_name(element)} beside "{element.row_name}"'
    return short_name(element) + (f' under "{element.section}"' if element.section else "")
