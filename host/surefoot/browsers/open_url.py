"""Opens one page in a browser of our own, for commands that take an address."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from selenium.common import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver

from surefoot.browsers import script
from surefoot.browsers.launch import BROWSER_FAULTS, first_line, quitting, start_browser
from surefoot.browsers.locating import find_matches
from surefoot.browsers.storage import storage_of
from surefoot.browsers.storage_state import StorageState
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.errors import BrowserError, InputError
from surefoot.model.locator import Locator

_POLL_SECONDS = 0.1
_SCHEMES = ("http:", "https:", "file:")

Seen = TypeVar("Seen")


@contextmanager
def visit(address: str, state: StorageState | None = None) -> Iterator[WebDriver]:
    """`address` is a URL or the path of an HTML file."""
    if not address.lstrip().lower().startswith(_SCHEMES):
        if not os.path.isfile(address):  # noqa: PTH113 - Path.is_file raises on a name that is too long.
            raise InputError(
                f"{address} is neither a file nor an address that begins with http:// or https://."
            )
        address = Path(address).resolve().as_uri()
    driver = start_browser()
    with quitting(driver):
        try:
            if state:
                with storage_of(driver) as storage:
                    storage.restore(state)
            go_to(driver, address)
            yield driver
        except BrowserError:
            raise
        except BROWSER_FAULTS as error:
            raise BrowserError(f"The browser no longer answers: {first_line(error)}") from error


def go_to(driver: WebDriver, url: str) -> None:
    try:
        driver.get(url)
        # For some failures Chrome shows its error page and the driver reports success.
        reason = driver.execute_script(f"return {script.standalone('errors.js', 'browserErrorCode')}")
    except WebDriverException as error:
        reason = first_line(error).removeprefix("unknown error: ")
    if reason is not None:
        raise BrowserError(f"{url} did not load: {reason or 'the browser shows an error page'}.")


def wait_for_matches(driver: WebDriver, locator: Locator, timeout: float) -> list[Any]:
    top = SeleniumFrame(driver).top
    frame, refs = wait_for(lambda: find_matches(top(), locator), lambda found: found[1], timeout)
    return frame.elements(refs)


def wait_for(look: Callable[[], Seen], will_do: Callable[[Seen], object], timeout: float) -> Seen:
    """The first look that will do, or else the last."""
    deadline = time.monotonic() + timeout
    while True:
        seen = look()
        if will_do(seen) or time.monotonic() >= deadline:
            return seen
        time.sleep(_POLL_SECONDS)
