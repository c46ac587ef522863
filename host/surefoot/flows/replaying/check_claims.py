"""Tells whether the element that a check found still has the words and state that were recorded."""

from collections.abc import Iterable

from msgspec.structs import replace

from surefoot.browsers.locating import matches_in
from surefoot.claims.comparing import is_synonym
from surefoot.claims.from_locator import claims_of
from surefoot.claims.marks import TROUBLES, meanings_of
from surefoot.claims.model import HasText
from surefoot.flows import steps
from surefoot.matching.words import are_opposed
from surefoot.model.fingerprint import Description
from surefoot.model.locator import Locator
from surefoot.resolving.claim_checks import changed_outcome, first_unmet
from surefoot.resolving.outcomes import Located

_OUTCOMES = TROUBLES | {"success"}
# These go by a name, which may have a synonym. Anything else is a message.
_CONTROLS = ("button", "checkbox", "combobox", "link", "menuitem", "radio", "searchbox", "tab", "textbox")
_ANNOUNCEMENTS = ("alert", "alertdialog", "status")
_ADVICE = "If that varies between runs, check it with a plain locator."


def claiming(locators: Iterable[Locator]) -> tuple[Locator, ...]:
    """Those that are more than an address."""
    return tuple(each for each in locators if claims_of(each))


def changed_meaning(step: steps.Step, target: steps.Target, found: Located) -> str | None:
    """The resolver takes other numbers for another run's data. To a check they may be the bug."""
    if not (chain := target.chain):
        earlier = (each.locator.locator for each in found.checks if not each.holds)
        return _unmet_by(found, earlier) if found.healed else None
    then, now = chain.fingerprint.element, found.description
    # The recorded words are compared whole below, and other checks name the words that they expect.
    recorded = tuple(each for each in claims_of(chain.locators[0].locator) if not isinstance(each, HasText))
    compares_words = isinstance(step, steps.ExpectVisible) and not found.point
    return (
        _unmet_by(found, target.locators, then)
        or (_other_words(then, now) if compares_words else None)
        or changed_outcome(then, replace(now, name=then.name, text=then.text))
        or _opposite_state(then, now)
        or first_unmet(found.frame, found.ref, recorded * found.healed, is_acted_on=False, learnt=then)
    )


def _unmet_by(found: Located, locators: Iterable[Locator], then: Description | None = None) -> str | None:
    """For locators that a person chose and that miss the element: the first claim that does not hold."""
    missing = (claims_of(each) for each in locators if found.ref not in matches_in(found.frame, each))
    unmet = (first_unmet(found.frame, found.ref, each, is_acted_on=False, learnt=then) for each in missing)
    return next(filter(None, unmet), None)


def _other_words(then: Description, now: Description) -> str | None:
    was, reads = (_said_by(each, with_text=then.role in _ANNOUNCEMENTS) for each in (then, now))
    plain = [each.casefold().strip(" .:!").split() for each in (was, reads)]
    if plain[0] == plain[1] or (then.role in _CONTROLS and is_synonym(was, reads)):
        return None
    return f'It read "{was}" when it was recorded, and now reads "{reads}". {_ADVICE}'


def _said_by(element: Description, *, with_text: bool) -> str:
    return (element.text if with_text else "") or element.name or element.label or element.text


def _opposite_state(then: Description, now: Description) -> str | None:
    """A message's colour is often a class of the box around it."""
    was, has = (
        frozenset(
            word for name in (*each.classes, *each.ancestry) for word in meanings_of(name, is_class=True)
        )
        for each in (then, now)
    )
    lost, gained = was - has, has - was
    if (lost & _OUTCOMES and gained & _OUTCOMES) or are_opposed(lost, gained):
        before, after = (", ".join(sorted(each)) for each in (lost, gained))
        return f'Its markup said "{before}" when it was recorded, and now says "{after}".'
    return None
