"""The one message in which the page script describes an element."""

from __future__ import annotations

from msgspec import Struct

from surefoot.model.fingerprint import Fingerprint
from surefoot.model.locator import Approach, Query


class Fact(Struct, frozen=True):
    """A query that matches the element, and how many elements it matches in all."""

    query: Query
    count: int
    within: tuple[int, ...] = ()
    """The count inside each of the element's anchors."""
    hidden: int = 0
    """How many of the other matches are hidden."""
    in_other_roots: int = 0
    """How many of them are in other shadow roots, where only Playwright looks."""
    levels_up: int = 0
    """For an anchor: the query matches a descendant, from which the anchor is this many parents up."""
    stand_in: Fact | None = None


class Anchor(Struct, frozen=True):
    """An ancestor that can serve as a scope: a row, card, form, dialog, landmark or named box."""

    facts: tuple[Fact, ...]
    path: Fact | None = None
    """From the anchor down to the element, counted within the anchor."""


class Host(Struct, frozen=True):
    """A shadow host above the element. Its facts are counted in the root that it stands in."""

    facts: tuple[Fact, ...]
    closed: bool = False


class ElementFacts(Struct, frozen=True):
    facts: tuple[Fact, ...]
    fingerprint: Fingerprint
    anchors: tuple[Anchor, ...] = ()
    """Nearest first."""
    hosts: tuple[Host, ...] = ()
    """Outermost first."""


class Capture(Struct, frozen=True):
    element: ElementFacts
    frames: tuple[ElementFacts, ...] = ()
    """The <iframe> elements above it, outermost first."""
    approach: Approach | None = None
