"""Finds a broken locator's element in a browser, and writes a new locator that the guard accepts."""

from contextlib import suppress
from typing import cast

from msgspec import Struct
from selenium.webdriver.remote.webdriver import WebDriver

from surefoot.api import capture
from surefoot.browsers.locating import find_matches
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.chains.chain import Chain, RankedLocator
from surefoot.errors import BrowserError, ElementNotFound, NotExpressible
from surefoot.model.fingerprint import placed_name
from surefoot.model.survey import Sighting
from surefoot.model.tuning import Tuning
from surefoot.repair.guard import judge
from surefoot.repair.lookups import as_locator, lookup_in_words, words_of_lookup
from surefoot.repair.model import Lookup
from surefoot.repair.rewriting import rewrite
from surefoot.repair.scripts import Script, parse_script
from surefoot.repair.suggesting import ranked_by_words
from surefoot.resolving.engine import resolve_chain
from surefoot.resolving.outcomes import Located, Refusal


class Job(Struct, frozen=True):
    driver: WebDriver
    original: Script
    error: str
    tuning: Tuning
    timeout: float


class Repair(Struct, frozen=True):
    script: Script
    """With the new locator in it."""
    locator: RankedLocator
    element: str
    why: str


class Guesses(Struct, frozen=True):
    repairs: list[Repair]
    """Best first."""
    notice: str


def by_fingerprint(job: Job, script: Script, broken: Lookup, chains: list[Chain]) -> Repair:
    """One spelling may have found several elements. Those that are on this page must be one."""
    top = SeleniumFrame(job.driver).top
    first = resolve_chain(top, chains[0], job.tuning, timeout=job.timeout)
    outcomes = [first, *(resolve_chain(top, each, job.tuning, timeout=0) for each in chains[1:])]
    found = [(chain, each) for chain, each in zip(chains, outcomes, strict=True) if isinstance(each, Located)]
    if not found:
        raise ElementNotFound(cast(Refusal, first).reason)
    if len({each.ref for _, each in found}) > 1:
        names = ", ".join(dict.fromkeys(placed_name(each.description) for _, each in found))
        raise ElementNotFound(f"It has stood for several elements ({names}), so no one locator replaces it.")
    _check_is_broken(job, broken)
    # Once more, which leaves the driver in the element's frame.
    located = resolve_chain(top, found[0][0], job.tuning, timeout=0)
    if isinstance(located, Refusal):
        raise ElementNotFound(located.reason)
    return _written(job, script, broken, Sighting(located.ref, located.description), located.reason)


def by_words(job: Job, script: Script, broken: Lookup) -> Guesses:
    """Among the elements of the top page."""
    top = SeleniumFrame(job.driver).top
    words, actions = words_of_lookup(broken), {use.action for use in script.uses if use.lookup == broken}
    answer = ranked_by_words(top(), words, actions, job.tuning, job.timeout)
    _check_is_broken(job, broken)
    repairs = []
    for hit in answer.hits:
        top()
        why = f'It fits the words "{words}" by {hit.score:.2f}.'
        with suppress(NotExpressible):
            repairs.append(_written(job, script, broken, Sighting(hit.ref, hit.description), why))
    return Guesses(repairs, answer.notice)


def _check_is_broken(job: Job, broken: Lookup) -> None:
    locator, refs = as_locator(broken), list[int]()
    with suppress(BrowserError):  # A selector that the browser cannot parse is broken too.
        refs = find_matches(SeleniumFrame(job.driver).top(), locator)[1] if locator else []
    if len(refs) == 1:
        raise ElementNotFound(
            f"{lookup_in_words(broken)} finds one element on this page. "
            "Give the address of the page on which it failed."
        )


def _written(job: Job, script: Script, broken: Lookup, element: Sighting, why: str) -> Repair:
    """With the best locator that finds the element alone, can be written there, and passes the guard."""
    frame, name = SeleniumFrame(job.driver), placed_name(element.description)
    obstacle = "none of its locators is unique"
    for ranked in capture(job.driver, frame.element(element.ref)).locators:
        if ranked.matches != 1 or find_matches(frame.top(), ranked.locator)[1] != [element.ref]:
            continue
        try:
            repaired = parse_script(rewrite(script, broken, ranked.locator), script.language, script.path)
        except NotExpressible as error:
            obstacle = str(error)
            continue
        verdict = judge(job.original, repaired, job.error, strict=True)
        if verdict.accepted:
            return Repair(repaired, ranked, name, why)
        obstacle = verdict.offences[0].reason
    raise NotExpressible(f"It is the {name} now, but no locator for that can be written here: {obstacle}")
