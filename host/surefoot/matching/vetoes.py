"""What rules a candidate out, however much else agrees. Each rule gives its reason."""

import re
from itertools import product

from rapidfuzz.distance import Indel

from surefoot.matching.identity import Recorded, is_in_its_row, reads_the_same
from surefoot.matching.profile import Profile
from surefoot.matching.words import Words, are_opposed, destroys, purposeful, spelled, words_in

# Families between which a redesign may move a control.
_INTERCHANGEABLE = (
    {"action", "static"},
    {"entry", "choice"},
    {"action", "choice"},
    {"action", "toggle"},
    {"entry", "static"},
)
_PROSE_ROLES = ("heading", "paragraph")
_SIMILAR_SPELLING = 0.7
_WORDS_OF_AN_ACTION = 4
_NUMBERED = re.compile(r"[^\W\d][\s#-]*\d+\W*$")


def veto(recorded: Recorded, candidate: Profile) -> str | None:
    target, keys = recorded.profile, recorded.keys
    if target.description.visible and not candidate.description.visible:
        return "it is hidden"
    if target.family != candidate.family and {target.family, candidate.family} not in _INTERCHANGEABLE:
        return "it is another kind of element"
    if target.family != "static" and candidate.description.role in _PROSE_ROLES:
        return "it is not a control"
    if _is_opposite(target, candidate):
        return "it does the opposite"
    if _shows_something_else(target, candidate):
        return "it says something else" if target.wordings else "it shows another icon"
    if _is_other_dialog(target, candidate):
        return "it is in another dialog"
    if is_in_its_row(recorded, candidate):
        return None
    if keys and (recorded.is_record or (target.description.in_row and candidate.description.in_row)):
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
    only_one_destroys = any(
        destroys(words) and not destroys(_shown(other))
        for words, other in ((ours, candidate), (theirs, target))
    )
    return only_one_destroys or are_opposed(ours, theirs)


def _shown(profile: Profile) -> Words:
    """Where there are words to read, an id that was left behind does not speak for it."""
    return profile.words | profile.icon if profile.wordings else profile.meaning


def _action(profile: Profile) -> Words:
    """What it says it does. The tail of a long tooltip mentions other things."""
    if not profile.wordings:
        return profile.icon
    return words_in(" ".join(profile.wordings[0].split()[:_WORDS_OF_AN_ACTION]))


def _shows_something_else(target: Profile, candidate: Profile) -> bool:
    """Nothing that people see on the two controls agrees, and nothing in their markup vouches for it."""
    if target.family == "static" or target.icon & candidate.icon or target.drawings & candidate.drawings:
        return False
    if target.wordings and candidate.wordings:
        spellings = (
            Indel.normalized_similarity(*pair) for pair in product(target.essences, candidate.essences)
        )
        differs = target.words.isdisjoint(candidate.meaning) and max(spellings) < _SIMILAR_SPELLING
    else:
        differs = bool(target.icon and candidate.icon) and not (target.wordings or candidate.wordings)
    return differs and not (
        purposeful(target.identifiers & candidate.meaning) or target.address == candidate.address != ""
    )


def _is_other_dialog(target: Profile, candidate: Profile) -> bool:
    ours, theirs = target.description, candidate.description
    are_titled_dialogs = all(each.landmark.endswith("dialog") and each.section for each in (ours, theirs))
    titles = words_in(ours.section), words_in(theirs.section)
    return are_titled_dialogs and (titles[0].isdisjoint(titles[1]) or are_opposed(*titles))


def _is_other_number(recorded: Recorded, candidate: Profile) -> bool:
    target = recorded.profile
    ours, theirs = _numbers(target), _numbers(candidate)
    if not (ours and theirs) or ours == theirs or not reads_the_same(target, candidate):
        return False
    tells_twins_apart = any(_numbers(twin) != ours for twin in recorded.twins)
    return tells_twins_apart or (target.family != "static" and bool(_NUMBERED.search(target.wordings[0])))


def _numbers(profile: Profile) -> list[str]:
    return [word for text in profile.wordings[:1] for word in spelled(text) if word.isdigit()]
