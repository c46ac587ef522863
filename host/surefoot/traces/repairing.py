"""Sorts the failures of one trace: repaired, suggested, or not a locator's fault."""

from collections.abc import Sequence

from msgspec.structs import replace

from surefoot.browsers.photo_cache import learnt_picture
from surefoot.browsers.via_rebuilt import RebuiltElement
from surefoot.chains.chain import Chain
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.healing.results import Failure, LiveLookup, Outcome
from surefoot.healing.store import Key, StoreFile
from surefoot.healing.written_locators import code_in
from surefoot.model.fingerprint import short_name
from surefoot.resolving.claim_checks import first_unmet
from surefoot.source.scripts.vocabulary import snake
from surefoot.traces import differences
from surefoot.traces.calls import TracedCall
from surefoot.traces.finding import Broken, Verdict, candidates_of, guesses_for, heals_to, verdict_on
from surefoot.traces.later_locators import broken_later
from surefoot.traces.links import links_of, with_links
from surefoot.traces.memory import Learnt, Memory, chains_of
from surefoot.traces.page import SnapshotContext, TracedPages
from surefoot.traces.project import Project
from surefoot.traces.snapshots import Moment

_CAME_LATE = "The locator does find the element, but only after the test gave up. Wait longer for it."
_CAUGHT = "The test catches this failure itself, so finding nothing may be its answer."
_TWINS = "It now matches several elements with one text. This may be a bug in the page."
_EARLY = (
    "The test itself ran out of time, so the trace shows the page only as it was when the wait began. "
    "Set Playwright's actionTimeout, and run it again."
)


