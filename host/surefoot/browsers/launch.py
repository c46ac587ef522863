"""Starts Chrome or Chromium under Selenium."""

import os
import shlex
import sys

from selenium import webdriver
from selenium.common.exceptions import WebDriverException

from surefoot.browsers.finding import find_browser, find_driver
from surefoot.errors import BrowserError, InputError

# The browser should load the user's pages and call nobody else.
_QUIET_FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--disable-search-engine-choice-screen",
)


def start_browser(
    *, headless: bool = True, options: webdriver.ChromeOptions | None = None
) -> webdriver.Chrome:
    """A running browser, which the caller quits. Our flags are added to `options`, if given."""
    if not headless and not has_display():
        raise BrowserError("There is no display to show a browser on. Run it headless, or under `xvfb-run`.")
    browser = find_browser()
    options = options or webdriver.ChromeOptions()
    options.binary_location = str(browser)
    for flag in _flags(headless):
        options.add_argument(flag)
    service = webdriver.ChromeService(str(find_driver(browser)))
    try:
        return webdriver.Chrome(options, service)
    except (WebDriverException, OSError) as error:
        raise BrowserError(
            f"{browser} did not start: {first_line(error)}\n"
            "Close any other browser that uses the same profile, or run `surefoot doctor`."
        ) from error


def has_display() -> bool:
    if sys.platform in ("darwin", "win32"):
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def first_line(error: Exception) -> str:
    """The driver's message without its stack trace and its link to Selenium's documentation."""
    message = error.msg if isinstance(error, WebDriverException) else str(error)
    return (message or type(error).__name__).partition("\n")[0].partition("; For documentation")[0]


def _flags(headless: bool) -> list[str]:
    flags = [*_QUIET_FLAGS, "--window-size=1280,900"]
    if headless:
        flags.append("--headless=new")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium refuses to start as root with its sandbox on.
    try:
        # Last, because the last of two equal flags wins.
        return flags + shlex.split(os.environ.get("SUREFOOT_BROWSER_ARGS", ""))
    except ValueError as error:
        raise InputError(f"SUREFOOT_BROWSER_ARGS cannot be read ({error}). Quote it as in a shell.") from None
