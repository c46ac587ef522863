"""What rules a candidate out, however much else agrees. Each rule gives its reason."""

import re

from surefoot.matching.identity import Recorded, is_in_its_row, reads_the_same, stands_with
from surefoot.matching.profile import Profile
from surefoot.matching.words import Words, are_opposed, destroys, spelled, words_in

# Families between which a redesign may move a control.
_INTERCHANGEABLE = ({"action", "static"}, {"entry", "choice"}, {"action", "choice"}, {"action", "toggle"}, {"entry", "static"})
_WORDS_OF_AN_ACTION = 4
_NUMBERED = re.compile(r"[^\W\d][\s#-]*\d+\W*$")


def veto(recorded: Recorded, candidate: Profile) -> str | None:
    target, keys = recorded.profile, recorded.keys
    if target.description.visible and not candidate.description.visible:
        return "it is hidden"
    if target.family != candidate.family and {target.family, candidate.family} not in _INTERCHANGEABLE:
        return "it is another kind of element"
    if _is_opposite(target, candidate):
        return "it does the opposite"
    if _is_other_picture(target, candidate):
        return "it shows another icon"
    if is_in_its_row(recorded, candidate):
        return None
    if keys and (recorded.is_record or _is_other_row(recorded, candidate)):
        return f'it does not stand with "{keys[0]}"'
    if _is_other_number(recorded, candidate):
        return "it has another number"
    return None


def _is_opposite(target: Profile, candidate: Profile) -> bool:
    if not target.essences.isdisjoint(candidate.essences):
        return False
    ours, theirs = _action(target), _action(candidate)
    if not (ours and theirs):
        return False
    only_one_destroys = any(destroys(words) and not destroys(other.meaning) for words, other in ((ours, candidate), (theirs, target)))
    return only_one_destroys or are_opposed(ours, theirs)


def _action(profile: Profile) -> Words:
    """What it says it does. The tail of a long tooltip mentions other things."""
    if not profile.wordings:
        return profile.icon
    return words_in(" ".join(profile.wordings[0].split()[:_WORDS_OF_AN_ACTION]))


def _is_other_picture(target: Profile, candidate: Profile) -> bool:
    """For controls with no words, unless a name that a person wrote vouches for it."""
    if target.wordings or candidate.wordings or not (target.icon and candidate.icon):
        return False
    vouched = any(target.written(name) == candidate.written(name) != "" for name in ("id", "test-id", "name"))
    same = target.icon & candidate.icon or target.drawings & candidate.drawings
    return not (same or vouched or target.address == candidate.address != "")


def _is_other_row(recorded: Recorded, candidate: Profile) -> bool:
    """For an element that was in the only row of its kind."""
    if not (recorded.profile.description.in_row and candidate.description.in_row):
        return False
    # INV-2042 is not INV-2041, even if the rest of the row agrees.
    renumbered = any(_letters(text) == _letters(recorded.keys[0]) for text in candidate.item_texts)
    return renumbered or not any(stands_with(candidate, key) for key in recorded.keys)


def _is_other_number(recorded: Recorded, candidate: Profile) -> bool:
    target = recorded.profile
    ours, theirs = _numbers(target), _numbers(candidate)
    if not (ours and theirs) or ours == theirs or not reads_the_same(target, candidate):
        return False
    tells_twins_apart = any(_numbers(twin) != ours for twin in recorded.twins)
    return tells_twins_apart or (target.family != "static" and bool(_NUMBERED.search(target.wordings[0])))


def _letters(text: str) -> list[str]:
    return [word for word in spelled(text) if not word.isdigit()]


def _numbers(profile: Profile) -> list[str]:
    return [word for text in profile.wordings[:1] for word in spelled(text) if word.isdigit()]
