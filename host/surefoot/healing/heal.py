"""Heals one failed look-up of a running test, or refuses with suggestions."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from surefoot.browsers.page import DriverFrame
from surefoot.browsers.photo_cache import learnt_picture
from surefoot.browsers.photos import photo_of
from surefoot.chains.chain import Chain
from surefoot.errors import ElementNotFound, SurefootError
from surefoot.healing.broken_locators import Change, repeats
from surefoot.healing.decision import Decision, Need, decide, need_of
from surefoot.healing.replacements import choices_for, why_none_keeps
from surefoot.healing.results import Failure, Heal, LiveLookup
from surefoot.healing.session import Occurrence
from surefoot.model.fingerprint import placed_name
from surefoot.model.picture import sketch_of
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


def heal(
    occurrence: Occurrence, chain: Chain, failed: FailedLookup, remember: Callable[[Change], None]
) -> tuple[Any, Heal]:
    """One look: the test has done the waiting. A refusal is an ElementNotFound that lists the suggestions."""
    session = occurrence.session
    need, decision = _decided(occurrence, chain, failed)
    if decision.is_in_doubt:
        session.outcome.doubted.add(failed.asked)
    if decision.healed:
        healed = _healed_to(decision.healed, occurrence, failed, need, is_suggestion=False)
        remember(_change(chain, decision.healed))
        return healed
    if decision.may_take_first and session.takes_suggestions and not failed.is_in_a_wait:
        element, taken = _healed_to(decision.suggestions[0], occurrence, failed, need, is_suggestion=True)
        session.took(taken)
        return element, taken
    suggested = []
    for each in decision.suggestions:
        with suppress(
            SurefootError
        ):  # One that is gone or out of reach must not cost the refusal its reason.
            suggested.append(_healed_to(each, occurrence, failed, need, is_suggestion=True)[1])
    session.outcome.suggestions += suggested
    if session.for_review and not failed.is_caught:
        is_gone = bool(suggested) or not decision.is_in_doubt  # Otherwise it is there, and differs.
        failure = Failure(decision.reason, is_gone, failed.asked, before=learnt_picture(chain))
        session.outcome.failures.append(failure)
    lines = (f"Suggestion: {each.best} ({each.element}). {each.reason}" for each in suggested)
    raise ElementNotFound("\n".join([decision.reason, *lines]))


def heal_again(
    occurrence: Occurrence, chain: Chain, failed: FailedLookup, earlier: list[Change]
) -> tuple[Any, Heal] | None:
    """Before the test's wait is over: a heal by the same rules, if it also repeats an earlier one."""
    need, decision = _decided(occurrence, chain, failed)
    if decision.healed and repeats(_change(chain, decision.healed), earlier):
        return _healed_to(decision.healed, occurrence, failed, need, is_suggestion=False)
    return None


def _decided(occurrence: Occurrence, chain: Chain, failed: FailedLookup) -> tuple[Need, Decision]:
    settings, context = occurrence.session.settings, occurrence.context
    need = need_of(failed.asked.lookup, is_acted_on=failed.is_acted_on)
    outcome = look(context.top(), chain, settings)
    if context.finds_now():
        raise ElementNotFound(_CAME_LATE)
    return need, _held_back(failed, decide(outcome, chain, need, settings))


def _change(chain: Chain, found: Located) -> Change:
    return Change(chain.fingerprint.element, found.description, found.confidence)


def _held_back(failed: FailedLookup, decision: Decision) -> Decision:
    if not (failed.asked.is_expect or failed.is_caught):
        return decision
    if decision.healed:
        return Decision(
            reason=_ASSERTION if failed.asked.is_expect else _CAUGHT, suggestions=(decision.healed,)
        )
    return replace(decision, may_take_first=False)


def _healed_to(
    found: Located, occurrence: Occurrence, failed: FailedLookup, need: Need, *, is_suggestion: bool
) -> tuple[Any, Heal]:
    """The element, and what would replace the locator."""
    context, frame, name = occurrence.context, cast(DriverFrame, found.frame), placed_name(found.description)
    (choices,) = choices_for(context, frame, [found.ref], need, occurrence.session.settings)
    if not context.reaches(choices.element):
        raise ElementNotFound(f"The {name} is not inside the element that the test searched.")
    locators = choices.keeping_claims or (choices.plain if is_suggestion and need.is_acted_on else ())
    obstacle = "" if locators else why_none_keeps(need)
    healed = Heal(failed.asked, locators, name, found.confidence, found.reason, obstacle, is_suggestion)
    if occurrence.session.for_review and (chain := occurrence.chain):
        after = photo_of(choices.element) or sketch_of(found.description)
        healed = replace(healed, before=learnt_picture(chain), after=after)
    return choices.element, healed
