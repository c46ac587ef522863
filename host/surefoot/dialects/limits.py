"""The errors for a locator that a dialect cannot write."""

from surefoot.errors import NotExpressible
from surefoot.model.locator import (
    Caption,
    Css,
    Evidence,
    Label,
    LabelTarget,
    Locator,
    Point,
    Query,
    Role,
    ScreenText,
    TagText,
    Text,
    XPath,
)

_ONLY_AT_RUN_TIME = {
    Evidence: "Matching by fingerprint",
    ScreenText: "Reading text from a screenshot",
    Point: "A position on the screen",
}
_NEEDS = {
    Role: "match by role",
    Label: "match by label as Playwright does",
    LabelTarget: "match by label",
    Text: "match by text as Playwright does",
    TagText: "match by text",
    Caption: "match a part of an attribute in any case",
    Css: "run a CSS selector",
    XPath: "run an XPath expression",
}


def cannot_write(dialect: str, query: Query) -> NotExpressible:
    if type(query) in _ONLY_AT_RUN_TIME:
        return NotExpressible(f"{_ONLY_AT_RUN_TIME[type(query)]} has no code; surefoot.resolve uses it.")
    need = _NEEDS.get(type(query), "write this locator")
    return NotExpressible(f"{dialect} cannot {need}. Choose another dialect or locator.")


def require_plain_document(dialect: str, locator: Locator) -> None:
    if locator.frames or locator.hosts:
        barrier = "a frame" if locator.frames else "a shadow root"
        is_closed = any(each.closed_root for each in (*locator.frames, locator))
        able = "Selenium" if is_closed else "Playwright or Selenium"
        raise NotExpressible(f"{dialect} cannot enter {barrier}. Use a {able} dialect.")
