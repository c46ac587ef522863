"""The errors for a locator that a dialect cannot write."""

from surefoot.errors import NotExpressible
from surefoot.model.locator import Evidence, Locator, Point, Query, ScreenText

_ONLY_AT_RUN_TIME = {
    Evidence: "Matching by fingerprint",
    ScreenText: "Reading text from a screenshot",
    Point: "A position on the screen",
}


def cannot_write(dialect: str, query: Query) -> NotExpressible:
    if type(query) in _ONLY_AT_RUN_TIME:
        return NotExpressible(f"{_ONLY_AT_RUN_TIME[type(query)]} has no code; surefoot.resolve uses it.")
    return NotExpressible(
        f"{dialect} has no way to match by these roles or words. "
        "Use another locator of the chain, or Playwright."
    )


def require_plain_document(dialect: str, locator: Locator) -> None:
    if locator.frames or locator.hosts:
        barrier = "a frame" if locator.frames else "a shadow root"
        raise NotExpressible(f"{dialect} cannot enter {barrier}. Use a Playwright or Selenium dialect.")
