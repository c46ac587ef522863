"""One failed look-up, under either tool: it is healed, gets suggestions, or stays failed."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from functools import cache
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from surefoot.browsers.page import Frame
from surefoot.chains.chain import Chain
from surefoot.claims.model import Unreadable
from surefoot.errors import ElementNotFound, SurefootError
from surefoot.heal_switch import no_heal
from surefoot.healing.deciding import Decision, Need, decide, keeping_claims, need_of, why_none_keeps
from surefoot.healing.results import Asked, Heal, Replacement
from surefoot.healing.source_locations import lookup_of
from surefoot.model.fingerprint import placed_name
from surefoot.model.locator import Locator
from surefoot.pytest_plugin.call_sites import is_caught, project_frames
from surefoot.pytest_plugin.watching import Watch
from surefoot.resolving.engine import look
from surefoot.resolving.outcomes import Located

_CAME_LATE = "The locator does find the element, but only after the test gave up. Wait longer for it."
_CAUGHT = "The test catches this failure itself, so finding nothing may be its answer."
_ASSERTION = "Surefoot never heals an assertion."


class Elements(Protocol):
    """The page as one look-up of one tool sees it."""

    def top(self) -> Frame: ...

    def works_now(self) -> bool:
        """Whether the test's own locator finds its element after all."""

    def element(self, located: Located) -> Any:
        """Raises ElementNotFound if the look-up could not reach it."""

    def ways_to(self, element: Any) -> list[Locator]:
        """From a fresh capture, best first."""

    def replacement(self, way: Locator, element: Any) -> Replacement | None:
        """None unless the tool finds that element alone with it."""


class Failed(Struct, frozen=True):
    asked: Asked
    old: str
    """As code."""
    errors: tuple[type[BaseException], ...]
    """What the test gets if there is no heal."""
    is_acted_on: bool
    is_in_a_wait: bool = False


def find(watch: Watch, failed: Failed, chain: Chain, elements: Elements) -> tuple[Any, Heal]:
    """One look: the test has done the waiting. A refusal is an ElementNotFound that lists the suggestions."""
    lookup = lookup_of(failed.asked, failed.old)
    acts = failed.is_acted_on
    need = need_of(lookup, is_acted_on=acts) if lookup else Need((Unreadable(failed.old),), acts)
    with no_heal() if watch.is_marked_no_heal else nullcontext():
        outcome = look(elements.top(), chain, watch.settings)
        if elements.works_now():
            raise ElementNotFound(_CAME_LATE)
        decision = _held_back(watch, failed, decide(outcome, chain, need, watch.settings))
    failed = replace(failed, asked=watch.placed(failed.asked))
    if decision.healed:
        return _found(failed, need, decision.healed, elements)
    if decision.is_in_doubt:
        watch.outcome.doubted.add(failed.asked)
    if decision.may_take_first and watch.takes_suggestions and not failed.is_in_a_wait:
        element, heal = _found(failed, need, decision.suggestions[0], elements, is_suggestion=True)
        watch.took(heal)
        return element, heal
    suggested = list(_suggested(failed, need, decision.suggestions, elements))
    watch.outcome.suggestions += suggested
    lines = (f"Suggestion: {each.best} ({each.element}). {each.reason}" for each in suggested)
    raise ElementNotFound("\n".join([decision.reason, *lines]))


def _held_back(watch: Watch, failed: Failed, decision: Decision) -> Decision:
    if failed.asked.is_expect:
        reason = _ASSERTION
    elif is_caught(project_frames(watch.root), failed.errors):
        reason = _CAUGHT
    else:
        return decision
    if decision.healed:
        return Decision(reason=reason, suggestions=(decision.healed,))
    return replace(decision, may_take_first=False)


def _suggested(failed: Failed, need: Need, found: Iterable[Located], elements: Elements) -> Iterator[Heal]:
    for each in found:
        with suppress(SurefootError):  # One that is out of reach must not cost the refusal its reason.
            yield _found(failed, need, each, elements, is_suggestion=True)[1]


def _found(
    failed: Failed, need: Need, located: Located, elements: Elements, *, is_suggestion: bool = False
) -> tuple[Any, Heal]:
    element = elements.element(located)
    tried = cache(lambda way: elements.replacement(way, element))
    # One that is unique only once a claim is added would find another element when that claim fails.
    ways = [each for each in elements.ways_to(element) if tried(each)]
    keeping = list(filter(tried, keeping_claims(ways, need, located.description)))
    offered = keeping or (ways if is_suggestion and need.is_acted_on else [])
    replacements = tuple(dict.fromkeys(filter(None, map(tried, offered))))
    return element, Heal(
        failed.asked,
        failed.old,
        replacements,
        placed_name(located.description),
        located.confidence,
        located.reason,
        obstacle="" if replacements else why_none_keeps(need),
        is_suggestion=is_suggestion,
    )
