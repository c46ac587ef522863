"""The public functions. `page` is a Selenium WebDriver or a Playwright sync Page."""

from typing import Any

from surefoot.browsers.drivers import driver_for
from surefoot.browsers.locating import find_matches
from surefoot.browsers.page import page_settings
from surefoot.chains.chain import Chain, RankedLocator
from surefoot.chains.ranking import build_chain
from surefoot.errors import InputError
from surefoot.settings import load_settings


def capture(page: Any, element: Any) -> Chain:
    """The ranked fallback chain for exactly this element. Selenium is left in the frame that it was in."""
    tuning = load_settings()
    return build_chain(driver_for(page).capture(element, page_settings(tuning)), tuning)


def locate(page: Any, locator: RankedLocator) -> list[Any]:
    """One locator's plain matches, with no healing. Selenium is left in their frame."""
    if locator.strategy in ("evidence_scoring", "vision_ocr"):
        raise InputError(f'"{locator.label}" has no plain matches. Give its chain to surefoot.resolve.')
    frame, refs = find_matches(driver_for(page).top(), locator.locator)
    return [frame.element(ref) for ref in refs]
