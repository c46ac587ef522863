"""Starts Chrome or Chromium under Selenium, here or at a WebDriver endpoint."""

import os
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import unquote, urlsplit
from urllib.request import ProxyHandler, build_opener

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.options import BaseOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.common.utils import is_connectable
from urllib3.exceptions import HTTPError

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
# Chromium draws its address bar's suggestions in advance, even with no window: nearly half of a start's work.
UNSEEN_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup"

BROWSER_FAULTS = (BrowserError, WebDriverException, HTTPError, ConnectionError)

# A grid may queue a new session for minutes.
_REMOTE_REPLY_SECONDS = 330
_SHUTDOWN_SECONDS = 10
_LOOPBACK = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|::1")

LocalBrowser = webdriver.Chrome


class _DirectService(webdriver.ChromeService):
    """Selenium would send these requests for the driver on this machine to the proxy in `http_proxy`."""

    def is_connectable(self) -> bool:
        return is_connectable(self.port)

    def send_remote_shutdown_command(self) -> None:
        with suppress(OSError, subprocess.TimeoutExpired):
            build_opener(ProxyHandler({})).open(
                f"{self.service_url}/shutdown", timeout=_SHUTDOWN_SECONDS
            ).close()
            self.process.wait(_SHUTDOWN_SECONDS)


class _Remote(webdriver.Remote):
    host: str | None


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
    # For Selenium's requests to the driver, not for the browser's. ChromeOptions' own method warns.
    BaseOptions.ignore_local_proxy_environment_variables(options)
    service = _DirectService(str(find_driver(browser)))
    try:
        return webdriver.Chrome(options, service)
    except KeyboardInterrupt:
        service.stop()
        raise
    except (WebDriverException, HTTPError, OSError) as error:
        raise BrowserError(
            f"{browser} did not start: {first_line(error)}\n"
            "Close any other browser that uses the same profile, or run `surefoot doctor`."
        ) from error


def start_remote_browser(
    url: str, *, headless: bool = True, options: webdriver.ChromeOptions | None = None
) -> webdriver.Remote:
    """Chrome on a Selenium Grid or another WebDriver endpoint. Credentials in `url` are never shown."""
    try:
        from selenium.webdriver.remote.client_config import ClientConfig
    except ImportError:
        raise BrowserError("A remote browser needs Selenium 4.26: pip install --upgrade selenium") from None
    try:
        parts = urlsplit(url)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_usable = False
    if not is_usable or "@" in parts.path + parts.query + parts.fragment:
        raise InputError(
            "The remote address must look like http://host:4444, with any password in it percent-encoded."
        )
    address = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl().rstrip("/")
    route = ProxyType.DIRECT if is_loopback(parts.hostname) else ProxyType.SYSTEM
    config = ClientConfig(
        address,
        proxy=Proxy({"proxyType": route}),
        username=unquote(parts.username or ""),
        password=unquote(parts.password or ""),
        timeout=_REMOTE_REPLY_SECONDS,
    )
    options = options or webdriver.ChromeOptions()
    for flag in _flags(headless):
        options.add_argument(flag)
    try:
        driver = _Remote(address, options=options, client_config=config)
    except (WebDriverException, HTTPError, OSError, KeyError, TypeError) as error:
        reason = first_line(error) if isinstance(error, WebDriverException) else "no WebDriver answers there"
        raise BrowserError(
            f"{address} did not start a browser: {reason}. Check the address, and that it offers Chrome."
        ) from None
    driver.host = parts.hostname
    return driver


@contextmanager
def quitting(driver: webdriver.Remote) -> Iterator[None]:
    """Leaves no browser behind, even if its driver is busy or dead."""
    try:
        yield
    except KeyboardInterrupt:
        end_process(process_of(driver))
        raise
    finally:
        if isinstance(driver, webdriver.Chrome) and driver.service.process.poll() is not None:
            end_process(process_of(driver))
        with suppress(*BROWSER_FAULTS):
            driver.quit()


def process_of(driver: webdriver.Remote) -> int | None:
    """The browser's, if we started it on this machine."""
    return driver.caps.get("goog:processID") if isinstance(driver, webdriver.Chrome) else None


def is_loopback(host: str | None) -> bool:
    return bool(_LOOPBACK.fullmatch(host or ""))


def is_on_this_machine(driver: webdriver.Remote) -> bool:
    return not isinstance(driver, _Remote) or is_loopback(driver.host)


def end_process(process: int | None) -> None:
    """A driver that waits for a page takes no order to quit until its browser is gone."""
    if process:
        with suppress(OSError):
            os.kill(process, signal.SIGTERM)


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
        flags += ["--headless=new", f"--disable-features={UNSEEN_FEATURES}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium refuses to start as root with its sandbox on.
    try:
        # Last, because the last of two equal flags wins.
        return flags + shlex.split(os.environ.get("SUREFOOT_BROWSER_ARGS", ""))
    except ValueError as error:
        raise InputError(f"SUREFOOT_BROWSER_ARGS cannot be read ({error}). Quote it as in a shell.") from None
