"""Numbers the browser's tabs as a flow does: in the order of opening, closed ones included."""

from selenium.webdriver.remote.webdriver import WebDriver

from surefoot.flows.replaying.activity import watch_new_pages
from surefoot.flows.replaying.attempt import NotYet, StepFailed


class Tabs:
    def __init__(self, driver: WebDriver) -> None:
        self._driver = driver
        self._current = driver.current_window_handle
        self._handles = {0: self._current}
        self._seen = set(driver.window_handles)
        self._watched = {self._current}

    def enter(self, number: int) -> None:
        still_open = self._take_stock()
        if number not in self._handles:
            raise NotYet(f"Tab {number} did not open.")
        if self._handles[number] not in still_open:
            raise StepFailed(f"Tab {number} is closed.")
        if self._handles[number] != self._current:
            self._current = self._handles[number]
            self._driver.switch_to.window(self._current)
            self._watch()

    def open(self, number: int) -> None:
        self._driver.switch_to.window(self._take_stock()[0])
        self._handles[number] = self._current = self._new_tab()
        self._watch()

    def close(self, number: int) -> None:
        """One that has closed itself is as it should be."""
        still_open = self._take_stock()
        if number in self._handles and self._handles[number] not in still_open:
            return
        self.enter(number)
        if len(still_open) == 1:
            self._new_tab()  # The browser would end with its last tab.
            self._driver.switch_to.window(self._current)
        self._driver.close()

    def _watch(self) -> None:
        if self._current not in self._watched:
            self._watched.add(self._current)
            watch_new_pages(self._driver)

    def _new_tab(self) -> str:
        self._driver.switch_to.new_window("tab")
        self._seen.add(handle := self._driver.current_window_handle)
        return handle

    def _take_stock(self) -> list[str]:
        still_open = self._driver.window_handles
        for handle in still_open:
            if handle not in self._seen:
                self._seen.add(handle)
                self._handles[max(self._handles) + 1] = handle
        return still_open
