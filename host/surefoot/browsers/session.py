"""The browser as replay drives it: navigation, tabs, dialogs and input. It raises only `BrowserError`."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium.common import (
    NoAlertPresentException,
    NoSuchWindowException,
    UnexpectedAlertPresentException,
    WebDriverException,
)
from selenium.webdriver import ChromeOptions
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.webdriver import WebDriver

from surefoot.browsers import script
from surefoot.browsers.input import Keyboard, Mouse
from surefoot.browsers.launch import process_of, quitting, start_browser, start_remote_browser
from surefoot.browsers.open_url import go_to
from surefoot.browsers.page import DriverFrame
from surefoot.browsers.storage import BrowserStorage, storage_of
from surefoot.browsers.via_selenium import SeleniumFrame, Whereabouts, commanding, send_to_devtools

Size = tuple[int, int]

_HISTORY_MOVES = {"back": Command.GO_BACK, "forward": Command.GO_FORWARD, "reload": Command.REFRESH}
# A password that a test types must not bring up the browser's own dialogs.
_PREFERENCES = {
    "credentials_enable_service": False,
    "profile.password_manager_leak_detection": False,
    # Nor must a second download.
    "profile.default_content_setting_values.automatic_downloads": 1,
    "download.prompt_for_download": False,
}


class BrowserSession:
    """It is in one tab and one frame at a time."""

    def __init__(self, driver: WebDriver) -> None:
        self._driver = driver
        self._watched_tabs: set[str] = set()
        self._viewport: Size | None = None
        self._viewports: dict[str, Size | None] = {}
        self.frame: DriverFrame = SeleniumFrame(driver, whereabouts=Whereabouts())
        """Whichever frame it is in."""
        self.mouse, self.keyboard = Mouse(driver, self.top), Keyboard(driver)
        self._tab = self.current_tab()
        self._prepare(self._tab)

    def top(self) -> DriverFrame:
        return self.frame.top()

    def storage(self) -> AbstractContextManager[BrowserStorage]:
        return storage_of(self._driver)

    @commanding()
    def set_viewport(self, size: Size | None) -> bool:
        """For this tab and every tab that is entered later. None is the window's own. False if refused."""
        self._viewport = size
        return self._fit_viewport()

    @commanding()
    def url(self) -> str:
        return self._driver.current_url

    @commanding()
    def go_to(self, url: str) -> None:
        go_to(self._driver, url)

    @commanding()
    def go_through_history(self, move: str) -> None:
        self._driver.execute(_HISTORY_MOVES[move])

    @commanding()
    def tabs(self) -> list[str]:
        return self._driver.window_handles

    @commanding()
    def current_tab(self) -> str:
        return self._driver.current_window_handle

    @commanding()
    def switch_to_tab(self, tab: str) -> None:
        self._driver.switch_to.window(tab)
        self._prepare(tab)

    @commanding()
    def open_tab(self) -> str:
        """It becomes the current one."""
        self._driver.switch_to.new_window("tab")
        self._prepare(tab := self.current_tab())
        return tab

    @commanding()
    def close_tab(self) -> None:
        self._driver.close()

    @commanding()
    def dialog_text(self) -> str | None:
        """None if no alert, confirm or prompt is open."""
        try:
            return str(self._driver.switch_to.alert.text)
        except (NoAlertPresentException, NoSuchWindowException):
            return None

    @commanding()
    def answer_dialog(self, *, accept: bool, text: str | None = None) -> None:
        dialog = self._driver.switch_to.alert
        if text is not None:
            dialog.send_keys(text)
        if accept:
            dialog.accept()
        else:
            dialog.dismiss()
        # The dialog may have opened while a key was down.
        with suppress(WebDriverException):
            self._driver.execute(Command.W3C_CLEAR_ACTIONS)

    @commanding()
    def click_option(self, ref: int) -> None:
        """The mouse cannot reach it: the list of a <select> is outside the page."""
        self.frame.element(ref).click()

    @commanding()
    def add_files(self, ref: int, files: Iterable[Path]) -> None:
        field, paths = self.frame.element(ref), "\n".join(map(str, files))
        try:
            field.send_keys(paths)  # To a remote browser, Selenium first sends the files.
        except WebDriverException as error:
            if "unknown command" not in str(error):
                raise
            # An endpoint that takes no files may share our disk.
            with self._driver.file_detector_context(UselessFileDetector):
                field.send_keys(paths)

    @commanding()
    def _prepare(self, tab: str) -> None:
        """Sizes the tab, and follows its requests and timers from before each new page's own scripts."""
        self._tab = tab
        with suppress(UnexpectedAlertPresentException):  # The tab greets with a dialog.
            self._fit_viewport()
            if tab not in self._watched_tabs:
                # Where this is refused, the watching starts at the first look.
                source = script.standalone("activity.js", "watchActivity")
                send_to_devtools(self._driver, "Page.addScriptToEvaluateOnNewDocument", source=source)
                self._watched_tabs.add(tab)

    def _fit_viewport(self) -> bool:
        if self._viewports.get(self._tab) == self._viewport:
            return True
        if self._viewport:
            width, height = self._viewport
            metrics = {"width": width, "height": height, "deviceScaleFactor": 0, "mobile": False}
            is_taken = send_to_devtools(self._driver, "Emulation.setDeviceMetricsOverride", **metrics)
        else:
            is_taken = send_to_devtools(self._driver, "Emulation.clearDeviceMetricsOverride")
        if is_taken:
            self._viewports[self._tab] = self._viewport
        return is_taken


@contextmanager
def new_session(
    *, headless: bool, remote: str, load_seconds: float, processes: set[int]
) -> Iterator[BrowserSession]:
    """A fresh browser, here or at the `remote` endpoint. While it runs here, its id is in `processes`."""
    options = ChromeOptions()
    options.unhandled_prompt_behavior = "ignore"  # A dialog waits for the step that answers it.
    options.timeouts = {"pageLoad": round(load_seconds * 1000)}
    with TemporaryDirectory(prefix="surefoot-downloads-", ignore_cleanup_errors=True) as downloads:
        # A remote browser has a disk of its own.
        folder = {} if remote else {"download.default_directory": downloads}
        options.add_experimental_option("prefs", _PREFERENCES | folder)
        if remote:
            driver: WebDriver = start_remote_browser(remote, headless=headless, options=options)
        else:
            driver = start_browser(headless=headless, options=options)
        own = {process} if (process := process_of(driver)) else set()
        processes |= own
        try:
            with quitting(driver):
                yield BrowserSession(driver)
        finally:
            processes -= own
