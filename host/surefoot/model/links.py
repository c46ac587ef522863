"""A test's look-up, link by link, as `extension/page/lookups.js` runs it."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from surefoot.model.locator import Query


class Words(Struct, frozen=True):
    text: str
    fit: Literal["part", "whole", "own", "pattern"]
    """`own` is the whole of a run of the element's own text. Only `part` ignores case."""
    flags: str = ""


class _Link(Struct, frozen=True, tag_field="link"):
    """Takes the elements so far, and gives the next."""


class Find(_Link, frozen=True, tag="find"):
    query: Query
    with_hidden: bool = False


class FindWords(_Link, frozen=True, tag="find_words"):
    source: str
    """`text`, `label`, or the name of an attribute."""
    words: Words


class FindCss(_Link, frozen=True, tag="find_css"):
    """Playwright's CSS, whose combinators cross into shadow roots."""

    alternatives: tuple[tuple[Compound, ...], ...]


class FindInSelenium(_Link, frozen=True, tag="find_in_selenium"):
    by: str
    """`css`, `xpath`, `link_text`, `partial_link_text` or `shadow_root`."""
    value: str = ""


class KeepWords(_Link, frozen=True, tag="keep_words"):
    source: Literal["text", "innermost_text", "name"]
    words: Words
    wanted: bool = True


class KeepState(_Link, frozen=True, tag="keep_state"):
    state: str
    """`visible`, `scope`, or an option of `get_by_role`."""
    value: bool | int | str = True


class KeepHolders(_Link, frozen=True, tag="keep_holders"):
    links: tuple[Link, ...]
    wanted: bool = True


class KeepCss(_Link, frozen=True, tag="keep_css"):
    pseudo_class: str
    """`is`, `not` or `has`."""
    alternatives: tuple[tuple[Compound, ...], ...]


class Nth(_Link, frozen=True, tag="nth"):
    place: int


class Combine(_Link, frozen=True, tag="combine"):
    how: Literal["and", "or"]
    links: tuple[Link, ...]


class Compound(Struct, frozen=True):
    """The part of a CSS selector between two combinators."""

    combinator: str
    """The one before it. A space for a descendant."""
    css: str
    """What the browser itself can test."""
    tests: tuple[KeepWords | KeepState | KeepCss, ...] = ()


Link = (
    Find
    | FindWords
    | FindCss
    | FindInSelenium
    | KeepWords
    | KeepState
    | KeepHolders
    | KeepCss
    | Nth
    | Combine
)
