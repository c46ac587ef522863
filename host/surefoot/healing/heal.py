"""Heals one failed look-up of a running test, or refuses with suggestions."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from surefoot.browsers.page import DriverFrame
from surefoot.chains.chain import Chain
from surefoot.dialects import playwright, selenium
from surefoot.errors import ElementNotFound
from surefoot.healing.decision import Decision, Need, decide, need_of
from surefoot.healing.replacements import choices_for, why_none_keeps
from surefoot.healing.results import Heal, LiveLookup, Replacement
from surefoot.healing.session import Occurrence
from surefoot.model.fingerprint import placed_name
from surefoot.model.locator import Locator
from surefoot.resolving.engine import look
from surefoot.resolving.outcomes import Located

_CAME_LATE = "The locator does find the element, but only after the test gave up. Wait longer for it."
_CAUGHT = "The test catches this failure itself, so finding nothing may be its answer."
_ASSERTION = "Surefoot never heals an assertion."


class FailedLookup(Struct, frozen=True):
    """What the runner knows of a look-up that failed."""

    asked: LiveLookup
    is_acted_on: bool
    is_caught: bool
    is_in_a_wait: bool


def heal(occurrence: Occurrence, chain: Chain, failed: FailedLookup) -> tuple[Any, Heal]:
    """One look: the test has done the waiting. A refusal is an ElementNotFound that lists the suggestions."""
    session, context = occurrence.session, occurrence.context
    need = need_of(failed.asked.lookup, is_acted_on=failed.is_acted_on)
    outcome = look(context.top(), chain, session.settings)
    if context.finds_now():
        raise ElementNotFound(_CAME_LATE)
    decision = _held_back(failed, decide(outcome, chain, need, session.settings))
    if decision.is_in_doubt:
        session.outcome.doubted.add(failed.asked)
    takes_first = decision.may_take_first and session.takes_suggestions and not failed.is_in_a_wait
    if taken := decision.healed or (takes_first and decision.suggestions[0]):
        if not (found := _heals(occurrence, failed, need, [taken], is_suggestion=takes_first)):
            name = placed_name(taken.description)
            raise ElementNotFound(f"The {name} is not inside the element that the test searched.")
        if takes_first:
            session.took(found[0][1])
        return found[0]
    suggested = [
        each for _, each in _heals(occurrence, failed, need, decision.suggestions, is_suggestion=True)
    ]
    session.outcome.suggestions += suggested
    lines = (f"Suggestion: {each.best} ({each.element}). {each.reason}" for each in suggested)
    raise ElementNotFound("\n".join([decision.reason, *lines]))


def _held_back(failed: FailedLookup, decision: Decision) -> Decision:
    if not (failed.asked.is_expect or failed.is_caught):
        return decision
    if decision.healed:
        return Decision(
            reason=_ASSERTION if failed.asked.is_expect else _CAUGHT, suggestions=(decision.healed,)
        )
    return replace(decision, may_take_first=False)


def _heals(
    occurrence: Occurrence, failed: FailedLookup, need: Need, found: Sequence[Located], *, is_suggestion: bool
) -> list[tuple[Any, Heal]]:
    """Each element that the look-up could reach, with what would replace the locator."""
    context, heals = occurrence.context, []
    for each in found:
        frame = cast(DriverFrame, each.frame)
        (choices,) = choices_for(context, frame, [each.ref], need, occurrence.session.settings)
        if not context.reaches(choices.element):
            continue
        locators = choices.keeping_claims or (choices.plain if is_suggestion and need.is_acted_on else ())
        replacements = tuple(Replacement(locator, _code(failed.asked, locator)) for locator in locators)
        obstacle = "" if locators else why_none_keeps(need)
        name = placed_name(each.description)
        healed = Heal(failed.asked, replacements, name, each.confidence, each.reason, obstacle, is_suggestion)
        heals.append((choices.element, healed))
    return heals


def _code(asked: LiveLookup, locator: Locator) -> str:
    if asked.tool == "selenium":
        return selenium.pair_as_code(*selenium.lookup([*locator.scope, locator.target]))
    return playwright.write(playwright.PYTHON, locator).removeprefix("page.")