class TraceRepair:
    def __init__(self, pages: TracedPages, project: Project, memory: Memory) -> None:
        self._pages, self._trace, self._project, self._memory = pages, pages.trace, project, memory
        self.test = project.test_of(pages)
        self._outcome = Outcome(self.test.label, pages.trace.has_passed)

    def outcome(self) -> Outcome:
        trace, outcome = self._trace, self._outcome
        lookups = [call for call in trace.lookups if call.needs_one_element]
        worked = [call for call in lookups if call.has_found or not call.has_failed]
        outcome.working = {each for call in worked for each in with_links(self._asked(call))}
        counted = {self._asked(call) for call in trace.lookups if not call.needs_one_element}
        counted |= set() if outcome.passed else self._memory.counted
        outcome.counted = {each for asked in counted for each in with_links(asked)}
        if outcome.passed:
            return outcome
        store, fatal = StoreFile(self.test.file, relearn=False), trace.fatal_calls()
        keys = {call.id: store.next_key(call.selector, self._pages.masked) for call in lookups}
        for call in fatal:
            self._sort(call, keys.get(call.id))
        # A helper that retries, or that asks whether an element is there, may hide the cause.
        seen = {call.selector for call in (*fatal, *worked)}
        for call in {each.selector: each for each in lookups if each.selector not in seen}.values():
            self._suggest_for_caught(call, keys[call.id])
        for error in trace.other_errors():
            reason = self._masked(differences.opening_of(self._pages.without_typed(error.message)))
            outcome.failures.append(Failure(reason, False, stack=self._project.stack(error.stack)))
        return outcome

    def _sort(self, call: TracedCall, key: Key | None) -> None:
        pages, moment = self._pages, self._last_moment(call)
        if not moment:
            return self._fail(call, differences.what_differs(call, None))
        marked, learnt = pages.show(moment), self._recall(key)
        chains, error_page = chains_of(learnt), differences.error_page(pages, moment)
        if not call.is_locator_fault:
            difference = differences.what_differs(call, pages.described(marked) if marked else None)
            return self._fail(call, f"{error_page}\n{difference}".strip(), chains, marked)
        if reason := error_page or self._why_it_is_not_gone(call):
            return self._fail(call, reason, chains)
        broken = self._broken(call, chains)
        if chains:
            return self._repair(call, moment, broken, learnt)
        if learnt:
            return self._fail(call, "It found nothing on the passing run either.")
        if guesses := guesses_for(pages, broken, snake(call.method)):
            return self._outcome.suggestions.extend(guesses)
        return self._fail(
            call, "Nothing was learnt for this locator, and nothing fits its words.", is_gone=True
        )

    def _why_it_is_not_gone(self, call: TracedCall) -> str:
        matches = self._pages.matches(playwright_lookup(call.selector)) or []
        # A check's error does not say that it found several.
        if matches and not (call.is_ambiguous or (call.expectation and matches[1:])):
            return differences.what_differs(call, None) if self._is_early(call) else _CAME_LATE
        read = () if call.is_acted_on else (self._pages.described(each).text for each in matches)
        texts = [*filter(None, read)]
        return _TWINS if len({*texts}) < len(texts) else ""

    def _repair(self, call: TracedCall, moment: Moment, broken: Broken, learnt: Sequence[Learnt]) -> None:
        verdict = verdict_on(self._pages, broken)
        if found := verdict.decision.healed:
            element = candidates_of(verdict.decision)[0].frame.element(found.ref)
            if SnapshotContext(self._pages, broken.lookup, element.frame).finds_now():
                return self._fail(call, _CAME_LATE, [verdict.chain], element)
            if first_unmet(found.frame, found.ref, differences.expected_claims(call), is_acted_on=False):
                self._outcome.doubted |= with_links(broken.asked)
                reason = f"The locator finds nothing, and the {short_name(found.description)} in its place"
                return self._fail(call, f"{reason} is not what the test expects.", [verdict.chain], element)
            if self._is_early(call) and self._trace.network.brought_content_after(moment):
                return self._record(broken, verdict.only_suggested(_EARLY))
        self._record(broken, verdict)
        if not found and (verdict.difference or not verdict.decision.suggestions):
            reason = f"{verdict.difference}\n{verdict.decision.reason}".strip()
            self._fail(call, reason, [verdict.chain], is_gone=not verdict.difference)
        # With neither, nothing shows that this is the page that was learnt.
        if found or (verdict.decision.may_take_first and not self._is_early(call)):
            self._try_later(broken, [each for each in learnt if each.entry.found == verdict.chain])
        return None

    def _try_later(self, failed: Broken, learnt: Sequence[Learnt]) -> None:
        tried = [(failed.asked.selector, chain) for chain in failed.learnt]
        for asked, is_acted_on, chain in (
            it for each in learnt for it in broken_later(self._pages, each, failed.asked)
        ):
            if (asked.selector, chain) not in tried:
                tried.append((asked.selector, chain))
                broken = self._broken_as(asked.selector, asked, is_acted_on, [chain])
                self._record(broken, verdict_on(self._pages, broken))

    def _suggest_for_caught(self, call: TracedCall, key: Key) -> None:
        if (chains := chains_of(self._recall(key))) and (moment := self._last_moment(call)):
            self._pages.show(moment)
            broken = self._broken(call, chains)
            if not self._why_it_is_not_gone(call):
                self._record(broken, verdict_on(self._pages, broken).only_suggested(_CAUGHT))

    def _record(self, broken: Broken, verdict: Verdict) -> None:
        outcome, decision = self._outcome, verdict.decision
        for each in candidates_of(decision):
            if verdict.difference:
                each = replace(each, reason=f"This may be a bug in the page. {each.reason}")
            heals = heals_to(self._pages, broken, each, verdict.chain, is_suggestion=not decision.healed)
            (outcome.heals if decision.healed else outcome.suggestions).extend(heals)
        if decision.is_in_doubt:
            outcome.doubted |= with_links(broken.asked)

    def _fail(
        self,
        call: TracedCall,
        reason: str,
        chains: Sequence[Chain] = (),
        element: RebuiltElement | None = None,
        *,
        is_gone: bool = False,
    ) -> None:
        """The call's last snapshot, if it has one, is being shown."""
        lines = reason.splitlines()
        if moment := self._last_moment(call):
            acted = (
                each.start for each in self._trace.calls if each.start < call.start and not each.expectation
            )
            lines += differences.about_the_page(self._pages, moment, max(acted, default=0))
            lines += [_EARLY] * (call.is_locator_fault and self._is_early(call))
        asked = self._asked(call) if call.selector else None
        if asked and not self._project.locations.find(asked):
            lines.append(
                f"In this run, the locator was {code_in(asked, asked.stack[0][0] if asked.stack else '')}."
            )
        before, after = (
            learnt_picture(chains[0]) if chains else None,
            self._pages.photo(element) if element else None,
        )
        self._outcome.failures.append(
            Failure(
                self._masked("\n".join(lines)), is_gone, asked, self._project.stack(call.stack), before, after
            )
        )

    def _masked(self, text: str) -> str:
        return "\n".join(map(self._pages.masked, text.splitlines()))

    def _last_moment(self, call: TracedCall) -> Moment | None:
        of = self._trace.snapshots.of
        return of(call.id, "after") or of(call.id, "action") or of(call.id, "before")

    def _is_early(self, call: TracedCall) -> bool:
        return not self._trace.snapshots.of(call.id, "after")

    def _recall(self, key: Key | None) -> list[Learnt]:
        return self._memory.recall(self.test.file, key) if key else []

    def _broken(self, call: TracedCall, chains: list[Chain]) -> Broken:
        return self._broken_as(call.selector, self._asked(call), call.is_acted_on, chains)

    def _broken_as(self, selector: str, asked: LiveLookup, is_acted_on: bool, chains: list[Chain]) -> Broken:
        unspelled = [
            each for each in self._pages.typed if not any(it in asked.selector for it in each.spellings)
        ]
        find = self._project.locations.find
        # A whole new locator would name the element, where the test asks for whichever has that place.
        by_links = not find(asked) or any(call.method == "nth" for call in asked.lookup.calls)
        spelled = [at for at, each in links_of(asked).items() if by_links and len(find(each)) == 1]
        return Broken(selector, asked, unspelled, is_acted_on, chains, self._memory.found_by, spelled)

    def _asked(self, call: TracedCall) -> LiveLookup:
        stack = self._project.stack(call.stack)
        selector = self._project.without_typed(self._pages, call.selector, [file for file, _ in stack])
        return LiveLookup("playwright", "", selector, stack=stack, is_expect=bool(call.expectation))
