"""Decides whether a test's broken locator is healed, gets suggestions, or stays broken."""

from msgspec import Struct
from msgspec.structs import replace

from surefoot.chains.chain import Chain
from surefoot.claims.model import Claims
from surefoot.heal_switch import is_healing_off
from surefoot.healing.list_places import Pick, changed_place, pick_of
from surefoot.model.fingerprint import placed_name
from surefoot.model.lookup import Lookup, Tool
from surefoot.model.settings import Settings
from surefoot.resolving.claim_checks import changed_outcome, first_unmet, left_scope
from surefoot.resolving.outcomes import Located, Refusal
from surefoot.source.claims import claims_of_lookup, scopes_of

_MOST_SUGGESTIONS = 3


class Need(Struct, frozen=True):
    """What the test asks of the element."""

    tool: Tool
    claims: Claims
    is_acted_on: bool
    """False for a check, and wherever that is not known."""
    scopes: tuple[str, ...] = ()
    pick: Pick | None = None


def need_of(lookup: Lookup, *, is_acted_on: bool) -> Need:
    return Need(lookup.tool, claims_of_lookup(lookup), is_acted_on, scopes_of(lookup), pick_of(lookup))


class Decision(Struct, frozen=True):
    healed: Located | None = None
    reason: str = ""
    """Why there is no heal."""
    suggestions: tuple[Located, ...] = ()
    may_take_first: bool = False
    """Whether a user who asks for it may have the first suggestion acted on."""
    is_in_doubt: bool = False
    """Something stands there that this look-up must not come to find, so no patch may lead to it."""


def decide(outcome: Located | Refusal, chain: Chain, need: Need, settings: Settings) -> Decision:
    """The test's own locator has failed, so whatever the resolver finds is a heal."""
    is_off = settings.suggest_only or is_healing_off()
    candidates = outcome.suggestions[:_MOST_SUGGESTIONS] if isinstance(outcome, Refusal) else (outcome,)
    objections = [_objection(each, chain, need, settings) for each in candidates]
    if isinstance(outcome, Refusal):
        reason = outcome.reason
    elif objections[0]:
        reason = f"The likeliest element is the {placed_name(outcome.description)}."
    elif is_off:
        reason = "Healing is turned off here."
    else:
        return Decision(outcome)
    # To a check, an element in another state is the finding, and nothing to suggest.
    suggestions = tuple(
        replace(each, reason=objection or each.reason)
        for each, objection in zip(candidates, objections, strict=True)
        if need.is_acted_on or not objection
    )
    if objections and objections[0]:
        reason += f"\n{objections[0]} This may be a bug in the page."
    return Decision(
        reason=reason,
        suggestions=suggestions,
        may_take_first=bool(candidates) and need.is_acted_on and not (objections[0] or is_off),
        is_in_doubt=bool(candidates) or (isinstance(outcome, Refusal) and outcome.reworded is not None),
    )


def _objection(candidate: Located, chain: Chain, need: Need, settings: Settings) -> str | None:
    learnt, is_acted_on = chain.fingerprint.element, need.is_acted_on
    unmet = first_unmet(candidate.frame, candidate.ref, need.claims, is_acted_on=is_acted_on, learnt=learnt)
    if need.pick and not unmet:
        unmet = changed_place(need.pick, chain.fingerprint, candidate, settings, is_acted_on=is_acted_on)
    if unmet or is_acted_on:
        return unmet
    return changed_outcome(learnt, candidate.description) or left_scope(
        candidate.frame, candidate.ref, need.scopes
    )
