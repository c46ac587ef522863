"""Finds a broken locator's element in a browser, and writes a new locator that the guard accepts."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import cast

from msgspec import Struct

from surefoot.browsers.page import DriverFrame
from surefoot.browsers.search_context import WholePage
from surefoot.chains.chain import Chain
from surefoot.dialects.playwright import lookup_in_words
from surefoot.errors import ElementNotFound, NotExpressible
from surefoot.guard.judging import judge
from surefoot.healing.by_words import ranked_by_words, words_of_lookup
from surefoot.healing.decision import Decision, Need, decide, need_of
from surefoot.healing.replacements import choices_for, why_none_keeps
from surefoot.model.fingerprint import Description, placed_name
from surefoot.model.locator import Locator
from surefoot.model.lookup import Lookup
from surefoot.model.settings import Settings
from surefoot.resolving.engine import resolve_chain
from surefoot.source.action_or_check import purpose_of
from surefoot.source.rewriting import rewrite
from surefoot.source.scripts import Script, parse_script


class Job(Struct, frozen=True):
    driver: DriverFrame
    original: Script
    error: str
    settings: Settings
    timeout: float


class Repair(Struct, frozen=True):
    script: Script
    """With the new locator in it."""
    code: str
    """The first line that changes, as it then reads."""
    element: str
    why: str


class Guesses(Struct, frozen=True):
    repairs: list[Repair]
    """Best first."""
    notice: str


def by_fingerprint(job: Job, script: Script, broken: Lookup, chains: list[Chain]) -> Repair | Guesses:
    """One spelling may have found several elements. Those that are on this page must be one."""
    page, need = WholePage(job.driver, broken, job.settings), _need(script, broken)

    def decided(chain: Chain, timeout: float = 0) -> Decision:
        """It leaves the driver in the element's frame."""
        outcome = resolve_chain(page.top, chain, job.settings, timeout=timeout)
        return decide(outcome, chain, need, job.settings)

    decisions = [decided(chain, 0 if place else job.timeout) for place, chain in enumerate(chains)]
    found = [each.healed for each in decisions if each.healed]
    if len({each.ref for each in found}) > 1:
        names = ", ".join(dict.fromkeys(placed_name(each.description) for each in found))
        raise ElementNotFound(f"It has stood for several elements ({names}), so no one locator replaces it.")
    _check_is_broken(page, broken)
    best = max(range(len(chains)), key=lambda at: (bool(decisions[at].healed), decisions[at].is_in_doubt))
    decision = decided(chains[best])
    if healed := decision.healed:
        (choices,) = choices_for(page, cast(DriverFrame, healed.frame), [healed.ref], need, job.settings)
        return _written(job, script, broken, choices.keeping_claims, healed.description, healed.reason)
    if suggested := decision.suggestions:
        candidates = [(each.ref, each.description, each.reason) for each in suggested]
        if repairs := _suggested(job, script, broken, cast(DriverFrame, suggested[0].frame), candidates):
            return Guesses(repairs, decision.reason)
    raise ElementNotFound(decision.reason)


def by_words(job: Job, script: Script, broken: Lookup) -> Guesses:
    """Among the elements of the top page."""
    page = WholePage(job.driver, broken, job.settings)
    words, actions = words_of_lookup(broken), {use.action for use in script.uses if use.lookup == broken}
    answer = ranked_by_words(page.top(), words, actions, job.settings, job.timeout)
    _check_is_broken(page, broken)
    candidates = [
        (hit.ref, hit.description, f'It fits the words "{words}" by {hit.score:.2f}.') for hit in answer.hits
    ]
    return Guesses(_suggested(job, script, broken, page.top(), candidates), answer.notice)


def _check_is_broken(page: WholePage, broken: Lookup) -> None:
    if page.finds_now():
        raise ElementNotFound(
            f"{lookup_in_words(broken)} finds one element on this page. "
            "Give the address of the page on which it failed."
        )


def _need(script: Script, broken: Lookup) -> Need:
    return need_of(broken, is_acted_on=purpose_of(script, broken) == "action")


def _suggested(
    job: Job,
    script: Script,
    broken: Lookup,
    frame: DriverFrame,
    found: Sequence[tuple[int, Description, str]],
) -> list[Repair]:
    """A suggestion is for a person to choose, so the guard alone says which claims it must keep."""
    refs, repairs = [ref for ref, _, _ in found], []
    all_choices = choices_for(
        WholePage(job.driver, broken, job.settings), frame, refs, _need(script, broken), job.settings
    )
    for (_, element, why), choices in zip(found, all_choices, strict=True):
        with suppress(NotExpressible):
            repairs.append(
                _written(job, script, broken, choices.keeping_claims + choices.plain, element, why)
            )
    return repairs


def _written(
    job: Job, script: Script, broken: Lookup, locators: Iterable[Locator], element: Description, why: str
) -> Repair:
    """With the first locator that can stand in the old one's place and passes the guard."""
    name, obstacle = placed_name(element), why_none_keeps(_need(script, broken))
    for locator in locators:
        try:
            repaired = parse_script(rewrite(script, broken, locator), script.language, script.path)
        except NotExpressible as error:
            obstacle = str(error)
            continue
        verdict = judge(job.original, repaired, job.error, strict=True)
        if verdict.accepted:
            return Repair(repaired, _new_code(script, repaired), name, why)
        obstacle = verdict.offences[0].reason
    raise NotExpressible(f"It is the {name} now, but no locator for that can be written here: {obstacle}")


def _new_code(before: Script, after: Script) -> str:
    lines = set(before.text.splitlines())
    changed = (line.strip() for line in after.text.splitlines() if line not in lines)
    return next(changed, "")
