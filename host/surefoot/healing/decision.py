"""Decides whether a test's broken locator is healed, gets suggestions, or stays broken."""

import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from surefoot.browsers.locating import matches_in
from surefoot.chains.chain import Chain
from surefoot.claims.model import Claims
from surefoot.dialects.playwright import lookup_in_words
from surefoot.errors import BrowserError
from surefoot.heal_switch import is_healing_off
from surefoot.model.fingerprint import placed_name
from surefoot.model.locator import Locator, Markup, XPath
from surefoot.model.lookup import Call, Lookup, Tool
from surefoot.model.settings import Settings
from surefoot.resolving.claim_checks import changed_outcome, first_unmet, left_scope
from surefoot.resolving.outcomes import Located, Refusal
from surefoot.source.claims import claims_of_lookup, scopes_of

_MOST_SUGGESTIONS = 3
_ENDS = {0: "first", -1: "last"}
_PLACE = re.compile(r"\[\d+\]")
_POSITION = re.compile(r"nth[-(]|\[\d+\]")
_ROW_NUMBER = re.compile(r"(/li|/tr)\[\d+\]")


class Need(Struct, frozen=True):
    """What the test asks of the element."""

    tool: Tool
    claims: Claims
    is_acted_on: bool
    """False for a check, and wherever that is not known."""
    scopes: tuple[str, ...] = ()
    picks_by_position: bool = False
    end: int | None = None
    """0 or -1, where it asks for the first or the last of its kind and names nothing else."""


def need_of(lookup: Lookup, *, is_acted_on: bool) -> Need:
    picks = bool(_POSITION.search(lookup_in_words(lookup)))
    claims = claims_of_lookup(lookup)
    ends = [end for end in _ENDS if Call("nth", (end,)) in lookup.calls]
    is_narrowed = any(call.method == "filter" for call in lookup.calls)
    end = ends[0] if len(ends) == 1 and not is_narrowed else None
    return Need(lookup.tool, claims, is_acted_on, scopes_of(lookup), picks, end)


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
    objections = [_objection(each, chain, need) for each in candidates]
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


def _objection(candidate: Located, chain: Chain, need: Need) -> str | None:
    learnt = chain.fingerprint.element
    unmet = first_unmet(
        candidate.frame, candidate.ref, need.claims, is_acted_on=need.is_acted_on, learnt=learnt
    )
    if unmet := unmet or _left_its_end(candidate, chain, need.end):
        return unmet
    if need.is_acted_on:
        return None
    # To a check, where the element stands is a part of the answer.
    was, now = learnt.path, candidate.description.path
    if need.picks_by_position and was != now and _ROW_NUMBER.sub(r"\1", was) == _ROW_NUMBER.sub(r"\1", now):
        return "Its row has another place in the list, and the locator asks for a place."
    return changed_outcome(learnt, candidate.description) or left_scope(
        candidate.frame, candidate.ref, need.scopes
    )


def _left_its_end(candidate: Located, chain: Chain, end: int | None) -> str | None:
    """A test that opens the first message means the newest, so another order may be its finding."""
    learnt, now = chain.fingerprint.element, candidate.description
    kind = (_PLACE.sub("", learnt.path), learnt.classes)
    if end is None or not any(
        (_PLACE.sub("", each.path), each.classes) == kind for each in chain.fingerprint.look_alikes
    ):
        return None
    with suppress(BrowserError):  # A path through a shadow root is no XPath.
        peers = [
            matches_in(candidate.frame, Locator(each))
            for each in (XPath(_PLACE.sub("", now.path)), Markup(now.tag, classes=now.classes))
        ]
        alike = [ref for ref in peers[0] if ref in peers[1]]
        if alike and alike[end] != candidate.ref:
            return f"It is no longer the {_ENDS[end]} of its list, and the locator asks for that."
    return None
