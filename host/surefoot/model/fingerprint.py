"""What an element looked like, and what stood around it."""

from msgspec import Struct


class Description(Struct, frozen=True, omit_defaults=True):
    """One element. It never holds what a user typed. None means that the fact was not recorded."""

    tag: str
    role: str | None = None
    name: str = ""
    text: str = ""
    label: str = ""
    attributes: dict[str, str] = {}
    classes: tuple[str, ...] = ()
    box: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Left, top, width and height in CSS pixels, from the top left of the frame's document."""
    visible: bool = True


class Fingerprint(Struct, frozen=True, omit_defaults=True):
    element: Description
    look_alikes: tuple[Description, ...] = ()
