"""Lines up the steps of two scripts, in order and in linear time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from surefoot.guard.statements import ComparedStatement

Pair = tuple[ComparedStatement | None, ComparedStatement | None]
Likeness = Callable[[ComparedStatement], Hashable]


def align(
    old: Sequence[ComparedStatement],
    new: Sequence[ComparedStatement],
    agree: Callable[[ComparedStatement, ComparedStatement], bool],
    likenesses: Sequence[Likeness],
) -> Iterator[Pair]:
    """Each step once, beside its counterpart or None. Pairs never cross, so a moved step has none.

    Where steps do not agree, the first likeness finds the place to go on, and the rest pair what was skipped.
    """
    if not (likenesses and old and new):
        yield from ((step, None) for step in old)
        yield from ((None, step) for step in new)
        return
    key = likenesses[0]
    places: dict[Hashable, list[int]] = {}
    here = there = 0
    while here < len(old):
        ahead = there
        while ahead < len(new) and not (agreed := agree(old[here], new[ahead])) and new[ahead].only_waits:
            ahead += 1
        if ahead < len(new) and agreed:
            yield from ((None, step) for step in new[there:ahead])
        else:
            places = places or _places(new, key)
            anchor, ahead = _nearest_anchor(old, here, places, new, there, key)
            yield from align(old[here:anchor], new[there:ahead], agree, likenesses[1:])
            if anchor == len(old):
                return
            here = anchor
        yield old[here], new[ahead]
        here, there = here + 1, ahead + 1
    yield from ((None, step) for step in new[there:])


def _places(steps: Sequence[ComparedStatement], key: Likeness) -> dict[Hashable, list[int]]:
    places = defaultdict(list)
    for at, step in enumerate(steps):
        places[key(step)].append(at)
    return places


def _nearest_anchor(
    old: Sequence[ComparedStatement],
    here: int,
    places: dict[Hashable, list[int]],
    new: Sequence[ComparedStatement],
    there: int,
    key: Likeness,
) -> tuple[int, int]:
    """The pair of like steps that skips the fewest, or the ends. On a tie, the one whose next steps match."""
    best, least = (len(old), len(new)), (len(old) + len(new), False, 0)
    for at in range(here, len(old)):
        if at - here > least[0]:
            break
        same = places.get(key(old[at]), [])
        # The first that is left, and the one that is as far on as this step.
        indexes = {bisect_left(same, there), bisect_left(same, there + at - here)}
        for place in (same[index] for index in indexes if index < len(same)):
            parts_next = list(map(key, old[at + 1 : at + 2])) != list(map(key, new[place + 1 : place + 2]))
            cost = max(at - here, place - there), parts_next, abs(at - here - place + there)
            if cost < least:
                best, least = (at, place), cost
    return best
