"""Locators from the targets of Selenium IDE."""

import re

from msgspec.structs import replace

from surefoot.dialects.syntax import split_syntax
from surefoot.model.locator import Css, Locator, Markup, TagText, XPath

_BY_TEXT = re.compile(r"//([a-z][\w-]*)\[contains\(\.,'([^'\n\t]*[^'\s][^'\n\t]*)'\)\]")


def as_name(locator: Locator) -> Locator:
    """The XPath that the IDE records for an element's text, as a locator of that text. Others stay."""
    found = _BY_TEXT.fullmatch(locator.target.expression) if isinstance(locator.target, XPath) else None
    return replace(locator, target=TagText(found[1], found[2].strip(), exact=False)) if found else locator


def parse(target: str) -> Locator | None:
    """None for a kind that only runs as code, such as dom=."""
    kind, sign, body = target.partition("=")
    syntax, expression = split_syntax(target)
    if syntax == "xpath" and expression:
        return Locator(XPath(expression))
    if not (sign and body):
        return None
    match kind:
        case "id":
            return Locator(Markup(id=body))
        case "name":
            return Locator(Markup(attributes=(("name", body),)))
        case "css":
            return Locator(Css(body))
        case "link" | "linkText" | "partialLinkText":
            return Locator(TagText("a", body, exact=kind != "partialLinkText"))
        case _:
            return None
