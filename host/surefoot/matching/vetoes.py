"""What rules a candidate out, however much else agrees. Each rule gives its reason."""

import re

from surefoot.matching.identity import reads_the_same, stands_with
from surefoot.matching.profile import Profile
from surefoot.matching.words import are_opposed, destroys, spelled, words_in

# Families between which a redesign may move a control.
_INTERCHANGEABLE = ({"action", "static"}, {"entry", "choice"}, {"action", "choice"}, {"action", "toggle"}, {"entry", "static"})
_NUMBERED = re.compile(r"[^\W\d][\s#-]*\d+\W*$")


def veto(target: Profile, twins: list[Profile], keys: tuple[str, ...], candidate: Profile) -> str | None:
    if target.description.visible and not candidate.description.visible:
        return "it is hidden"
    if target.family != candidate.family and {target.family, candidate.family} not in _INTERCHANGEABLE:
        return "it is another kind of element"
    if _is_opposite(target, candidate):
        return "it does the opposite"
    if keys and _is_other_row(keys, candidate):
        return f'it does not stand with "{keys[0]}"'
    if not (keys and stands_with(candidate, keys[0])) and _is_other_number(target, twins, candidate):
        return "it has another number"
    return None


def _is_opposite(target: Profile, candidate: Profile) -> bool:
    if not target.essences.isdisjoint(candidate.essences):
        return False
    ours, theirs = (words_in(each.wordings[0]) if each.wordings else each.icon for each in (target, candidate))
    if not (ours and theirs):
        return False
    return are_opposed(ours, theirs) or any(
        destroys(words) and not destroys(other.meaning) for words, other in ((ours, candidate), (theirs, target))
    )


def _is_other_row(keys: tuple[str, ...], candidate: Profile) -> bool:
    if stands_with(candidate, keys[0]):
        return False
    # INV-2042 is not INV-2041, even if the rest of the row agrees.
    renumbered = any(_letters(text) == _letters(keys[0]) for text in candidate.item_texts)
    return renumbered or (bool(candidate.item_texts) and not any(stands_with(candidate, key) for key in keys))


def _is_other_number(target: Profile, twins: list[Profile], candidate: Profile) -> bool:
    ours, theirs = _numbers(target), _numbers(candidate)
    if not (ours and theirs) or ours == theirs or not reads_the_same(target, candidate):
        return False
    tells_twins_apart = any(_numbers(twin) != ours for twin in twins)
    return tells_twins_apart or (target.family != "static" and bool(_NUMBERED.search(target.wordings[0])))


def _letters(text: str) -> list[str]:
    return [word for word in spelled(text) if not word.isdigit()]


def _numbers(profile: Profile) -> list[str]:
    return [word for text in profile.wordings[:1] for word in spelled(text) if word.isdigit()]
