"""Finds a broken locator's element in the snapshot of a failure, and the locators that could replace it."""

from collections.abc import Callable, Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from surefoot.browsers.photo_cache import learnt_picture
from surefoot.browsers.via_rebuilt import RebuiltElement, RebuiltFrame
from surefoot.chains.chain import Chain
from surefoot.claims.comparing import added_texts
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.healing.by_words import ranked_by_words, words_of_lookup
from surefoot.healing.decision import Decision, Need, decide, need_of
from surefoot.healing.replacements import choices_for, why_none_keeps
from surefoot.healing.results import Heal, LiveLookup
from surefoot.model.fingerprint import Description, placed_name, short_name
from surefoot.model.locator import Locator
from surefoot.model.lookup import Lookup
from surefoot.model.snapshot import TypedValue
from surefoot.resolving.engine import look
from surefoot.resolving.outcomes import Located
from surefoot.resolving.reasons import CAPTURE_AGAIN
from surefoot.traces.links import LinkRepair, links_of
from surefoot.traces.page import SnapshotContext, TracedPages

_MOST_GUESSES = 3
_ONLY_BY_WORDS = (
    "Only words find the element, and they were typed, or are others in another use of this locator."
)


class Broken(Struct, frozen=True):
    selector: str
    asked: LiveLookup
    """For reports: what the test typed is masked in it, unless the source spells that out."""
    unspelled: Sequence[TypedValue]
    """What no new locator may hold."""
    is_acted_on: bool
    learnt: Sequence[Chain]
    elsewhere: Callable[[LiveLookup], Sequence[Chain]]
    """Gives all that the locator, or one of its links, has found in any test."""
    spelled_links: Sequence[int]
    """The places of the links that the source spells, unless it spells the whole locator."""

    @property
    def lookup(self) -> Lookup:
        return playwright_lookup(self.selector)

    @property
    def need(self) -> Need:
        return need_of(self.lookup, is_acted_on=self.is_acted_on)


class Candidate(Struct, frozen=True):
    frame: RebuiltFrame
    ref: int
    description: Description
    confidence: float
    reason: str


class Verdict(Struct, frozen=True):
    decision: Decision
    chain: Chain
    difference: str = ""
    """Set where the element stands there, but with another text or state."""

    def only_suggested(self, why: str) -> "Verdict":
        found = (replace(self.decision.healed, reason=why),) if self.decision.healed else ()
        return Verdict(Decision(reason=why, suggestions=found, is_in_doubt=True), self.chain)


def verdict_on(pages: TracedPages, broken: Broken) -> Verdict:
    """Other tests may have learnt several elements for one locator. Those on this page must be one."""
    verdicts = [_verdict(pages, broken, chain) for chain in broken.learnt]
    healed = {each.decision.healed.ref: each.decision.healed for each in verdicts if each.decision.healed}
    best = max(verdicts, key=lambda each: (bool(each.decision.healed), each.decision.is_in_doubt))
    if len(healed) < 2:
        return best
    reason = "It has stood for several elements of this page, and this test was not learnt."
    return Verdict(Decision(reason=reason, suggestions=(*healed.values(),), is_in_doubt=True), best.chain)


def _verdict(pages: TracedPages, broken: Broken, chain: Chain) -> Verdict:
    outcome = look(pages.top, chain, pages.settings)
    decision = decide(outcome, chain, broken.need, pages.settings)
    decision = replace(decision, reason=decision.reason.replace(f"\n{CAPTURE_AGAIN}", ""))
    if decision.healed:
        return Verdict(decision, chain)
    if isinstance(outcome, Located):
        return Verdict(
            decision,
            chain,
            f"The {short_name(outcome.description)} is there, but it is not as the locator expects.",
        )
    if outcome.reworded:
        now = short_name(outcome.reworded)
        difference = f"The text differs: the {chain.description} is the {now} now."
        if now == chain.description:
            difference = f"The {now} is there, but its state or the words around it differ."
        return Verdict(decision, chain, difference)
    return Verdict(decision, chain)


