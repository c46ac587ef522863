"""`surefoot open`: starts a browser with the extension loaded and the host registered."""

import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from surefoot import folders
from surefoot.cli.setup import report, say_where
from surefoot.cli.terminal import say
from surefoot.errors import BrowserError

if TYPE_CHECKING:
    from surefoot.browsers.launch import LocalBrowser

_LOAD_SECONDS = 60
_POLL_SECONDS = 0.5


def open_browser(
    url: Annotated[
        str | None, typer.Argument(metavar="URL", help="An address or HTML file; the demo shop if left out.")
    ] = None,
    headless: Annotated[bool, typer.Option("--headless", help="Show no window.")] = False,
) -> None:
    """Start a browser with the extension loaded. It has its own profile, with the host registered."""
    from surefoot.browsers.launch import has_display
    from surefoot.browsers.profile import remove_traces
    from surefoot.browsers.with_extension import start_with_extension
    from surefoot.demo import serve_shop
    from surefoot.installing import registration
    from surefoot.installing.prerequisites import provide_browser

    provide_browser(say)
    profile = folders.home() / "profile"
    registration.register(registration.places(profile))
    in_window = has_display() and not headless
    if not in_window and not headless:
        say("There is no display, so this is a check in a headless browser, which then closes.")
    with suppress(KeyboardInterrupt), ExitStack() as running:
        shop = None if url else running.enter_context(serve_shop())
        running.callback(remove_traces, profile)
        driver = running.enter_context(start_with_extension(profile, headless=not in_window))
        _load(driver, shop.before_url if shop else _as_url(url or ""), in_window=in_window)
        if not in_window and not headless:
            if shop:
                _print_an_example(driver)
            say("To click on elements, run this on a desktop. `surefoot inspect URL SELECTOR` needs none.")
            return
        if shop:
            say_where(shop)
        if in_window:
            say("Press Alt+Shift+L, or pick from the Surefoot button in the toolbar, then click an element.")
        say("Close the browser or press Ctrl-C to stop." if in_window else "Press Ctrl-C to stop.")
        _wait_until_closed(driver)


def _as_url(typed: str) -> str:
    """What was meant by a URL, a file's path or a bare host name."""
    if "://" in typed or typed.startswith("about:"):
        return typed
    with suppress(OSError):
        if Path(typed).is_file() or Path(typed).is_absolute():
            return Path(typed).absolute().as_uri()
    return f"http://{typed}"


def _load(driver: "LocalBrowser", url: str, *, in_window: bool) -> None:
    from surefoot.browsers.open_url import go_to
    from surefoot.installing.doctor import check_round_trip

    if not in_window:  # In a window, the popup tells of a host that does not answer.
        report([check_round_trip(driver)])
    driver.set_page_load_timeout(_LOAD_SECONDS)
    try:
        go_to(driver, url)
    except BrowserError as error:
        if not in_window:
            raise
        say(str(error))  # The person can start the site, or answer its dialog, and carry on.
    else:
        say(f"Opened {url}")


def _print_an_example(driver: "LocalBrowser") -> None:
    from surefoot.api import capture
    from surefoot.cli.locators import print_chain

    say("A click on the shop's first Add to cart button would show this chain.")
    print_chain(capture(driver, driver.find_element("css selector", ".add-to-cart")), "playwright-python")


def _wait_until_closed(driver: "LocalBrowser") -> None:
    from surefoot.browsers.launch import BROWSER_FAULTS

    with suppress(*BROWSER_FAULTS):
        while driver.window_handles:
            time.sleep(_POLL_SECONDS)
