"""Finds a broken locator's element in a browser, and writes a new locator that the guard accepts."""

from contextlib import suppress

from msgspec import Struct
from selenium.webdriver.remote.webdriver import WebDriver

from surefoot.api import capture
from surefoot.browsers.locating import find_matches
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.chains.chain import Chain
from surefoot.errors import BrowserError, ElementNotFound, NotExpressible
from surefoot.guard import judge
from surefoot.healing.by_words import ranked_by_words
from surefoot.healing.deciding import Decision, Need, decide, keeping_claims, need_of, why_none_keeps
from surefoot.model.fingerprint import placed_name
from surefoot.model.locator import Locator
from surefoot.model.settings import Settings
from surefoot.model.survey import Sighting
from surefoot.resolving.engine import resolve_chain
from surefoot.source.conversion import as_locator, lookup_in_words, words_of_lookup
from surefoot.source.lookup import Lookup
from surefoot.source.purposes import purpose_of
from surefoot.source.rewriting import rewrite
from surefoot.source.scripts import Script, parse_script


class Job(Struct, frozen=True):
    driver: WebDriver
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
    top, need = SeleniumFrame(job.driver).top, _need(script, broken)

    def decided(chain: Chain, timeout: float = 0) -> Decision:
        """It leaves the driver in the element's frame."""
        return decide(resolve_chain(top, chain, job.settings, timeout=timeout), chain, need, job.settings)

    decisions = [decided(chain, 0 if place else job.timeout) for place, chain in enumerate(chains)]
    found = [each.healed for each in decisions if each.healed]
    if len({each.ref for each in found}) > 1:
        names = ", ".join(dict.fromkeys(placed_name(each.description) for each in found))
        raise ElementNotFound(f"It has stood for several elements ({names}), so no one locator replaces it.")
    _check_is_broken(job, broken)
    best = max(range(len(chains)), key=lambda at: (bool(decisions[at].healed), decisions[at].is_in_doubt))
    decision = decided(chains[best])
    if located := decision.healed:
        return _written(job, script, broken, Sighting(located.ref, located.description), located.reason)
    repairs = []
    for place in range(len(decision.suggestions)):
        # Writing one leaves the element's frame.
        for each in decided(chains[best]).suggestions[place : place + 1]:
            with suppress(NotExpressible):
                element = Sighting(each.ref, each.description)
                repairs.append(_written(job, script, broken, element, each.reason, is_suggestion=True))
    if not repairs:
        raise ElementNotFound(decision.reason)
    return Guesses(repairs, decision.reason)


def by_words(job: Job, script: Script, broken: Lookup) -> Guesses:
    """Among the elements of the top page."""
    top = SeleniumFrame(job.driver).top
    words, actions = words_of_lookup(broken), {use.action for use in script.uses if use.lookup == broken}
    answer = ranked_by_words(top(), words, actions, job.settings, job.timeout)
    _check_is_broken(job, broken)
    repairs = []
    for hit in answer.hits:
        top()
        why = f'It fits the words "{words}" by {hit.score:.2f}.'
        with suppress(NotExpressible):
            repairs.append(
                _written(job, script, broken, Sighting(hit.ref, hit.description), why, is_suggestion=True)
            )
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


def _need(script: Script, broken: Lookup) -> Need:
    return need_of(broken, is_acted_on=purpose_of(script, broken) == "action")


def _finds_alone(job: Job, locator: Locator, ref: int) -> bool:
    try:
        return find_matches(SeleniumFrame(job.driver).top(), locator)[1] == [ref]
    except BrowserError:  # A claim that only Playwright can evaluate.
        return False


def _written(
    job: Job, script: Script, broken: Lookup, element: Sighting, why: str, *, is_suggestion: bool = False
) -> Repair:
    """With the best locator that finds the element alone, keeps the old one's claims and passes the guard.

    A suggestion is for a person to choose, so the guard alone says which claims it must keep.
    """
    frame, name, need = SeleniumFrame(job.driver), placed_name(element.description), _need(script, broken)
    fresh = capture(job.driver, frame.element(element.ref)).locators
    ways = [each.locator for each in fresh if each.matches == 1]
    obstacle = why_none_keeps(need)
    for way in dict.fromkeys([*keeping_claims(ways, need, element.description), *ways * is_suggestion]):
        if not _finds_alone(job, way, element.ref):
            continue
        try:
            repaired = parse_script(rewrite(script, broken, way), script.language, script.path)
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
