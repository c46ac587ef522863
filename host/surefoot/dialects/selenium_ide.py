"""Locators from the targets of Selenium IDE."""

from surefoot.dialects.syntax import split_syntax
from surefoot.model.locator import Css, Locator, Markup, TagText, XPath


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