def candidates_of(decision: Decision) -> list[Candidate]:
    return [
        Candidate(cast(RebuiltFrame, each.frame), each.ref, each.description, each.confidence, each.reason)
        for each in ([decision.healed] if decision.healed else decision.suggestions)
    ]


def guesses_for(pages: TracedPages, broken: Broken, action: str) -> list[Heal]:
    """From the locator's own words, where nothing was learnt."""
    words = words_of_lookup(broken.lookup)
    shown = words_of_lookup(broken.asked.lookup)
    guesses: list[list[Heal]] = []
    for hit in ranked_by_words(pages.top, words, {action}, pages.settings, 0).hits:
        reason = f'Nothing was learnt for this locator. The element fits its words, "{shown}".'
        candidate = Candidate(pages.top, hit.ref, hit.description, min(hit.score, 1), reason)
        heals = heals_to(pages, broken, candidate, None, is_suggestion=True)
        guesses += [heals] * all(each.replacements for each in heals)
    return [each for heals in guesses[:_MOST_GUESSES] for each in heals]


def heals_to(
    pages: TracedPages, broken: Broken, found: Candidate, chain: Chain | None, *, is_suggestion: bool
) -> list[Heal]:
    """One for the locator, or one for each of its links that must change."""
    name, photo = placed_name(found.description), pages.photo(found.frame.element(found.ref))
    element = found.frame.masking(broken.unspelled).element(found.ref)
    changes = _link_changes(pages, broken, element) or {
        broken.asked: _whole(pages, broken, element, is_suggestion)
    }
    found.frame.masking(pages.typed)
    reason, before = pages.masked(found.reason), learnt_picture(chain) if chain else None
    heals = []
    for asked, offered in changes.items():
        found_by = [*broken.elsewhere(asked), *filter(None, [chain])]
        locators = tuple(each for each in offered if _may_be_written(each, broken, found_by))
        if not broken.is_acted_on:
            # What a check reads is its answer. Another check of the same spelling may expect other words.
            locators = tuple(sorted(locators, key=lambda each: bool(added_texts(broken.need.claims, each))))
        why = _ONLY_BY_WORDS if offered else why_none_keeps(broken.need)
        obstacle = "" if locators else pages.masked(why)
        heals.append(
            Heal(asked, locators, name, found.confidence, reason, obstacle, is_suggestion, before, photo)
        )
    return heals


def _whole(
    pages: TracedPages, broken: Broken, element: RebuiltElement, is_suggestion: bool
) -> Sequence[Locator]:
    context = SnapshotContext(pages, broken.lookup, element.frame)
    (choices,) = choices_for(context, element.frame, [element.ref], broken.need, pages.settings)
    return choices.keeping_claims or (choices.plain if is_suggestion and broken.is_acted_on else ())


def _link_changes(
    pages: TracedPages, broken: Broken, element: RebuiltElement
) -> dict[LiveLookup, Sequence[Locator]]:
    if not broken.spelled_links:
        return {}
    links = links_of(broken.asked)
    repair = LinkRepair(pages, broken.selector, broken.need, element, broken.spelled_links)
    return {links[place]: offered for place, offered in repair.fewest_changes(max(links)).items()}


def _may_be_written(new: Locator, broken: Broken, found_by: Sequence[Chain]) -> bool:
    code = broken.asked.code_of(new)
    if any(spelling in code for each in broken.unspelled for spelling in each.spellings):
        return False
    # The trace ends here. Where the locator goes on to find other words, it must not come to name these.
    words = {*map(_words, found_by)}
    return len(words) < 2 or all(
        text in each for text in added_texts(broken.need.claims, new) for each in words
    )


def _words(chain: Chain) -> str:
    element = chain.fingerprint.element
    return element.name or element.label or element.text
