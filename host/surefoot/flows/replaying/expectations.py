"""Assertions. The element may be healed; what is expected of it never is."""

import re
from collections.abc import Callable
from typing import cast
from urllib.parse import unquote, urlsplit

from surefoot.browsers.locating import find_matches, matches_in
from surefoot.browsers.masking import masked
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.chains.chain import Chain
from surefoot.characters import shortened
from surefoot.dialects.wording import in_words
from surefoot.flows import steps
from surefoot.flows.flow import QUERY
from surefoot.flows.replaying import in_page
from surefoot.flows.replaying.actionability import Control, control_of, not_usable
from surefoot.flows.replaying.attempt import Attempt, NotYet
from surefoot.flows.replaying.fields import folded
from surefoot.flows.replaying.next_screen import wait_for_quiet
from surefoot.flows.replaying.screenshots import keep_evidence
from surefoot.flows.replaying.targets import Hit, find, visible
from surefoot.flows.steps import Target
from surefoot.model.fingerprint import Description, Fingerprint, placed_name
from surefoot.model.locator import Css, Locator, Markup, Path, TestId, XPath
from surefoot.model.settings import Settings
from surefoot.resolving.engine import resolve_chain
from surefoot.resolving.outcomes import Refusal
from surefoot.scoring.selectors import analyse_selector

_VALUED = Control("input, textarea, select, output, progress, meter, button", "a field")
_LONGEST_SHOWN = 300
_LIKELY_STILL_THERE = 0.5


def expect_visible(attempt: Attempt, step: steps.ExpectVisible) -> None:
    def look() -> None:
        hit = find(attempt, step.target, pictures=True)
        if not visible(hit.frame, [hit.ref]):
            raise not_usable("is hidden")
        keep_evidence(attempt, step.target, hit)

    attempt.until(look)


def expect_text(attempt: Attempt, step: steps.ExpectText) -> None:
    expected = folded(attempt.plan.text(step.text))

    def compare(hit: Hit) -> None:
        if expected and not visible(hit.frame, [hit.ref]):
            raise not_usable("is hidden")
        if (text := folded(attempt.run(in_page.TEXT, hit.element))) != expected:
            raise _differs(attempt, "the text", expected, text)

    _expect(attempt, step.target, compare, hidden=not expected)


def expect_value(attempt: Attempt, step: steps.ExpectValue) -> None:
    expected = attempt.plan.text(step.value)

    def compare(hit: Hit) -> None:
        value, kind = attempt.run(in_page.VALUE, control_of(attempt, hit, _VALUED))
        if value == expected:
            return
        if kind == "password" or attempt.plan.secrets.are_in(expected):
            raise NotYet("The field holds another value. It is secret, and so not shown.")
        raise _differs(attempt, "the value", expected, value)

    _expect(attempt, step.target, compare, hidden=True)


def expect_url(attempt: Attempt, step: steps.ExpectUrl) -> None:
    expected = attempt.plan.url(step.url)

    def look() -> None:
        url = attempt.driver.current_url
        now, wanted = (re.sub(QUERY, "", each) if step.ignore_query else each for each in (url, expected))
        if _comparable(now) != _comparable(wanted):
            raise _differs(attempt, "the address", expected, url)

    attempt.until(look)


def expect_absent(attempt: Attempt, step: steps.ExpectAbsent) -> None:
    """It must stay away for the whole patience, since a page may still be drawing itself."""

    def look() -> None:
        attempt.top()
        chain = step.target.chain
        if obstacle := (
            attempt.loading()
            or (_recorded_one(attempt, chain) if chain else _any_match(attempt, step.target.locators))
            or attempt.loading()  # Now in the element's frame.
        ):
            attempt.lose_calm()
            raise NotYet(obstacle)
        if not attempt.has_waited():
            raise NotYet("It may yet appear.")
        wait_for_quiet(attempt)

    attempt.until(look)


