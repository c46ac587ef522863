"""What set the element apart from its look-alikes: its row, its card or its section."""

import re
from collections.abc import Iterable
from itertools import accumulate

from msgspec import Struct

from surefoot.matching.profile import Profile
from surefoot.matching.words import essence
from surefoot.scoring.patterns import is_volatile_text

_MOST_PIECES = 4
_PLACE = re.compile(r"\[\d+\]")


class Recorded(Struct, frozen=True):
    """An element of the fingerprint, seen among the others."""

    profile: Profile
    twins: tuple[Profile, ...]
    keys: tuple[str, ...]
    """The texts around it that were not around its twins, the most telling first."""
    is_record: bool
    """It belongs to one of several like rows or cards, so that without its first key it is another's."""


def recorded_among(profile: Profile, fingerprint: list[Profile]) -> Recorded:
    element = profile.description
    twins = tuple(each for each in fingerprint if each is not profile and reads_the_same(profile, each))
    # "Page 2" needs no row to tell it from "Page 3". A price does, since prices change.
    confusable = [each for each in twins if each.essences == profile.essences or profile.family == "static"]
    if not confusable:
        # Forms are laid out in lists too, and there the label says which field it is.
        is_labelled_field = bool(element.label) and profile.family in ("entry", "choice")
        keys = _telling_first(element.items[0]) if element.in_row and not is_labelled_field else ()
        return Recorded(profile, twins, keys, is_record=False)
    shared = {essence(text) for twin in confusable for text in _texts_around(twin)}
    groups = (
        [text for text in texts if text and essence(text) not in shared]
        for texts in (*element.items, (element.section,))
    )
    keys = _telling_first(next(filter(None, groups), []))
    is_repeated = any(_shape(twin) == _shape(profile) for twin in confusable)
    return Recorded(profile, twins, keys, is_record=bool(keys) and is_repeated)


def reads_the_same(one: Profile, other: Profile) -> bool:
    """Twins are of one kind, with the same words but for numbers or, having none, the same icon."""
    if one.family != other.family:
        return False
    if one.words or other.words:
        return _letters(one) == _letters(other)
    return (one.icon, one.drawings) == (other.icon, other.drawings)


def is_in_its_row(recorded: Recorded, candidate: Profile) -> bool:
    return bool(recorded.keys) and stands_with(candidate, recorded.keys[0])


def stands_with(candidate: Profile, text: str) -> bool:
    """Whether that very text is in its row or over its section: "Phone case" does not stand for "Phone"."""
    element, wanted = candidate.description, essence(text)
    # The last card of its kind cannot be recognised as one, so what comes just before it has to do.
    texts = [*map(essence, (*_texts_around(candidate), *(() if element.items else element.before)))]
    # New markup may cut a text in pieces.
    return any(wanted in accumulate(texts[start : start + _MOST_PIECES]) for start in range(len(texts)))


def _telling_first(texts: Iterable[str]) -> tuple[str, ...]:
    """Row numbers, dates and amounts change while the row stays the same one."""
    return tuple(sorted(texts, key=lambda text: is_volatile_text(text) or (text.isdigit() and len(text) < 3)))


def _texts_around(profile: Profile) -> tuple[str, ...]:
    return (*profile.item_texts, profile.description.section)


def _shape(profile: Profile) -> str:
    return _PLACE.sub("", profile.description.path)


def _letters(profile: Profile) -> frozenset[str]:
    return frozenset(word for word in profile.words if not word.isdigit())
