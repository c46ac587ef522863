"""Tells XPath from CSS, wherever a selector does not say which it is."""

import re
from typing import Literal

Syntax = Literal["css", "xpath"]

# No CSS selector begins in any of these ways. Playwright knows only the first two without a prefix.
_XPATH_START = re.compile(r"(?P<known_to_playwright>\(*//|\.\.)|[(\s]*(?:\.{0,2}/|\.\.|id\()")


def split_syntax(selector: str) -> tuple[Syntax, str]:
    """The syntax, and the selector without `css=` or `xpath=`."""
    body = selector.lstrip()  # A space at the end may belong to a CSS escape.
    if body.startswith("css="):
        return "css", body.removeprefix("css=")
    if body.startswith("xpath=") or _XPATH_START.match(body):
        return "xpath", body.removeprefix("xpath=").strip()
    return "css", body


def is_xpath_to_playwright(selector: str) -> bool:
    start = _XPATH_START.match(selector.lstrip())
    return bool(start["known_to_playwright"]) if start else selector.lstrip().startswith("xpath=")


def without_needless_prefix(selector: str) -> str:
    """The shortest spelling that Playwright reads the same."""
    syntax, body = split_syntax(selector)
    return body if syntax == "css" or is_xpath_to_playwright(body) else selector
