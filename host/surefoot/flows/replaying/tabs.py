"""Numbers the browser's tabs as a flow does: in the order of opening, closed ones included."""

from surefoot.browsers.session import BrowserSession
from surefoot.flows.replaying.step_run import NotYet, StepFailed


class Tabs:
    def __init__(self, session: BrowserSession) -> None:
        self._session = session
        self._current = session.current_tab()
        self._handles = {0: self._current}
        self._seen = set(session.tabs())

    def is_in(self, number: int) -> bool:
        return self._handles.get(number) == self._current

    def enter(self, number: int) -> None:
        still_open = self._take_stock()
        if number not in self._handles:
            raise NotYet(f"Tab {number} did not open.")
        if self._handles[number] not in still_open:
            raise StepFailed(f"Tab {number} is closed.")
        if self._handles[number] != self._current:
            self._current = self._handles[number]
            self._session.switch_to_tab(self._current)

    def open(self, number: int) -> None:
        self._session.switch_to_tab(self._take_stock()[0])
        self._handles[number] = self._current = self._new_tab()

    def close(self, number: int) -> None:
        """One that has closed itself is as it should be."""
        still_open = self._take_stock()
        if number in self._handles and self._handles[number] not in still_open:
            return
        self.enter(number)
        if len(still_open) == 1:
            self._new_tab()  # The browser would end with its last tab.
            self._session.switch_to_tab(self._current)
        self._session.close_tab()

    def _new_tab(self) -> str:
        self._seen.add(handle := self._session.open_tab())
        return handle

    def _take_stock(self) -> list[str]:
        still_open = self._session.tabs()
        for handle in still_open:
            if handle not in self._seen:
                self._seen.add(handle)
                self._handles[max(self._handles) + 1] = handle
        return still_open
