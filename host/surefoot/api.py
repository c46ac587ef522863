"""The public functions. `page` is a Selenium WebDriver or a Playwright sync Page."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from msgspec import Struct

from surefoot.browsers.drivers import driver_for
from surefoot.browsers.locating import find_matches
from surefoot.browsers.page import DriverFrame, page_settings
from surefoot.chains.chain import Chain, RankedLocator
from surefoot.chains.ranking import build_chain
from surefoot.errors import ElementNotFound, InputError
from surefoot.model.fingerprint import placed_name
from surefoot.model.locator import Strategy
from surefoot.resolving.engine import resolve_chain
from surefoot.resolving.ocr import read_from_screen
from surefoot.resolving.outcomes import Located, Refusal
from surefoot.settings import load_settings


class Found(Struct, frozen=True):
    element: Any
    healed: bool
    """The chain's best locator no longer finds it."""
    confidence: float
    """The chance that this is the recorded element."""
    reason: str
    strategy: Strategy
    point: tuple[float, float] | None
    """For text on a canvas or in an image: where to click, in CSS pixels of the top page's viewport."""


class Suggestion(Struct, frozen=True):
    """An element that may well be the recorded one, but that a person should look at first."""

    element: Any
    confidence: float
    reason: str


class Match(Struct, frozen=True):
    """An element that fits some words. Its score and the three parts of it are each from 0 to 1."""

    element: Any
    name: str
    """How a tester would call it: button "Add to cart" in "Phone"."""
    score: float
    semantic: float
    heuristic: float
    history: float
    is_close: bool
    """It and the best match are too close to call. Set on both."""
    notice: str
    """Says so if the fallback answered instead of the model."""
    accept: Callable[[], None]
    """Counts this match as right, which promotes it in later searches of the site."""
    is_sure: bool = False
    """It is so clearly the one that a flow would act on it. Only the best can be."""


def capture(page: Any, element: Any) -> Chain:
    """The ranked fallback chain for exactly this element. Selenium is left in the frame that it was in."""
    settings = load_settings()
    return build_chain(driver_for(page).capture(element, page_settings(settings)), settings)


def locate(page: Any, locator: RankedLocator) -> list[Any]:
    """One locator's plain matches, with no healing. Selenium is left in their frame."""
    if locator.strategy in ("evidence_scoring", "vision_ocr"):
        raise InputError(f'"{locator.label}" has no plain matches. Give its chain to surefoot.resolve.')
    frame, refs = find_matches(driver_for(page).top(), locator.locator)
    return frame.elements(refs)


def resolve(page: Any, chain: Chain, timeout: float = 5) -> Found:
    """The chain's element, or ElementNotFound. Selenium is left in the element's frame.

    It waits up to `timeout` seconds for the best locator before it takes a healed element; 0 is one look.
    """
    settings = load_settings()
    last_resort = partial(read_from_screen, settings=settings)
    outcome = resolve_chain(driver_for(page).top, chain, settings, timeout=timeout, last_resort=last_resort)
    if isinstance(outcome, Refusal):
        suggestions = [
            Suggestion(_element(each), each.confidence, each.reason) for each in outcome.suggestions
        ]
        raise ElementNotFound(outcome.reason, suggestions=suggestions)
    strategy = outcome.winner.strategy
    return Found(
        _element(outcome), outcome.healed, outcome.confidence, outcome.reason, strategy, outcome.point
    )


def _element(located: Located) -> Any:
    return cast(DriverFrame, located.frame).element(located.ref)


def find(page: Any, words: str) -> list[Match]:
    """The elements that fit the words, best first, or []. Selenium searches the frame that it is in."""
    from surefoot.search.finding import CLOSE, accept, search  # Late: NumPy is slow to import.

    frame = driver_for(page)
    answer = search(frame, words, load_settings())
    if answer.notice:
        logging.getLogger("surefoot").warning(answer.notice)
    return [
        Match(
            element,
            placed_name(hit.description),
            hit.score,
            hit.semantic,
            hit.heuristic,
            hit.history,
            is_close=answer.is_close and answer.hits[0].score - hit.score < CLOSE,
            notice=answer.notice,
            accept=partial(accept, hit),
            is_sure=answer.is_sure and hit is answer.hits[0],
        )
        for hit, element in zip(answer.hits, frame.elements([hit.ref for hit in answer.hits]), strict=True)
    ]
