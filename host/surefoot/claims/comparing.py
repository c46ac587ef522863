"""Whether one locator still claims all that another did. It needs no page."""

import re
import unicodedata
from collections.abc import Iterator

from surefoot.claims.from_locator import claims_of
from surefoot.claims.model import (
    Axis,
    Claim,
    Claims,
    Either,
    HasText,
    Mark,
    NoOtherMark,
    Not,
    Relative,
    State,
    Unreadable,
    within,
)
from surefoot.matching.recognition.wording import says_the_same
from surefoot.matching.words import words_in
from surefoot.model.locator import Locator

_QUOTED = re.compile(r"""(["'])(.+?)\1""")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")


def lost_claims(old: Claims, new: Claims, *, is_acted_on: bool) -> Claims:
    """Those of `old` that `new` changes, loosens or drops. A control that is acted on may take a synonym."""
    return tuple(each for each in old if not _is_kept(each, None, new, is_acted_on))


def contradicted_claims(old: Claims, new: Claims) -> Claims:
    """Those of `old` in whose place `new` has another number, or another value of the same state."""
    lost = list(_leaves(lost_claims(old, new, is_acted_on=True)))
    gained = list(_leaves(lost_claims(new, old, is_acted_on=True)))
    return tuple(each for each in lost if any(_contradicts(each, other) for other in gained))


def is_synonym(one: str, other: str) -> bool:
    """Whether a control may go by either name. A currency is as much a part of a price as its number."""
    if not words_in(one):
        return one.split() == other.split()
    return _signs(one) == _signs(other) and says_the_same(one, other)


def _signs(text: str) -> list[str]:
    return [each for each in text if each == "%" or unicodedata.category(each) == "Sc"]


def _leaves(claims: Claims) -> Iterator[Claim]:
    return (each for each in within(claims) if isinstance(each, HasText | State))


def _contradicts(old: Claim, new: Claim) -> bool:
    if isinstance(old, HasText) and isinstance(new, HasText):
        was, now = ([*_FIGURE.findall(each.text), *_signs(each.text)] for each in (old, new))
        return bool(was and now) and was != now
    if isinstance(old, State) and isinstance(new, State):
        return old.subject == new.subject and old.value != new.value
    return False


def _is_kept(old: Claim, place: Axis | None, new: Claims, is_acted_on: bool) -> bool:
    match old:
        case Relative(axis, _, claims):
            is_of_the_control = is_acted_on and axis == "inside"
            return all(_is_kept(each, place or axis, new, is_of_the_control) for each in claims)
        case Either(options) if any(
            all(_is_kept(each, place, new, is_acted_on) for each in option) for option in options if option
        ):
            return True
        case Unreadable(written):
            texts = (HasText(text, match="part") for _, text in _QUOTED.findall(written))
            return old in within(new) or all(_is_kept(each, "near", new, is_acted_on) for each in texts)
        case NoOtherMark():  # It names no state that a new locator could repeat.
            return True
        case State(binds_actions=False) if is_acted_on:
            return True
    return any(_keeps(each, None, old, place, is_acted_on) for each in new)


def _keeps(new: Claim, new_place: Axis | None, old: Claim, place: Axis | None, is_acted_on: bool) -> bool:
    if isinstance(new, Relative):
        return any(_keeps(each, new_place or new.axis, old, place, is_acted_on) for each in new.claims)
    if isinstance(new, Either) and new != old:
        return all(
            any(_keeps(each, new_place, old, place, is_acted_on) for each in option) for option in new.options
        )
    if isinstance(old, HasText) and isinstance(new, HasText):
        # A row's words may come to name its button, but the element's own must not move out of it.
        return (place is not None or new_place in (None, "inside")) and _says(new, old, is_acted_on)
    if (place is None) != (new_place is None):
        return False
    match old, new:
        case State(), State():
            return (old.subject, old.value) == (new.subject, new.value)
        case Mark(), Mark():
            return old.meaning == new.meaning
        case Mark(), State():
            return old.meaning in (new.value, new.subject if new.value == "true" else "")
        case Not(), Not():
            pairs = ((old.claims, new.claims), (new.claims, old.claims))
            return not any(lost_claims(*pair, is_acted_on=False) for pair in pairs)
    return old == new


def _says(new: HasText, old: HasText, is_acted_on: bool) -> bool:
    if "pattern" in (old.match, new.match):
        return (old.text, old.match) == (new.text, new.match)
    if new.match not in ("whole", old.match) and old.match != "part":  # "Paid" is a part of "Unpaid".
        return False
    was, now = (" ".join(each.text.split()) for each in (old, new))
    if old.ignores_case or old.source == "shown":
        was, now = was.lower(), now.lower()
    return was == now or (is_acted_on and (is_synonym(was, now) or (old.match == "part" and was in now)))


def added_texts(claims: Claims, new: Locator) -> set[str]:
    """The words of the element itself that a new locator names, and these claims do not."""
    named = {each.text for each in claims_of(Locator(new.target)) if isinstance(each, HasText)}
    return named - {each.text for each in claims if isinstance(each, HasText)}
