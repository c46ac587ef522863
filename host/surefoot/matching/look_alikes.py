"""Finds the recorded look-alikes on the page, and turns what became of them into facts about a candidate.

If they all stand as they stood, a missing element was removed. If they were all reworded, so was it.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from surefoot.matching.features import likeness, nearness
from surefoot.matching.profile import Profile
from surefoot.matching.recognition.recorded import Recorded, reads_the_same
from surefoot.matching.word_rarity import Rarity

_RECOGNISED = 0.3
_MOST_COMPARED = 20
_MOST_TWINS_RECORDED = 4


class LookAlikesNow:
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
        pairs = [(then, now) for then, alike, now in counterparts if now and alike >= _RECOGNISED]
        self._of_the_page: dict[str, float] = {}
        if counterparts:
            self._of_the_page["neighbours_changed"] = 1 - fmean(alike for _, alike, _ in counterparts)
        if pairs:
            self._of_the_page["neighbours_moved"] = 1 - fmean(nearness(*pair) for pair in pairs)
        kin = (each for each in page if each.words & target.profile.words or not each.words)
        self._twins_now = [each for each in kin if reads_the_same(target.profile, each)]

    def facts(self, candidate: Profile, *, in_its_row: bool) -> dict[str, float]:
        if not self._look_alikes:
            return {}
        target, twins = self._target.profile, self._target.twins
        # Twins in other rows are no reason for doubt.
        others = (each for each in self._look_alikes if not (in_its_row and each in twins))
        rival = max((likeness(each, candidate, self._rarity) for each in others), default=0)
        lead = likeness(target, candidate, self._rarity) - rival
        facts = {**self._of_the_page, "unlike_look_alikes": lead, "like_a_look_alike": -lead}
        is_a_twin = candidate in self._twins_now and not in_its_row
        facts["lost_a_twin"] = is_a_twin and len(self._twins_now) <= len(twins) < _MOST_TWINS_RECORDED
        doubles = self._target.doubles
        facts["in_a_twins_place"] = max(
            (_in_place(each, candidate) for each in doubles), default=0
        ) - _in_place(target, candidate)
        return facts


def _in_place(then: Profile, now: Profile) -> float:
    ours, theirs = then.description, now.description
    same = (
        ours.before[:1] == theirs.before[:1],
        ours.after[:1] == theirs.after[:1],
        ours.path == theirs.path,
    )
    return fmean(
        (*same, nearness(then, now), then.identifiers == now.identifiers, then.ancestry == now.ancestry)
    )
