"""Gets a browser onto a machine that has none."""

import os
import shutil
import subprocess
from collections.abc import Callable

from surefoot.browsers.finding import ask_selenium_manager, find_browser, find_driver
from surefoot.errors import BrowserError


def provide_browser(say: Callable[[str], None]) -> None:
    """Uses the browser that is there, else Debian's, else Selenium Manager's, else names the command."""
    if not _has_browser() and can_use_apt():
        say("No browser was found. Installing chromium and chromium-driver with apt.")
        apt_install("chromium", "chromium-driver")
    if not _has_browser():
        say("No browser was found. Asking Selenium Manager to download Chrome for Testing.")
        ask_selenium_manager("--force-browser-download")
    browser = find_browser()
    try:
        find_driver(browser, download=False)
    except BrowserError:
        if browser.name == "chromium" and can_use_apt():
            say("No chromedriver fits the browser. Installing chromium-driver with apt.")
            apt_install("chromium-driver")
        else:
            say("No chromedriver fits the browser. Asking Selenium Manager to download one.")
        find_driver(browser)


def can_use_apt() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get") is not None


def apt_install(*packages: str) -> None:
    """apt prints its own errors; the caller looks for the programs afterwards."""
    unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    for arguments in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
        subprocess.run(["apt-get", "-qq", *arguments], env=unattended, stdout=subprocess.DEVNULL)


def _has_browser() -> bool:
    try:
        find_browser()
    except BrowserError:
        if os.environ.get("SUREFOOT_BROWSER"):
            raise  # The user chose one; installing another would not help.
        return False
    return True
