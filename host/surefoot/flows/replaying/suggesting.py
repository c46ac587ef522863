"""What a refusal suggests, as a report shows it, and whether a step may act on it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from selenium.webdriver.remote.webelement import WebElement

from surefoot.browsers.page import page_settings
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.chains.ranking import build_chain
from surefoot.dialects.wording import in_words
from surefoot.errors import BrowserError, NotExpressible
from surefoot.flows import steps
from surefoot.flows.replaying.attempt import Attempt
from surefoot.flows.replaying.results import SuggestionResult
from surefoot.model.fingerprint import placed_name
from surefoot.resolving.outcomes import Located


def may_take_suggestion(attempt: Attempt) -> bool:
    is_allowed = attempt.plan.options.take_suggestions and not attempt.settings.suggest_only
    return is_allowed and attempt.is_last_look and not steps.is_check(attempt.step)


def described(
    attempt: Attempt, frame: SeleniumFrame, suggestions: Iterable[Located]
) -> Iterator[SuggestionResult]:
    for each in suggestions:
        with suppress(BrowserError):  # One that has just left the page must not cost the refusal its reason.
            yield suggestion_of(attempt, frame, frame.element(each.ref), each.reason, each.confidence)


def suggestion_of(
    attempt: Attempt, frame: SeleniumFrame, element: WebElement, reason: str, confidence: float | None = None
) -> SuggestionResult:
    chain = build_chain(frame.capture(element, page_settings(attempt.settings)), attempt.settings)
    try:
        code = chain.locators[0].code()
    except NotExpressible:
        code = in_words(chain.locators[0].locator)
    return SuggestionResult(placed_name(chain.fingerprint.element), code, reason, confidence)
