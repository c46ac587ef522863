"""What the page script reports when asked to look for a recorded element."""

from msgspec import Struct

from surefoot.model.fingerprint import Description


class Sighting(Struct, frozen=True):
    ref: int
    description: Description


class Matches(Struct, frozen=True):
    count: int
    ref: int | None
    """Set if there is exactly one."""


class Survey(Struct, frozen=True):
    matches: tuple[Matches, ...]
    """For each locator that was asked about."""
    candidates: tuple[Sighting, ...]


def sought(element: Description) -> dict[str, object]:
    """What the page script needs to know to list the candidates for this element."""
    return {"tag": element.tag, "role": element.role, "visible": element.visible}
