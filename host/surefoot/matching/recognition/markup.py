"""What the markup says: whether it was rewritten, and whether it vouches for a candidate."""

import re
from collections.abc import Iterable, Iterator, Sequence

from surefoot.matching.profile import Profile
from surefoot.matching.recognition.doubt import Doubt
from surefoot.matching.words import Words, are_opposed, destroys, purposeful, words_in

# How much each part of the markup says. Another state often changes a class, and seldom those above it.
_TAG, _PATH, _CLASSES, _ANCESTRY = 1.5, 1, 0.5, 2
_REWRITTEN_SHARE = 0.25
_SEPARATORS = re.compile(r"[\W_]+")


def is_redesign(recorded: Sequence[Profile], page: Iterable[Profile]) -> bool:
    """Whether nothing is built as the element was, nor as most of its neighbours were. It comes first."""
    then, *look_alikes = recorded
    built = {(each.shape, each.styling) for each in page}
    near = (each for each in look_alikes if each.description.landmark == then.description.landmark)
    kept = [(each.shape, each.styling) in built for each in near]
    return (then.shape, then.styling) not in built and 2 * sum(kept) <= len(kept)


def has_other_markup(then: Profile, now: Profile) -> bool:
    parts = [
        (_TAG, float(then.description.tag != now.description.tag)),
        (_PATH, float(then.shape != now.shape)),
    ]
    for weight, ours, theirs in zip((_CLASSES, _ANCESTRY), then.styling, now.styling, strict=True):
        parts += [(weight, 1 - agreement(ours, theirs))] if ours or theirs else []
    return sum(weight * changed for weight, changed in parts) >= _REWRITTEN_SHARE * sum(w for w, _ in parts)


def agreement(ours: Words, theirs: Words) -> float:
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else 0


def is_vouched_for(then: Profile, now: Profile, *, is_rewritten: bool) -> bool:
    """Whether it leads to the same address, or sends its value under the same name."""
    if then.family == "action":
        return (
            then.address in (now.address, now.submits_to)
            if then.address
            else then.submits_to == now.address != ""
        )
    is_chosen = then.family in ("radio", "toggle")
    # A numbered name, such as "lines[0].price", moves on to the next row while the markup stays.
    name = then.attribute("name") if is_rewritten else then.written("name")
    return _is_same_name(name, now.attribute("name")) and not (
        is_chosen and then.attribute("value") != now.attribute("value")
    )


def is_named_alike(then: Profile, now: Profile) -> bool:
    """Whether an id or name that says what it is for was kept. Such names outlive their meaning."""
    return any(_is_same_name(then.written(each), now.attribute(each)) for each in ("id", "test-id", "name"))


def leads_elsewhere(then: Profile, now: Profile) -> bool:
    return bool(then.address and now.address) and then.address_words != now.address_words


def leads_near(then: Profile, now: Profile) -> bool:
    """Whether one address is the other with a query added."""
    shorter, longer = sorted((then.address, now.address), key=len)
    return bool(shorter) and longer.startswith(f"{shorter}?")


def doubts_of_markup(then: Profile, now: Profile) -> Iterator[Doubt]:
    """For markup that stayed, in which one name turned: `alert-success` to `alert-danger`."""
    for ours, theirs in (
        (then.identifiers, now.identifiers),
        (then.classes, now.classes),
        (then.address_words, now.address_words),
        (words_in(then.submits_to), words_in(now.submits_to)),
    ):
        if are_opposed(ours, theirs) or (ours and destroys(theirs) and not destroys(then.meaning | ours)):
            turned = ", ".join(sorted(theirs - ours))
            yield Doubt("words", f'its markup now says "{turned}"', rules_out=then.family == "static")


def _is_same_name(ours: str, theirs: str) -> bool:
    is_same = _SEPARATORS.sub("", ours).lower() == _SEPARATORS.sub("", theirs).lower()
    return is_same and bool(purposeful(words_in(ours)))
