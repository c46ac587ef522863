"""The search context of a Selenium look-up: a driver, element or shadow root, in the present frame."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from selenium.common import WebDriverException
from selenium.webdriver.remote.shadowroot import ShadowRoot
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from surefoot.browsers import script
from surefoot.browsers.page_name import ADDRESS_AND_HEADING
from surefoot.browsers.via_selenium import SeleniumFrame, as_argument
from surefoot.dialects import selenium, xpath
from surefoot.dialects.conversion import STRATEGIES
from surefoot.errors import NotExpressible
from surefoot.model.facts import Capture
from surefoot.model.locator import Locator, XPath


class SeleniumContext:
    def __init__(self, parent: Any, by: str, selector: str) -> None:
        self._parent, self._by, self._selector = parent, by, selector

    @property
    def _driver(self) -> Any:
        if isinstance(self._parent, WebDriver):
            return self._parent
        return self._parent.session if isinstance(self._parent, ShadowRoot) else self._parent.parent

    def top(self) -> SeleniumFrame:
        return SeleniumFrame(self._driver)

    def capture(self, element: WebElement, settings: dict[str, object]) -> Capture:
        return Capture(script.describe(self.top().evaluate, [element, settings])[1])

    def page(self) -> tuple[str, str]:
        address, heading = self.top().evaluate(ADDRESS_AND_HEADING, None)
        return f"{self._driver.current_url}#{address}", heading  # The second is that of the present frame.

    def implicit_wait(self) -> float:
        return float(self._driver.timeouts.implicit_wait)

    @contextmanager
    def without_waiting(self) -> Iterator[float]:
        """Turns the implicit wait off, and gives its seconds."""
        seconds = self.implicit_wait()
        self._driver.implicitly_wait(0)
        try:
            yield seconds
        finally:
            self._driver.implicitly_wait(seconds)

    def finds_now(self) -> bool:
        return bool(self._matches(self._by, self._selector))

    def reaches(self, element: WebElement) -> bool:
        if self._parent is self._driver or (self._by == "xpath" and not xpath.stays_inside(self._selector)):
            return True
        is_inside = "([outer, inner]) => outer !== inner && outer.contains(inner)"
        return bool(self.top().evaluate(is_inside, [as_argument(self._parent), element]))

    def from_here(self, locators: Sequence[Locator]) -> list[Locator]:
        # A parent already says which row is meant, and the same code may serve other rows.
        unscoped = [Locator(each.target) for each in locators if self._parent is not self._driver]
        return [*unscoped, *(Locator(each.target, each.scope) for each in locators)]

    def unique(self, locator: Locator, element: WebElement) -> Locator | None:
        with suppress(NotExpressible, WebDriverException):
            by, value = selenium.lookup([*locator.scope, locator.target])
            if by == "xpath" and isinstance(self._parent, WebElement) and value.startswith("//"):
                locator = Locator(XPath(value := xpath.relative(value)))
            if self._matches(STRATEGIES[by], value) == [element]:
                return locator
        return None

    def _matches(self, by: str, value: str) -> list[WebElement]:
        """At once: the test has done its waiting."""
        with self.without_waiting():
            return list(self._parent.find_elements(by, value))
