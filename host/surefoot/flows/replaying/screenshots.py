"""What is kept of an element before a step acts on it: a screenshot, and a fresh chain."""

from collections.abc import Callable
from contextlib import suppress

from selenium.common import WebDriverException

from surefoot.browsers.masking import masked
from surefoot.browsers.page import page_settings
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.chains.ranking import build_chain
from surefoot.errors import BrowserError
from surefoot.flows.flow import target_for
from surefoot.flows.replaying import in_page
from surefoot.flows.replaying.attempt import Attempt
from surefoot.flows.replaying.meaning import claiming
from surefoot.flows.replaying.targets import Hit
from surefoot.flows.steps import Target, is_check
from surefoot.model.locator import Locator

_REVEAL = '(element) => element.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"})'


def keep_evidence(attempt: Attempt, target: Target, hit: Hit) -> bool:
    """Says whether that took time, in which the page may have moved."""
    options = attempt.plan.options
    pins = bool(target.unpinned_words)
    recaptures = pins or (options.update and (hit.healed or not target.chain) and not hit.point)
    photographs = options.screenshots and (hit.healed or pins) and hit.field not in attempt.screenshots
    if recaptures:
        chain = build_chain(hit.frame.capture(hit.element, page_settings(attempt.settings)), attempt.settings)
        attempt.recaptured[hit.field] = target_for(chain, target.words, _claims_to_keep(attempt, target, hit))
    else:
        attempt.recaptured.pop(hit.field, None)
    if photographs:
        if not hit.point:
            attempt.run(_REVEAL, hit.element)
        attempt.run(in_page.OUTLINE, hit.element)
        with hit.frame.holders() as holders:
            list(holders)  # Climbs to the top page.
            take_screenshot(attempt, hit.field)
        attempt.run(in_page.UNPAINT)
    return recaptures or photographs


def _claims_to_keep(attempt: Attempt, target: Target, hit: Hit) -> tuple[Locator, ...]:
    """A chain only finds the element. What a check's own locators said of it must outlast the update."""
    if not is_check(attempt.step):
        return ()
    if target.chain:
        return target.locators
    return claiming(locator for locator, _ in attempt.uses.get(hit.field, []))  # Those that were tried.


def take_screenshot(attempt: Attempt, name: str) -> None:
    """From the top page. Where a secret could not be covered, there is no picture."""
    with suppress(BrowserError, WebDriverException):
        try:
            _mask(attempt)
            attempt.screenshots[name] = attempt.driver.get_screenshot_as_png()
        finally:
            _unmask(attempt)


def _mask(attempt: Attempt) -> None:
    secrets = attempt.plan.secrets

    def cover(texts: list[list[str]]) -> None:
        shown = [value or text for value, text in texts]
        telling = [
            secrets.are_in(each) or secrets.have_part(each[0]) or safe.count("•") > text.count("•")
            for each, text, safe in zip(
                texts, shown, masked(SeleniumFrame(attempt.driver), shown), strict=True
            )
        ]
        attempt.run(in_page.MASK, [index for index, tells in enumerate(telling) if tells])

    _in_every_frame(attempt, cover)


def _unmask(attempt: Attempt) -> None:
    _in_every_frame(attempt, lambda _: attempt.run(in_page.UNPAINT))


def _in_every_frame(attempt: Attempt, visit: Callable[[list[list[str]]], None]) -> None:
    texts, frames = attempt.run(in_page.SHOWN_TEXTS)
    visit(texts)
    for frame in frames:
        attempt.driver.switch_to.frame(frame)
        try:
            _in_every_frame(attempt, visit)
        finally:
            attempt.driver.switch_to.parent_frame()
