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
    others: int = 0
    """How many more there are, if the page was prefiltered."""
    sample: tuple[Description, ...] = ()
    """Some of those others, evenly spread. They tell how common a word is."""


class Clue(Struct, frozen=True, omit_defaults=True):
    """An element fits if it has all that is given. Texts are sought inside others, in any case or spacing."""

    most: int
    """How many that fit are wanted, the nearest first."""
    own: tuple[str, ...] = ()
    """Any one of these, in its words or markup."""
    row: str = ""
    """In its nearest row or card."""
    around: str = ""
    """In an outer row or card, its heading, or just before it."""
    kind: str = ""
    """Its role or tag."""


class Prefilter(Struct, frozen=True):
    """Which candidates to describe, on a page that has more than `above`."""

    above: int
    sampled: int
    centre: tuple[int, int]
    clues: tuple[Clue, ...]


def sought(element: Description, prefilter: Prefilter | None = None) -> dict[str, object]:
    """What the page script needs to know to list the candidates for this element."""
    return {"tag": element.tag, "role": element.role, "visible": element.visible, "prefilter": prefilter}
