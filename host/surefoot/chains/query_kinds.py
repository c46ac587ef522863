"""Sorts queries into kinds. Two locators of one kind break for the same reason."""

from typing import Literal

from msgspec import Struct

from surefoot.model.locator import (
    Caption,
    Css,
    Evidence,
    Label,
    LabelTarget,
    Locator,
    LocatorType,
    Markup,
    Path,
    Point,
    Query,
    Role,
    ScreenText,
    Strategy,
    TagText,
    TestId,
    Text,
    XPath,
)

KindName = Literal[
    "role_and_name",
    "role",
    "label",
    "text",
    "tag_text",
    "inner_text",
    "caption",
    "test_id",
    "id",
    "name",
    "address",
    "type",
    "attribute",
    "class",
    "icon",
    "tag",
    "path",
    "absolute_path",
    "evidence",
    "screen_text",
    "point",
]


class Kind(Struct, frozen=True):
    relies_on: str
    strategy: Strategy
    locator_type: LocatorType | None
    breaks_with: str
    """A chain keeps one locator for each of these."""


KINDS: dict[KindName, Kind] = {
    "role_and_name": Kind("its role and name", "cdp_semantic", "aria", "name"),
    "role": Kind("its role alone", "cdp_semantic", "aria", "a second of its kind"),
    "label": Kind("its label", "cdp_power", "aria", "wording"),
    "text": Kind("its text", "cdp_power", "aria", "wording"),
    "tag_text": Kind("its tag and text", "css_selector", "xpath", "wording"),
    "inner_text": Kind("a text inside it", "cdp_power", "aria", "wording"),
    "caption": Kind("its placeholder, title or alt text", "cdp_power", "aria", "caption"),
    "test_id": Kind("its test id", "dom_selector", "css", "test id"),
    "id": Kind("its id", "dom_selector", "id", "id"),
    "name": Kind("its name attribute", "dom_selector", "name", "form field"),
    "address": Kind("the address that it leads to", "dom_selector", "css", "address"),
    "type": Kind("its type attribute", "dom_selector", "css", "a second of its kind"),
    "attribute": Kind("one of its attributes", "dom_selector", "css", "attribute"),
    "class": Kind("its class", "css_selector", "class", "styling"),
    "icon": Kind("its icon", "css_selector", "css", "icon"),
    "tag": Kind("its tag alone", "css_selector", "tag", "a second of its kind"),
    "path": Kind("its place among its neighbours", "css_selector", "css", "layout"),
    "absolute_path": Kind(
        "its whole path from the top of the page", "css_selector", "xpath", "any new wrapper"
    ),
    "evidence": Kind("everything that is known about it", "evidence_scoring", None, "evidence"),
    "screen_text": Kind("its text in a screenshot", "vision_ocr", None, "appearance"),
    "point": Kind("its position on the page", "coordinates", None, "position"),
}
_KIND_BY_ATTRIBUTE: dict[str, KindName] = {
    "name": "name",
    "href": "address",
    "src": "address",
    "action": "address",
    "formaction": "address",
    "type": "type",
}


def kind_of(query: Query) -> KindName:
    if isinstance(query.holding, Text | TagText):
        return "inner_text"
    match query:
        case Role(name=name):
            return "role" if name is None else "role_and_name"
        case Label() | LabelTarget():
            return "label"
        case Text() | TagText(tag="*"):
            return "text"
        case TagText():
            return "tag_text"
        case Caption():
            return "caption"
        case TestId():
            return "test_id"
        case Markup():
            return _markup_kind(query)
        case Path(syntax=syntax):
            return "path" if syntax == "css" else "absolute_path"
        case Css() | XPath():
            return "attribute"
        case Evidence():
            return "evidence"
        case ScreenText():
            return "screen_text"
        case Point():
            return "point"


def _markup_kind(query: Markup) -> KindName:
    if query.id:
        return "id"
    if query.attributes:
        return _KIND_BY_ATTRIBUTE.get(query.attributes[0][0], "attribute")
    if query.classes:
        return "class"
    return "icon" if isinstance(query.holding, Markup | TestId) else "tag"


def words_of(query: Query) -> str:
    """The page's wording that the query depends on, if any."""
    if isinstance(query.holding, Text | TagText):
        return query.holding.text
    if isinstance(query, Role):
        return query.name or ""
    return (
        query.text if isinstance(query, Label | LabelTarget | Text | TagText | Caption | ScreenText) else ""
    )


def all_words_of(locator: Locator) -> list[str]:
    return [words_of(query) for query in (*locator.scope, locator.target)]
