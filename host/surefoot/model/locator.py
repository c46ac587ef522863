"""A locator is data. `extension/page/queries.js` evaluates it; `surefoot.dialects` writes it as code."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

Strategy = Literal[
    "cdp_semantic",
    "cdp_power",
    "dom_selector",
    "evidence_scoring",
    "css_selector",
    "vision_ocr",
    "coordinates",
]
LocatorType = Literal["id", "aria", "name", "css", "class", "xpath", "tag"]
Approach = Literal["direct", "hesitant", "searching", "corrective"]

ANY_TAG = "*"
DEFAULT_TEST_ID = "data-testid"


class _Query(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="by"):
    holding: Query | None = None
    """Keep only the matches that have such a descendant."""
    nth: int | None = None
    """Keep only this one of the matches, counted from 0."""
    stand_in: Query | None = None
    """For dialects that lack this kind of query: one that the page counted to the same element."""


class Role(_Query, frozen=True, tag="role"):
    """An ARIA role and accessible name. Inexact text is a part of the real one, in any case."""

    role: str
    name: str | None = None
    exact: bool = True


class Label(_Query, frozen=True, tag="label"):
    text: str
    exact: bool = True


class Text(_Query, frozen=True, tag="text"):
    """The innermost elements with this text."""

    text: str
    exact: bool = True


class Caption(_Query, frozen=True, tag="caption"):
    """An attribute that people read."""

    attribute: Literal["placeholder", "alt", "title"]
    text: str
    exact: bool = True


class TestId(_Query, frozen=True, tag="test_id"):
    __test__ = False  # Its name would make pytest collect it.

    value: str
    attribute: str = DEFAULT_TEST_ID
    playwright_attribute: str = DEFAULT_TEST_ID
    """The one that `get_by_test_id` reads in this project. Any other is written as CSS."""


class Markup(_Query, frozen=True, tag="markup"):
    """A tag, an id, classes and attribute values, all on one element."""

    tag: str = ANY_TAG
    id: str = ""
    classes: tuple[str, ...] = ()
    attributes: tuple[tuple[str, str], ...] = ()


class TagText(_Query, frozen=True, tag="tag_text"):
    """A tag and its text as XPath's normalize-space() gives it, or a part of that text.

    With any tag, the text is the whole of one of the element's own text nodes.
    """

    tag: str
    text: str
    exact: bool = True


class LabelTarget(_Query, frozen=True, tag="label_target"):
    """The control that a <label> with this text, as XPath reads it, wraps or names with `for`."""

    tag: str
    text: str
    exact: bool = True
    wrapped: bool = False


class Path(_Query, frozen=True, tag="path"):
    """Child steps down from the scope or root: a tag, and its place among such siblings (0 for any)."""

    steps: tuple[tuple[str, int], ...]
    syntax: Literal["css", "xpath"] = "css"


class Css(_Query, frozen=True, tag="css"):
    selector: str


class XPath(_Query, frozen=True, tag="xpath"):
    expression: str


class Evidence(_Query, frozen=True, tag="evidence"):
    """Whatever best fits the chain's fingerprint."""


class ScreenText(_Query, frozen=True, tag="screen_text"):
    """Text to read from a screenshot."""

    text: str


class Point(_Query, frozen=True, tag="point"):
    """A spot in CSS pixels from the top left of the frame's document."""

    x: int
    y: int


Query = (
    Role
    | Label
    | Text
    | Caption
    | TestId
    | Markup
    | TagText
    | LabelTarget
    | Path
    | Css
    | XPath
    | Evidence
    | ScreenText
    | Point
)


class Locator(Struct, frozen=True, omit_defaults=True):
    """Enter the frames, then the hosts' shadow roots, then the scopes, outermost first; find the target."""

    target: Query
    scope: tuple[Query, ...] = ()
    hosts: tuple[Query, ...] = ()
    frames: tuple[Locator, ...] = ()
    closed_root: bool = False
    """One of the hosts has a closed shadow root, which Playwright cannot enter."""
    shallow: bool = False
    """It enters no shadow root but those of its hosts, as a CSS or XPath look-up of Selenium does."""


def is_text_alone(query: Query) -> bool:
    """An element that holds such a query may have the text itself, and not only in a descendant."""
    return isinstance(query, Text) or (isinstance(query, TagText) and query.tag == ANY_TAG)
