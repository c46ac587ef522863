"""Capturing and healing under Selenium. Both stay in the frame that the test is in."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from selenium.common import NoSuchElementException, TimeoutException, WebDriverException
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
from surefoot.healing.results import Asked, Heal, Replacement
from surefoot.model.facts import Capture
from surefoot.model.fingerprint import placed_name
from surefoot.model.locator import Locator, XPath
from surefoot.model.settings import Settings
from surefoot.pytest_plugin.healing import Failed, find
from surefoot.pytest_plugin.watching import Watch
from surefoot.resolving.outcomes import Located
from surefoot.source.claims import may_leave_its_scope
from surefoot.source.conversion import STRATEGIES


def capture(element: WebElement, settings: Settings) -> Chain | None:
    """None if the element has gone already, which is no reason to fail a test."""
    try:
        _, facts = script.describe(SeleniumFrame(element.parent).evaluate, [element, page_settings(settings)])
    except (BrowserError, msgspec.DecodeError):
        return None
    return build_chain(Capture(facts, ()), settings)


def heal(
    watch: Watch, parent: Any, asked: Asked, chain: Chain, *, is_acted_on: bool, is_in_a_wait: bool
) -> tuple[WebElement, Heal]:
    errors = (NoSuchElementException, *[TimeoutException] * is_in_a_wait)
    failed = Failed(asked, _code(asked.by, asked.selector), errors, is_acted_on, is_in_a_wait)
    with _without_implicit_wait(driver_of(parent)):
        return find(watch, failed, chain, _Elements(parent, asked, watch.settings))


class _Elements:
    def __init__(self, parent: Any, asked: Asked, settings: Settings) -> None:
        self._parent, self._asked, self._settings = parent, asked, settings
        self._driver = driver_of(parent)

    def top(self) -> SeleniumFrame:
        return SeleniumFrame(self._driver)

    def works_now(self) -> bool:
        return bool(self._parent.find_elements(self._asked.by, self._asked.selector))

    def element(self, located: Located) -> Any:
        element = self.top().element(located.ref)
        if _looks_inside(self._asked) and not self._driver.execute_script(
            "return arguments[0].contains(arguments[1])", self._parent, element
        ):
            name = placed_name(located.description)
            raise ElementNotFound(f"The {name} is not inside the element that the test searched.")
        return element

    def ways_to(self, element: WebElement) -> list[Locator]:
        fresh = capture(element, self._settings)
        locators = [each.locator for each in fresh.locators if each.locator_type] if fresh else []
        ways = [Locator(each.target, each.scope) for each in locators]
        # A parent already says which row is meant, and the same code may serve other rows.
        return [*(Locator(each.target) for each in locators if self._asked.has_parent), *ways]

    def replacement(self, way: Locator, element: WebElement) -> Replacement | None:
        with suppress(NotExpressible, WebDriverException):
            by, value = lookup([*way.scope, way.target])
            if by == "xpath" and isinstance(self._parent, WebElement) and value.startswith("//"):
                value = f".{value}"
                way = Locator(XPath(value))
            if self._parent.find_elements(STRATEGIES[by], value) == [element]:
                return Replacement(way, _code(STRATEGIES[by], value))
        return None


def driver_of(parent: Any) -> WebDriver:
    if isinstance(parent, WebDriver):
        return parent
    driver: WebDriver = parent.session if isinstance(parent, ShadowRoot) else parent.parent
    return driver


def _looks_inside(asked: Asked) -> bool:
    may_leave = asked.selector.lstrip("( ").startswith("/") or may_leave_its_scope(asked.selector)
    return asked.has_parent and not (asked.by == "xpath" and may_leave)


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
