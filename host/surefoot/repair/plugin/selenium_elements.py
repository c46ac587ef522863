"""Capturing and healing under Selenium. Both stay in the frame that the test is in."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from selenium.common import WebDriverException
from selenium.webdriver.remote.shadowroot import ShadowRoot
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from surefoot.browsers import script
from surefoot.browsers.page import page_settings
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.chains.chain import Chain
from surefoot.chains.ranking import build_chain
from surefoot.dialects import literals
from surefoot.dialects.selenium import lookup
from surefoot.errors import BrowserError, ElementNotFound, NotExpressible
from surefoot.model.facts import Capture
from surefoot.model.fingerprint import placed_name
from surefoot.model.locator import Locator, XPath
from surefoot.model.tuning import Tuning
from surefoot.repair.lookups import STRATEGIES
from surefoot.repair.plugin.events import Asked, Heal, Replacement
from surefoot.repair.plugin.watching import CAME_LATE, Watch


def capture(element: WebElement, tuning: Tuning) -> Chain | None:
    """None if the element has gone already, which is no reason to fail a test."""
    try:
        _, facts = script.describe(SeleniumFrame(element.parent).evaluate, [element, page_settings(tuning)])
    except (BrowserError, msgspec.DecodeError):
        return None
    return build_chain(Capture(facts, ()), tuning)


def heal(watch: Watch, parent: Any, asked: Asked, chain: Chain) -> tuple[WebElement, Heal]:
    driver = _driver_of(parent)
    frame = SeleniumFrame(driver)
    located = watch.resolve(frame, chain)
    element: WebElement = frame.element(located.ref)
    name = placed_name(located.description)
    with _without_implicit_wait(driver):
        if parent.find_elements(asked.by, asked.selector):
            raise ElementNotFound(CAME_LATE)
        if _looks_inside(asked) and not driver.execute_script(
            "return arguments[0].contains(arguments[1])", parent, element
        ):
            raise ElementNotFound(f"The {name} is not inside the element that the test searched.")
        fresh = capture(element, watch.tuning)
        replacements = tuple(dict.fromkeys(_replacements(parent, element, fresh))) if fresh else ()
    old = _code(asked.by, asked.selector)
    return element, Heal(watch.placed(asked), old, replacements, name, located.confidence, located.reason)


def _driver_of(parent: Any) -> WebDriver:
    if isinstance(parent, WebDriver):
        return parent
    driver: WebDriver = parent.session if isinstance(parent, ShadowRoot) else parent.parent
    return driver


def _looks_inside(asked: Asked) -> bool:
    """XPath can climb out of the element that it starts from."""
    path = asked.selector.lstrip("( ")
    may_leave = path.startswith("/") or any(
        step in path for step in ("..", "ancestor", "parent::", "following", "preceding")
    )
    return asked.has_parent and not (asked.by == "xpath" and may_leave)


def _replacements(parent: Any, element: WebElement, fresh: Chain) -> Iterator[Replacement]:
    locators = [each.locator for each in fresh.locators if each.locator_type]
    ways = [Locator(each.target, each.scope) for each in locators]
    if not isinstance(parent, WebDriver):
        # The parent already says which row is meant, and the same code may serve other rows.
        ways = [*(Locator(each.target) for each in locators), *ways]
    for way in ways:
        with suppress(NotExpressible, WebDriverException):
            by, value = lookup([*way.scope, way.target])
            if by == "xpath" and isinstance(parent, WebElement) and value.startswith("//"):
                value = f".{value}"
                way = Locator(XPath(value))
            if parent.find_elements(STRATEGIES[by], value) == [element]:
                yield Replacement(way, _code(STRATEGIES[by], value))


def _code(by: str, value: str) -> str:
    return f"By.{by.upper().replace(' ', '_')}, {literals.python(value)}"


@contextmanager
def _without_implicit_wait(driver: WebDriver) -> Iterator[None]:
    try:
        seconds = driver.timeouts.implicit_wait
        driver.implicitly_wait(0)
        try:
            yield
        finally:
            driver.implicitly_wait(seconds)
    except WebDriverException as error:
        raise BrowserError(f"The page could not be read: {error.msg}") from error
