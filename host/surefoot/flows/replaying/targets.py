"""Finds a step's element: a chain through the resolver, imported locators in turn, words by search."""

from functools import partial
from typing import NamedTuple, cast

from msgspec.structs import replace
from selenium.webdriver.remote.webelement import WebElement

from surefoot.browsers import script
from surefoot.browsers.locating import find_matches
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.chains.chain import Chain
from surefoot.dialects.wording import in_words
from surefoot.errors import BrowserError
from surefoot.flows.replaying import in_page
from surefoot.flows.replaying.attempt import Attempt, NotYet
from surefoot.flows.replaying.by_words import best_match
from surefoot.flows.replaying.meaning import changed_meaning, unmet_by
from surefoot.flows.replaying.next_screen import Trust, trust_in, wait_for_screen
from surefoot.flows.replaying.results import Finding, LocatorResult, SuggestionResult
from surefoot.flows.replaying.suggesting import described, may_take_suggestion, suggestion_of
from surefoot.flows.steps import Target, is_check
from surefoot.model.fingerprint import placed_name
from surefoot.model.locator import Locator
from surefoot.resolving.engine import resolve_chain
from surefoot.resolving.ocr import read_from_screen
from surefoot.resolving.outcomes import Located, Refusal

_STILL_HOPING = "The best locator may yet find it."
_MEANS_ANOTHER = "is not what the check is about."
_TOOK_A_SUGGESTION = "TOOK A SUGGESTION. The {} may be the wrong element: check it."


class Hit(NamedTuple):
    """The driver is in its frame."""

    field: str
    frame: SeleniumFrame
    ref: int
    element: WebElement
    healed: bool
    point: tuple[float, float] | None = None


def find(
    attempt: Attempt, target: Target, field: str = "target", *, pictures: bool = False, hidden: bool = False
) -> Hit:
    """One look. `pictures` allows text on a canvas, and `hidden` an imported locator's hidden match."""
    if target.chain and target.chain.locators:
        return _by_chain(attempt, target, target.chain, field, pictures)
    if words := target.unpinned_words:
        return _by_words(attempt, words, field)
    return _by_locators(attempt, target.locators, field, hidden)


def visible(frame: SeleniumFrame, refs: list[int]) -> list[int]:
    return list(script.run(frame.evaluate, in_page.VISIBLE_REFS, refs)) if refs else []


def _by_chain(attempt: Attempt, target: Target, chain: Chain, field: str, pictures: bool) -> Hit:
    reads = (
        partial(read_from_screen, settings=attempt.settings) if pictures and attempt.is_last_look else None
    )
    # Single looks, because the waiting is shared with the checks that follow.
    outcome = resolve_chain(attempt.top, chain, attempt.settings, timeout=0, last_resort=reads)
    recorded = placed_name(chain.fingerprint.element)
    tried = [(each.locator.locator, each.matches, each.holds) for each in outcome.checks]
    locators = _note_uses(attempt, field, tried)
    if isinstance(outcome, Refusal):
        refused = Finding("refused", recorded, outcome.reason, locators=locators)
        return _by_suggestion(attempt, chain, field, refused, outcome.suggestions)
    attempt.findings[field] = Finding(
        "healed" if outcome.healed else "found",
        recorded,
        outcome.reason,
        placed_name(outcome.description),
        in_words(outcome.winner.locator),
        outcome.confidence,
        locators,
        outcome.points.factors if outcome.points else (),
    )
    if is_check(attempt.step) and (change := changed_meaning(attempt.step, target, chain, outcome)):
        raise _refused(attempt, field, f"The {placed_name(outcome.description)} {_MEANS_ANOTHER} {change}")
    return _hit_on(attempt, chain, field, outcome)


def _by_suggestion(
    attempt: Attempt, chain: Chain, field: str, refused: Finding, suggestions: tuple[Located, ...]
) -> Hit:
    """Raises the refusal, unless the step may take the first suggestion."""
    attempt.loading()
    if not (suggestions and attempt.is_last_look):
        attempt.findings[field] = refused
        raise NotYet(refused.reason)
    best = suggestions[0]
    shown = tuple(described(attempt, cast(SeleniumFrame, best.frame), suggestions))
    attempt.findings[field] = replace(refused, suggestions=shown)
    if not (may_take_suggestion(attempt) and len(shown) == len(suggestions)):
        raise NotYet(refused.reason)
    hit = _hit_on(attempt, chain, field, replace(best, healed=True))
    attempt.is_unsure = True
    attempt.warnings[field] = _TOOK_A_SUGGESTION.format(shown[0].element)
    attempt.findings[field] = replace(
        refused,
        outcome="healed",
        reason=refused.reason.partition("\n")[0],
        found=shown[0].element,
        found_by="--take-suggestions",
        confidence=best.confidence,
        suggestions=(replace(shown[0], taken=True), *shown[1:]),
    )
    return hit


