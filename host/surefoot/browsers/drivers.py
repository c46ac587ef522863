"""Picks the adapter for the page that the user gave, and imports only that library."""

from typing import Any

from surefoot.browsers.page import DriverFrame
from surefoot.errors import InputError


def driver_for(page: Any) -> DriverFrame:
    if hasattr(page, "execute_script"):
        from surefoot.browsers.via_selenium import SeleniumFrame

        return SeleniumFrame(page)
    if type(page).__module__.startswith("playwright.sync_api") and hasattr(page, "main_frame"):
        from surefoot.browsers.via_playwright import PlaywrightFrame

        return PlaywrightFrame(page.main_frame)
    given = f"{type(page).__module__}.{type(page).__name__}"
    raise InputError(f"The page must be a Selenium WebDriver or a Playwright sync Page, not {given}.")
