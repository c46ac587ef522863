"""Finds a text or state that a failing locator expected, and that its replacement does not."""

from surefoot.claims.comparing import contradicted_claims, lost_claims
from surefoot.claims.model import Claim, Claims, HasText, within
from surefoot.guard.locator_checks import names_a_control
from surefoot.model.lookup import Lookup
from surefoot.source.action_or_check import purpose_of
from surefoot.source.claims import claims_of_lookup
from surefoot.source.scripts import Script


def changed_expectation(script: Script, old: Lookup, new: Lookup) -> Claim | None:
    """A check keeps all its claims. An action's control may be renamed, but not to another number."""
    if not (before := claims_of_lookup(old)):
        return None
    after, purpose = claims_of_lookup(new), purpose_of(script, old)
    lost: Claims = ()
    if purpose == "check" or (purpose == "unknown" and not names_a_control(old)):
        lost = lost_claims(before, after, is_acted_on=False)
    elif purpose == "unknown":  # A page object's button is most likely there to be clicked.
        lost = tuple(each for each in lost_claims(before, after, is_acted_on=True) if _is_state(each))
    return next(iter([*lost, *contradicted_claims(before, after)]), None)


def _is_state(claim: Claim) -> bool:
    return not any(isinstance(each, HasText) for each in within([claim]))
