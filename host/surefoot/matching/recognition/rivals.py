"""Doubts that come from the other candidates, and from the look-alikes that were recorded."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from surefoot.matching.profile import Profile
from surefoot.matching.recognition import doubts_about
from surefoot.matching.recognition.doubt import Doubt
from surefoot.matching.recognition.markup import agreement, is_named_alike, is_vouched_for
from surefoot.matching.recognition.recorded import Recorded
from surefoot.model.fingerprint import placed_name


class _Closeness(NamedTuple):
    """How far two elements are the same to the letter. The first part that differs decides."""

    reads_the_same: bool
    texts_around: int
    markup: float


def doubts_among(
    target: Recorded, look_alikes: Sequence[Recorded], candidates: Sequence[Profile], *, is_redesign: bool
) -> list[tuple[Doubt, ...]]:
    """Each candidate's own doubts, and then those that its rivals raise."""
    own = [doubts_about(target, each, is_redesign=is_redesign) for each in candidates]
    recognised = [each for each, doubts in zip(candidates, own, strict=True) if not doubts]

    def with_rivals(candidate: Profile, doubts: tuple[Doubt, ...]) -> tuple[Doubt, ...]:
        if any(each.rules_out for each in doubts):
            return doubts
        more = (
            *_of_wrapping(target.profile, candidate, candidates),
            *_of_copies(target.profile, candidate, recognised),
            *_of_look_alikes(target, look_alikes, candidate, is_recognised=not doubts),
            *(() if doubts else _of_equals(target, candidate, recognised)),
        )
        return tuple(each for each in more if each.rules_out)[:1] or (*doubts, *more)

    return [*map(with_rivals, candidates, own)]


def _of_wrapping(then: Profile, now: Profile, candidates: Sequence[Profile]) -> Iterator[Doubt]:
    def is_likelier(inner: Profile) -> bool:
        ours, inners, theirs = (each.styling[0] for each in (then, inner, now))
        return "static" not in (then.family, inner.family) or agreement(ours, inners) > agreement(
            ours, theirs
        )

    held = (each for each in candidates if now.holds(each) and each.description.text == now.description.text)
    if now.family == "static" and any(map(is_likelier, held)):
        yield Doubt("kind", "it only wraps another element", rules_out=True)
    wholes = (each for each in candidates if each.holds(now) and each.plain_wordings & then.plain_wordings)
    if now.family == "static" and now.has_icon and not now.says and any(wholes):
        yield Doubt("kind", "it is only the icon of another element", rules_out=True)


def _of_copies(then: Profile, now: Profile, recognised: Sequence[Profile]) -> Iterator[Doubt]:
    """A button that shows only under the pointer is transparent too, but it stays where it was."""
    if now.description.unseen and then.description.context and not then.description.unseen:
        has_an_original = any(not (each.description.unseen or each.holds(now)) for each in recognised)
        is_a_copy = has_an_original or then.shape != now.shape
        if is_a_copy or then.family == "static":
            yield Doubt("kind", "it is a copy that nobody sees", rules_out=is_a_copy)


def _of_look_alikes(
    target: Recorded, look_alikes: Sequence[Recorded], now: Profile, *, is_recognised: bool
) -> Iterator[Doubt]:
    """What is as like a recorded look-alike, and is recognised as that one, is not the element."""
    ours = _closeness(target.profile, now)
    has_its_ids = any(now.ids) and now.ids == target.profile.ids
    for rival in look_alikes:
        theirs = _closeness(rival.profile, now)
        is_nearer = theirs > ours if is_recognised else theirs >= ours or theirs.markup > ours.markup
        is_told_apart = rival.profile not in target.doubles and (theirs.reads_the_same or not has_its_ids)
        if is_nearer and is_told_apart and not doubts_about(rival, now, is_redesign=True):
            name = placed_name(rival.profile.description)
            yield Doubt("rivals", f"it is the {name} that stood near the element", rules_out=True)
            return


def _of_equals(target: Recorded, now: Profile, recognised: Sequence[Profile]) -> Iterator[Doubt]:
    """Among elements that read the same, only the markup or an unchanged order can tell which is which."""
    then = target.profile
    equals = [each for each in recognised if each is not now and _are_repeats(each, now)]
    is_named = is_named_alike(then, now) and not any(is_named_alike(then, each) for each in equals)
    if is_named and then.shape != now.shape:
        return
    ours = _closeness(then, now)
    tied = [each for each in equals if _closeness(then, each) == ours]
    doubles = [
        each
        for each in target.doubles
        if _closeness(each, now) > ours or (_closeness(each, now) == ours and _are_repeats(each, then))
    ]
    has_an_exact_rival = not (ours.reads_the_same or then.icon & now.icon) and any(
        each.family == then.family
        and each.plain_wordings & then.plain_wordings
        and not each.is_related_to(now)
        for each in recognised
    )
    if has_an_exact_rival or any(_closeness(then, each) > ours for each in equals):
        yield Doubt("rivals", "another is more like the element")
    elif tied and not doubles and then.description.path != now.description.path:
        yield Doubt("tie", "another reads the same")
    elif len(tied) < len(doubles):
        yield Doubt("rivals", "it had a twin, and one of the two is gone")


def _are_repeats(one: Profile, other: Profile) -> bool:
    ours, theirs = ((each.shape, each.styling[0], each.description.unseen) for each in (one, other))
    return ours == theirs


def _closeness(then: Profile, now: Profile) -> _Closeness:
    theirs = {each.text for each in now.mentions_as_in(then)}
    kept = sum(each.text in theirs for each in then.mentions if each.kind != "note" or not then.has_letters)
    markup = (
        agreement(then.identifiers, now.identifiers),
        is_named_alike(then, now),
        is_vouched_for(then, now, is_rewritten=then.shape != now.shape),
        then.shape == now.shape,
        *map(agreement, then.styling, now.styling),
    )
    return _Closeness(bool(then.plain_wordings & now.plain_wordings), kept, sum(markup))