def _expect(attempt: Attempt, target: Target, compare: Callable[[Hit], None], *, hidden: bool) -> None:
    def look() -> None:
        hit = find(attempt, target, hidden=hidden)
        compare(hit)
        # In a list, ids move from row to row, and the row itself vouches for the element.
        if target.chain and not target.chain.fingerprint.element.in_row:
            for locator, namesake in _namesakes(attempt, target.chain, hit):
                try:
                    compare(namesake)
                except NotYet as fault:
                    raise NotYet(f"{fault} That is in {in_words(locator)}, as recorded.") from None
        keep_evidence(attempt, target, hit)

    attempt.until(look)


def _namesakes(attempt: Attempt, chain: Chain, hit: Hit) -> list[tuple[Locator, Hit]]:
    """Other elements with the recorded id. The expected words elsewhere must not outvote them."""
    found = []
    for locator in (each.locator for each in chain.locators):
        query = locator.target
        if isinstance(query, TestId) or (isinstance(query, Markup) and query.id):
            refs = visible(hit.frame, matches_in(hit.frame, locator))
            element = hit.frame.element(refs[0]) if len(refs) == 1 else None
            if element and not attempt.run(in_page.ARE_RELATED, [element, hit.element]):
                found.append((locator, hit._replace(ref=refs[0], element=element)))
    return found


def _recorded_one(attempt: Attempt, chain: Chain) -> str:
    outcome = resolve_chain(attempt.top, chain, attempt.settings, timeout=0)
    if isinstance(outcome, Refusal):
        return _doubt_of_absence(chain.fingerprint, outcome)
    if visible(cast(SeleniumFrame, outcome.frame), [outcome.ref]):
        return f"The {placed_name(outcome.description)} is still visible."
    return ""


def _doubt_of_absence(recorded: Fingerprint, refusal: Refusal) -> str:
    """A refusal does not say that the element is gone."""

    def may_be_it(element: Description) -> bool:
        return element.visible and not _is_another_row(recorded, element)

    if (reworded := refusal.reworded) and may_be_it(reworded):
        return f"It may still be there, with other words: the {placed_name(reworded)} stands in its place."
    suspects = [each.description for each in refusal.suggestions if may_be_it(each.description)]
    likely = [each for each in refusal.nearest if may_be_it(each.description)]
    if sum(each.probability for each in likely) >= _LIKELY_STILL_THERE:
        suspects.append(likely[0].description)
    return f"It may still be there: the {placed_name(suspects[0])} is much like it." if suspects else ""


def _is_another_row(recorded: Fingerprint, element: Description) -> bool:
    """Whether it is a twin that was already there beside the recorded element, or a part of that row."""

    def words(each: Description) -> set[str]:
        return set(" ".join([each.text or each.name, *(each.items[0] if each.items else ())]).split())

    twins = map(words, recorded.look_alikes)
    return words(element) != words(recorded.element) and words(element) in twins


def _any_match(attempt: Attempt, locators: tuple[Locator, ...]) -> str:
    first, *others = locators
    # Whatever moves into the element's place matches an alternative that only counts.
    for locator in (first, *(each for each in others if not _is_positional(each, attempt.settings))):
        if visible(*find_matches(attempt.top(), locator)):
            return f"{in_words(locator)} still matches a visible element."
    return ""


def _is_positional(locator: Locator, settings: Settings) -> bool:
    match locator.target:
        case Css(selector=text) | XPath(expression=text):
            return bool(analyse_selector(text, settings).positional)
        case query:
            return isinstance(query, Path) or query.nth is not None


def _comparable(url: str) -> tuple[object, ...]:
    parts = urlsplit(url)
    port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    return parts.scheme, parts.hostname, port, *map(unquote, (parts.path or "/", parts.query, parts.fragment))


def _differs(attempt: Attempt, what: str, expected: str, actual: str) -> NotYet:
    shown = attempt.plan.secrets.scrub(actual)
    if attempt.is_last_look:  # Only its message is kept.
        (shown,) = masked(SeleniumFrame(attempt.driver), [shown])
    shown = shortened(shown, _LONGEST_SHOWN)
    return NotYet(f'Expected {what} "{expected}", but it is "{shown}".')
