"""Lists are never healed. When a test fails, a list that used to have elements and is empty gets a note."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pytest
from msgspec import Struct
from msgspec.structs import replace

from surefoot.browsers.search_context import SearchContext
from surefoot.chains.chain import Chain
from surefoot.errors import SurefootError
from surefoot.healing.results import LiveLookup, Outcome
from surefoot.healing.session import Occurrence
from surefoot.model.fingerprint import placed_name
from surefoot.pytest_plugin.call_stack import project_lines
from surefoot.pytest_plugin.hooks import Hooks, note_refusal, refusing_on_failure


class _List(Struct):
    """All of a test's uses of one locator as a list. Its first element is learnt, once."""

    occurrence: Occurrence
    has_found: bool = False
    where: str = ""


class EmptyLists:
    def __init__(self, hooks: Hooks) -> None:
        self._hooks = hooks
        self._outcome: Outcome | None = None
        self._lists: dict[LiveLookup, _List] = {}
        # Here the errors of unittest's tests and subtests pass too.
        hooks.wrap(pytest.TestReport, "from_item_and_call", self._report)

    def saw(self, asked: LiveLookup, context: SearchContext, first: Callable[[], Any] | None) -> None:
        """`first` gives the list's first element, unless it is empty."""
        self._hooks.counted(asked)
        lists = self._of_this_test()
        if not (seen := lists.pop(asked, None)):
            seen = _List(Occurrence(self._hooks.session, _as_a_list(asked), context))
        lists[asked], seen.occurrence.context = seen, context
        if seen.has_found:
            return
        if first:
            seen.has_found = True
            with self._hooks.aside():
                seen.occurrence.learn(first)
        else:
            seen.where = "".join(f" at {file}:{line}" for file, line in project_lines(self._hooks.root)[:1])

    def _of_this_test(self) -> dict[LiveLookup, _List]:
        """The latest last."""
        if self._outcome is not self._hooks.session.outcome:
            self._outcome, self._lists = self._hooks.session.outcome, {}
        return self._lists

    def _report(self, _: Hooks, original: Any, item: pytest.Item, call: pytest.CallInfo[None]) -> Any:
        for asked, seen in reversed(self._of_this_test().items()) if call.excinfo else ():
            if call.excinfo and not seen.has_found and (chain := seen.occurrence.chain):
                note_refusal(
                    call.excinfo.value,
                    f"The list {asked.code}{seen.where} is empty, and lists are never healed. When the test "
                    f"passed, it began with the {placed_name(chain.fingerprint.element)}."
                    f"{self._whereabouts(asked, seen.occurrence, chain)}",
                )
                break
        return original(item, call)

    def _whereabouts(self, asked: LiveLookup, occurrence: Occurrence, chain: Chain) -> str:
        # Late: a learnt, passing run needs none of these.
        from surefoot.resolving.claim_checks import first_unmet
        from surefoot.resolving.engine import look
        from surefoot.resolving.outcomes import Located
        from surefoot.source.claims import claims_of_lookup

        with suppress(SurefootError), self._hooks.aside(), refusing_on_failure():  # The page may have closed.
            found = look(occurrence.context.top(), chain, self._hooks.session.settings)
            for each in [found] if isinstance(found, Located) else found.suggestions:
                if not first_unmet(each.frame, each.ref, claims_of_lookup(asked.lookup), is_acted_on=False):
                    name, path = placed_name(each.description), each.description.path
                    return f" That may now be the {name}, at {path}."
            return " Nothing on the page is like that now."
        return ""


def _as_a_list(asked: LiveLookup) -> LiveLookup:
    """A name of its own in the store, so that its element never heals a look-up of one element."""
    if asked.by:
        return replace(asked, by=f"list by {asked.by}")
    return replace(asked, selector=f"list of {asked.selector}")
