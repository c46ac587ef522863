"""Locators as code. All quoting and escaping lives in this package."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from surefoot.dialects import css, playwright, selenium, xpath
from surefoot.errors import InputError
from surefoot.model.locator import Locator


class Dialect(Struct, frozen=True):
    title: str
    write: Callable[[Locator], str]
    knows_words: bool = False
    """It finds by role, label and text, and in every open shadow root. The others have only CSS and XPath."""


def _playwright(language: str, style: playwright.PlaywrightStyle) -> Dialect:
    return Dialect(f"Playwright ({language})", partial(playwright.write, style), knows_words=True)


DIALECTS = {
    "playwright-python": _playwright("Python", playwright.PYTHON),
    "playwright-typescript": _playwright("TypeScript", playwright.TYPESCRIPT),
    "playwright-csharp": _playwright("C#", playwright.CSHARP),
    "playwright-java": _playwright("Java", playwright.JAVA),
    "selenium-python": Dialect("Selenium (Python)", partial(selenium.write, selenium.PYTHON)),
    "selenium-java": Dialect("Selenium (Java)", partial(selenium.write, selenium.JAVA)),
    "css": Dialect("CSS", css.write),
    "xpath": Dialect("XPath", xpath.write),
}


def dialect_named(name: str) -> Dialect:
    if name not in DIALECTS:
        raise InputError(f"There is no dialect {name!r}. Choose one of: {', '.join(DIALECTS)}.")
    return DIALECTS[name]
