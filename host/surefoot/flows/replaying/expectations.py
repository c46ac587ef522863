"""Performs the expect_ steps. The element may be healed; what is expected of it never is."""

import re
from collections.abc import Callable
from urllib.parse import unquote, urlsplit

from surefoot.browsers.locating import find_matches, matches_in
from surefoot.browsers.masking import masked
from surefoot.browsers.page import Frame, ask
from surefoot.chains.chain import Chain
from surefoot.characters import folded, shortened
from surefoot.dialects.wording import in_words
from surefoot.flows import steps
from surefoot.flows.flow import QUERY
from surefoot.flows.replaying.actionability import control_of, not_usable
from surefoot.flows.replaying.capturing import capture_before_acting
from surefoot.flows.replaying.step_run import NotYet, StepRun
from surefoot.flows.replaying.targets import FoundElement, find
from surefoot.flows.replaying.waiting import wait_for_quiet
from surefoot.flows.steps import Target
from surefoot.model.fingerprint import Description, Fingerprint, placed_name
from surefoot.model.locator import Css, Locator, Markup, Path, TestId, XPath
from surefoot.model.settings import Settings
from surefoot.resolving.engine import resolve_chain
from surefoot.resolving.outcomes import Refusal
from surefoot.scoring.selectors import analyse_selector

_LONGEST_SHOWN = 300
_LIKELY_STILL_THERE = 0.5


def expect_visible(run: StepRun, step: steps.ExpectVisible) -> None:
    def look() -> None:
        found = find(run, step.target, pictures=True)
        if not _visible(found.frame, [found.ref]):
            raise not_usable("is hidden")
        capture_before_acting(run, step.target, found)

    run.until(look)


def expect_text(run: StepRun, step: steps.ExpectText) -> None:
    expected = folded(run.plan.text(step.text))

    def compare(found: FoundElement) -> None:
        if expected and not _visible(found.frame, [found.ref]):
            raise not_usable("is hidden")
        if (text := folded(ask(found.frame, "text", found.ref))) != expected:
            raise _differs(run, "the text", expected, text)

    _expect(run, step.target, compare, hidden=not expected)


def expect_value(run: StepRun, step: steps.ExpectValue) -> None:
    expected = run.plan.text(step.value)

    def compare(found: FoundElement) -> None:
        field = ask(found.frame, "value", control_of(found, "valued"))
        if field["value"] == expected:
            return
        if field["isPassword"] or run.plan.secrets.are_in(expected):
            raise NotYet("The field holds another value. It is secret, and so not shown.")
        raise _differs(run, "the value", expected, field["value"])

    _expect(run, step.target, compare, hidden=True)


def expect_checked(run: StepRun, step: steps.ExpectChecked) -> None:
    def compare(found: FoundElement) -> None:
        if ask(found.frame, "isChecked", control_of(found, "toggle")) != step.checked:
            wanted, other = ("checked", "unchecked") if step.checked else ("unchecked", "checked")
            raise NotYet(f"Expected it to be {wanted}, but it is {other}.")

    _expect(run, step.target, compare, hidden=True)


def expect_selected(run: StepRun, step: steps.ExpectSelected) -> None:
    expected = folded(run.plan.text(step.option))

    def compare(found: FoundElement) -> None:
        options = ask(found.frame, "options", control_of(found, "list"))
        chosen = [folded(each[step.by]) for each in options["chosen"]]
        if step.selected and expected not in chosen:
            raise _differs(run, f"the chosen {step.by}", expected, ", ".join(chosen))
        if not step.selected and expected in chosen:
            raise NotYet(f'Expected the {step.by} "{expected}" not to be chosen, but it is.')

    _expect(run, step.target, compare, hidden=True)


def expect_url(run: StepRun, step: steps.ExpectUrl) -> None:
    expected = run.plan.url(step.url)

    def look() -> None:
        url = run.session.url()
        now, wanted = (re.sub(QUERY, "", each) if step.ignore_query else each for each in (url, expected))
        if _comparable(now) != _comparable(wanted):
            raise _differs(run, "the address", expected, url)

    run.until(look)


def expect_absent(run: StepRun, step: steps.ExpectAbsent) -> None:
    """It must stay away for the whole patience, since a page may still be drawing itself."""

    def look() -> None:
        run.session.top()
        chain = step.target.chain
        if obstacle := (
            run.loading()
            or (_recorded_one(run, chain) if chain else _any_match(run, step.target.locators))
            or run.loading()  # Now in the element's frame.
        ):
            run.lose_calm()
            raise NotYet(obstacle)
        if not run.has_waited():
            raise NotYet("It may yet appear.")
        wait_for_quiet(run)

    run.until(look)


def _expect(run: StepRun, target: Target, compare: Callable[[FoundElement], None], *, hidden: bool) -> None:
    def look() -> None:
        found = find(run, target, hidden=hidden)
        compare(found)
        # In a list, ids move from row to row, and the row itself vouches for the element.
        if target.chain and not target.chain.fingerprint.element.in_row:
            for locator, namesake in _namesakes(target.chain, found):
                try:
                    compare(namesake)
                except NotYet as fault:
                    raise NotYet(f"{fault} That is in {in_words(locator)}, as recorded.") from None
        capture_before_acting(run, target, found)

    run.until(look)


def _namesakes(chain: Chain, found: FoundElement) -> list[tuple[Locator, FoundElement]]:
    """Other elements with the recorded id. The expected words elsewhere must not outvote them."""
    namesakes = []
    for locator in (each.locator for each in chain.locators):
        query = locator.target
        if isinstance(query, TestId) or (isinstance(query, Markup) and query.id):
            refs = _visible(found.frame, matches_in(found.frame, locator))
            if len(refs) == 1 and not ask(found.frame, "areRelated", refs[0], found.ref):
                namesakes.append((locator, found._replace(ref=refs[0])))
    return namesakes


def _visible(frame: Frame, refs: list[int]) -> list[int]:
    return ask(frame, "visible", refs) if refs else []


def _recorded_one(run: StepRun, chain: Chain) -> str:
    outcome = resolve_chain(run.session.top, chain, run.settings, timeout=0)
    if isinstance(outcome, Refusal):
        return _doubt_of_absence(chain.fingerprint, outcome)
    if _visible(outcome.frame, [outcome.ref]):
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


def _any_match(run: StepRun, locators: tuple[Locator, ...]) -> str:
    first, *others = locators
    # Whatever moves into the element's place matches an alternative that only counts.
    for locator in (first, *(each for each in others if not _is_positional(each, run.settings))):
        if _visible(*find_matches(run.session.top(), locator)):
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


def _differs(run: StepRun, what: str, expected: str, actual: str) -> NotYet:
    shown = run.plan.secrets.scrub(actual)
    if run.is_last_look:  # Only its message is kept.
        (shown,) = masked(run.session.frame, [shown])
    shown = shortened(shown, _LONGEST_SHOWN)
    return NotYet(f'Expected {what} "{expected}", but it is "{shown}".')
