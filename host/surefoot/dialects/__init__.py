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


DIALECTS = {
    "playwright-python": Dialect("Playwright (Python)", partial(playwright.write, playwright.PYTHON)),
    "playwright-typescript": Dialect(
        "Playwright (TypeScript)", partial(playwright.write, playwright.TYPESCRIPT)
    ),
    "playwright-csharp": Dialect("Playwright (C#)", partial(playwright.write, playwright.CSHARP)),
    "playwright-java": Dialect("Playwright (Java)", partial(playwright.write, playwright.JAVA)),
    "selenium-python": Dialect("Selenium (Python)", partial(selenium.write, selenium.PYTHON)),
    "selenium-java": Dialect("Selenium (Java)", partial(selenium.write, selenium.JAVA)),
    "css": Dialect("CSS", css.write),
    "xpath": Dialect("XPath", xpath.write),
}


def dialect_named(name: str) -> Dialect:
    if name not in DIALECTS:
        raise InputError(f"There is no dialect {name!r}. Choose one of: {', '.join(DIALECTS)}.")
    return DIALECTS[name]
