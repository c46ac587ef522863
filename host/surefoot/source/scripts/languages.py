"""The table of script languages. A new one is a row here, and its grammar in `grammars.py`."""

import re
from typing import Literal

from msgspec import Struct

from surefoot.dialects import playwright, selenium

Language = Literal["python", "javascript", "typescript", "csharp", "java"]


class Traits(Struct, frozen=True):
    suffixes: tuple[str, ...]
    escape: re.Pattern[str]
    """One escape in a string literal. The group is what follows the backslash."""
    playwright_code: playwright.PlaywrightStyle
    selenium_code: selenium.SeleniumStyle | None = None
    page_of_locator: str = ".page()"
    has_bare_fields: bool = False
    """A method names the fields of its class without `this`."""


def _escape(*own: str) -> re.Pattern[str]:
    common = ("u+[0-9a-fA-F]{4}", "[0-7]{1,3}", r"\r\n", ".")
    return re.compile(rf"\\({'|'.join((*own, *common))})", re.DOTALL)


_JAVASCRIPT_ESCAPE = _escape("x[0-9a-fA-F]{2}", r"u\{[0-9a-fA-F]+\}")

LANGUAGES: dict[Language, Traits] = {
    "python": Traits(
        (".py",),
        _escape("x[0-9a-fA-F]{2}", "U[0-9a-fA-F]{8}", r"N\{[^}]+\}"),
        playwright.PYTHON,
        selenium.PYTHON,
        page_of_locator=".page",
    ),
    "javascript": Traits((".js", ".mjs", ".cjs", ".jsx"), _JAVASCRIPT_ESCAPE, playwright.TYPESCRIPT),
    "typescript": Traits((".ts", ".mts", ".cts", ".tsx"), _JAVASCRIPT_ESCAPE, playwright.TYPESCRIPT),
    "csharp": Traits(
        (".cs",),
        _escape("x[0-9a-fA-F]{1,4}", "U[0-9a-fA-F]{8}"),
        playwright.CSHARP,
        page_of_locator=".Page",
        has_bare_fields=True,
    ),
    "java": Traits((".java",), _escape(), playwright.JAVA, selenium.JAVA, has_bare_fields=True),
}
SUFFIXES = {suffix: language for language, traits in LANGUAGES.items() for suffix in traits.suffixes}
