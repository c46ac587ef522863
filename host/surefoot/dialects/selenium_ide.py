"""Locators from the targets of Selenium IDE."""

from surefoot.model.locator import Css, Locator, Markup, TagText, XPath


def parse(target: str) -> Locator | None:
    """None for a kind that only runs as code, such as dom=."""
    kind, sign, body = target.partition("=")
    if target.startswith(("/", "(")):
        return Locator(XPath(target))
    if not (sign and body):
        return None
    match kind:
        case "id":
            return Locator(Markup(id=body))
        case "name":
            return Locator(Markup(attributes=(("name", body),)))
        case "css":
            return Locator(Css(body))
        case "xpath":
            return Locator(XPath(body))
        case "link" | "linkText" | "partialLinkText":
            return Locator(TagText("a", body, exact=kind != "partialLinkText"))
        case _:
            return None
