"""Locators in plain words."""

from surefoot.dialects import css, xpath
from surefoot.model.locator import (
    Caption,
    Evidence,
    Label,
    LabelTarget,
    Locator,
    Path,
    Point,
    Query,
    Role,
    ScreenText,
    TagText,
    Text,
    XPath,
)


def in_words(locator: Locator) -> str:
    """For example: button "Delete" in row with text "INV-2041"."""
    places: list[str] = []
    for query in (*locator.scope, locator.target):
        is_parent = bool(places) and isinstance(query, XPath) and query.expression in ("..", "../..")
        places = [f"the box around {places[0]}", *places[1:]] if is_parent else [_query(query), *places]
    places += [f"the shadow root of {_query(host)}" for host in reversed(locator.hosts)]
    places += [f"the frame {in_words(frame)}" for frame in reversed(locator.frames)]
    return " in ".join(places)


def _query(query: Query) -> str:
    holding = f" with {_query(query.holding)}" if query.holding else ""
    place = "" if query.nth is None else f" (match {query.nth + 1})"
    return _bare(query) + holding + place


def _bare(query: Query) -> str:
    match query:
        case Role(role=role, name=None):
            return role
        case Text(text=text, exact=exact) | TagText(tag="*", text=text, exact=exact):
            return _quoted("text", text, exact)
        case (
            Role(role=kind, name=str(text), exact=exact)
            | Caption(attribute=kind, text=text, exact=exact)
            | TagText(tag=kind, text=text, exact=exact)
        ):
            return _quoted(kind, text, exact)
        case Label(text=text, exact=exact) | LabelTarget(text=text, exact=exact):
            return _quoted("label", text, exact)
        case XPath() | Path(syntax="xpath"):
            return xpath.bare(query)
        case Evidence():
            return "the best match for the fingerprint"
        case ScreenText(text=text):
            return f'"{text}" read from the screen'
        case Point(x=x, y=y):
            return f"the point {x}, {y}"
        case _:
            return css.bare(query)


def _quoted(kind: str, text: str, exact: bool) -> str:
    return f'{kind} "{text}"' if exact else f'{kind} containing "{text}"'
