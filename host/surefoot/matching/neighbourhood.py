"""What became of the element's look-alikes, and what that says about a candidate.

If they all stand as they stood, a missing element was removed. If they were all reworded, so was it.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from statistics import fmean

from surefoot.matching.evidence import likeness, nearness
from surefoot.matching.identity import Recorded, reads_the_same
from surefoot.matching.profile import Profile
from surefoot.matching.rarity import Rarity

_RECOGNISED = 0.3
_MOST_COMPARED = 20
_NEAREST_NEIGHBOURS = 2
_SAME_DISTANCE_PIXELS = 60
_MOST_TWINS_RECORDED = 4


class Neighbourhood:
    def __init__(
        self, target: Recorded, look_alikes: list[Recorded], page: Sequence[Profile], rarity: Rarity
    ) -> None:
        self._target, self._rarity = target, rarity
        self._look_alikes = [each.profile for each in look_alikes]
        by_word: defaultdict[str, list[Profile]] = defaultdict(list)
        for each in page if look_alikes else ():
            for word in each.meaning | each.drawings:
                by_word[word].append(each)

        def counterpart(then: Profile) -> tuple[float, Profile | None]:
            rarest_first = sorted(then.meaning | then.drawings, key=lambda word: (len(by_word[word]), word))
            sharing = [each for word in rarest_first for each in by_word[word][:_MOST_COMPARED]][
                :_MOST_COMPARED
            ]
            now = max(
                sharing, key=lambda each: (likeness(then, each, rarity), nearness(then, each)), default=None
            )
            return (likeness(then, now, rarity), now) if now else (0, None)

        peers = [each for each in self._look_alikes if each.meaning and each not in target.twins]
        counterparts = [(then, *counterpart(then)) for then in peers]
        self._pairs = [(then, now) for then, alike, now in counterparts if now and alike >= _RECOGNISED]
        self._of_the_page: dict[str, float] = {}
        if counterparts:
            self._of_the_page["neighbours_changed"] = 1 - fmean(alike for _, alike, _ in counterparts)
        if self._pairs:
            self._of_the_page["neighbours_moved"] = 1 - fmean(nearness(*pair) for pair in self._pairs)
        self._twins_now = [each for each in page if reads_the_same(target.profile, each)]

    def facts(self, candidate: Profile, *, in_its_row: bool) -> dict[str, float]:
        if not self._look_alikes:
            return {}
        target, twins = self._target.profile, self._target.twins
        # Twins in other rows are no reason for doubt.
        others = (each for each in self._look_alikes if not (in_its_row and each in twins))
        rival = max((likeness(each, candidate, self._rarity) for each in others), default=0)
        lead = likeness(target, candidate, self._rarity) - rival
        facts = {**self._of_the_page, "unlike_look_alikes": lead, "like_a_look_alike": -lead}
        if candidate in self._twins_now and not in_its_row:
            if not twins and len(self._twins_now) == 1:
                facts["only_one_then_and_now"] = 1
            elif len(self._twins_now) <= len(twins) < _MOST_TWINS_RECORDED:
                facts["lost_a_twin"] = 1
        pairs = [
            pair for pair in self._pairs if not pair[1].is_related_to(candidate) and pair[1] is not candidate
        ]
        if nearest := nlargest(_NEAREST_NEIGHBOURS, pairs, key=lambda pair: nearness(target, pair[0])):
            shifts = (abs(_distance(target, then) - _distance(candidate, now)) for then, now in nearest)
            facts["beside_its_neighbours"] = fmean(
                1 / (1 + shift / _SAME_DISTANCE_PIXELS) for shift in shifts
            )
        return facts


def _distance(one: Profile, other: Profile) -> float:
    return math.dist(one.description.centre, other.description.centre)
