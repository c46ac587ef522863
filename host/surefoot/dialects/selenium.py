"""Locators as Selenium code."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from surefoot.dialects import css, literals, xpath
from surefoot.dialects.conversion import STRATEGIES
from surefoot.errors import NotExpressible
from surefoot.model.locator import Locator, Markup, Path, Query

By = Literal["id", "css", "xpath"]

_KEYS = (
    *("Alt", "ArrowDown", "ArrowLeft", "ArrowRight", "ArrowUp", "Backspace", "Control", "Delete", "End"),
    *("Enter", "Escape", "Home", "Insert", "Meta", "PageDown", "PageUp", "Shift", "Tab"),
    *(f"F{number}" for number in range(1, 13)),
)
KEY_CONSTANTS = {name: re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).upper() for name in _KEYS}
"""For each named KeyboardEvent.key, its constant in Selenium's `Keys`."""


class SeleniumStyle(Struct, frozen=True):
    literal: Callable[[str], str]
    find: str
    strategies: dict[By, str]
    shadow_root: str
    switch_to_frame: str


PYTHON = SeleniumStyle(
    literals.python,
    ".find_element(By.{}, {})",
    {"id": "ID", "css": "CSS_SELECTOR", "xpath": "XPATH"},
    ".shadow_root",
    "driver.switch_to.frame({})",
)
JAVA = SeleniumStyle(
    literals.double_quoted,
    ".findElement(By.{}({}))",
    {"id": "id", "css": "cssSelector", "xpath": "xpath"},
    ".getShadowRoot()",
    "driver.switchTo().frame({});",
)


def write(language: SeleniumStyle, locator: Locator) -> str:
    """A line that switches to each frame, then an expression for the element."""
    switches = [language.switch_to_frame.format(_element(language, frame)) for frame in locator.frames]
    return "\n".join([*switches, _element(language, locator)])


def lookup(queries: Sequence[Query], *, in_shadow_root: bool = False) -> tuple[By, str]:
    """The one look-up that finds each query inside the one before."""
    target = queries[-1]
    if in_shadow_root:
        try:
            return "css", css.selector(queries, root=":host")
        except NotExpressible as reason:
            raise NotExpressible(f"Inside a shadow root, Selenium has only CSS. {reason}") from None
    with suppress(NotExpressible):
        selector = css.selector(queries)
        if isinstance(target, Markup) and selector == f"#{target.id}":
            return "id", target.id
        if not (isinstance(target, Path) and target.syntax == "xpath"):
            return "css", selector
    try:
        return "xpath", xpath.expression(queries)
    except NotExpressible as reason:
        raise NotExpressible(f"Selenium needs one CSS selector or XPath. {reason}") from None


def lookups(locator: Locator) -> list[tuple[By, str]]:
    """A look-up for each shadow host, then the element's."""
    groups = [*([host] for host in locator.hosts), [*locator.scope, locator.target]]
    return [lookup(queries, in_shadow_root=depth > 0) for depth, queries in enumerate(groups)]


def pair_as_code(by: str, value: str) -> str:
    """For messages: `By.ID, "save"`."""
    return f"By.{STRATEGIES.get(by, by).upper().replace(' ', '_')}, {literals.python(value)}"


def _element(style: SeleniumStyle, locator: Locator) -> str:
    finds = [style.find.format(style.strategies[by], style.literal(value)) for by, value in lookups(locator)]
    return "driver" + style.shadow_root.join(finds)