def _hit_on(attempt: Attempt, chain: Chain, field: str, located: Located) -> Hit:
    if located.healed:
        _be_patient(attempt)
    frame = cast(SeleniumFrame, located.frame)
    hit = Hit(field, frame, located.ref, frame.element(located.ref), located.healed, located.point)
    trust = trust_in(chain.fingerprint.element, located.description, healed=located.healed)
    return _on_its_screen(attempt, hit, trust)


def _by_words(attempt: Attempt, words: str, field: str) -> Hit:
    top = attempt.top()
    ref = best_match(attempt, top, words, field)
    _be_patient(attempt)  # On a page that is half drawn, the best match may be the wrong one.
    return _on_its_screen(attempt, Hit(field, top, ref, top.element(ref), healed=False), Trust.DOUBTFUL)


def _by_locators(attempt: Attempt, locators: tuple[Locator, ...], field: str, hidden: bool) -> Hit:
    attempt.warnings.pop(field, None)
    matches: list[list[int]] = []
    for locator in locators:
        frame, refs = _matches(attempt, locator, hidden)
        matches.append(refs)
        if len(refs) == 1:
            break
    else:
        if not any(matches):
            raise _none_matches(attempt, locators, field)
        _be_patient(attempt)
        locator = next(each for each, refs in zip(locators, matches, strict=True) if refs)
        frame, refs = _matches(attempt, locator, hidden)
        if not refs:
            raise NotYet("The page keeps changing.")
        attempt.warnings[field] = f"{in_words(locator)} matches {len(refs)} elements. The first was taken."

    # A later locator that only narrows the first one down has replaced nothing.
    healed = refs[0] not in matches[0]
    tried = [(each, len(found), found == refs[:1]) for each, found in zip(locators, matches, strict=False)]
    first = in_words(locators[0])
    reason = f"{first} does not find it. " * healed + f"Found by {in_words(locator)}."
    attempt.findings[field] = Finding(
        "healed" if healed else "found",
        first,
        reason + " No fingerprint confirms it." * healed,
        found_by=in_words(locator),
        locators=_note_uses(attempt, field, tried),
    )
    hit = Hit(field, frame, refs[0], frame.element(refs[0]), healed)
    passed_over = [each for each, found in zip(locators, matches, strict=False) if refs[0] not in found]
    if healed and is_check(attempt.step) and (unmet := unmet_by(frame, refs[0], passed_over)):
        raise _refused(attempt, field, f"What {in_words(locator)} finds {_MEANS_ANOTHER} {unmet}")
    if healed and attempt.settings.suggest_only:
        why = attempt.findings[field].reason
        suggested = [suggestion_of(attempt, frame, hit.element, why)] if attempt.is_last_look else []
        raise _refused(attempt, field, f"{first} does not find it, and healing is switched off.", *suggested)
    if healed:
        _be_patient(attempt)
    return _on_its_screen(attempt, hit, Trust.DOUBTFUL if healed else Trust.UNCONFIRMED)


def _on_its_screen(attempt: Attempt, hit: Hit, trust: Trust) -> Hit:
    try:
        wait_for_screen(attempt, hit.frame, hit.element, trust)
    except NotYet as wait:
        raise _refused(attempt, hit.field, str(wait)) from None
    return hit


def _refused(attempt: Attempt, field: str, reason: str, *suggestions: SuggestionResult) -> NotYet:
    """Takes back what was found. The history learns nothing from it."""
    found = attempt.findings[field]
    attempt.uses.pop(field, None)
    attempt.findings[field] = replace(
        found,
        outcome="refused",
        reason=reason,
        found="",
        found_by="",
        confidence=None,
        evidence=(),
        suggestions=found.suggestions + suggestions,
    )
    return NotYet(reason)


def _matches(attempt: Attempt, locator: Locator, hidden: bool) -> tuple[SeleniumFrame, list[int]]:
    top = attempt.top()
    try:
        frame, refs = find_matches(top, locator)
    except BrowserError as error:
        if "not a valid" not in str(error):
            raise
        return top, []  # One alternative that this browser cannot parse leaves the others usable.
    return frame, visible(frame, refs) or (refs if hidden else [])


def _none_matches(attempt: Attempt, locators: tuple[Locator, ...], field: str) -> NotYet:
    reason = "\n".join(
        ["No visible element matches:", *(f"  {in_words(each)}" for each in locators), "Record it again."]
    )
    results = _note_uses(attempt, field, [(each, 0, False) for each in locators])
    attempt.findings[field] = Finding("refused", in_words(locators[0]), reason, locators=results)
    attempt.loading()
    return NotYet(reason)


def _be_patient(attempt: Attempt) -> None:
    attempt.loading()
    if not attempt.has_waited():
        raise NotYet(_STILL_HOPING)


def _note_uses(
    attempt: Attempt, field: str, tried: list[tuple[Locator, int, bool]]
) -> tuple[LocatorResult, ...]:
    attempt.uses[field] = [(locator, holds) for locator, _, holds in tried]
    return tuple(LocatorResult(in_words(locator), count, holds) for locator, count, holds in tried)
