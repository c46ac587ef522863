"""Shortlists a page's elements, and gives each its doubts and the facts that the matcher weighs."""

import math
from collections.abc import Sequence
from heapq import nlargest

from msgspec import Struct

from surefoot.matching.features import facts_about, nearness
from surefoot.matching.look_alikes import LookAlikesNow
from surefoot.matching.profile import Profile
from surefoot.matching.recognition.doubt import Doubt
from surefoot.matching.recognition.markup import has_other_markup, is_redesign
from surefoot.matching.recognition.recorded import Recorded
from surefoot.matching.recognition.rivals import doubts_among
from surefoot.matching.word_rarity import Rarity

MOST_ALIKE = 30
MOST_NEARBY = 8


class WeighedCandidate(Struct, frozen=True):
    index: int
    """Its place among the candidates given."""
    profile: Profile
    facts: dict[str, float]
    doubts: tuple[Doubt, ...]
    """None, if a person would recognise it at once."""
    points: float = 0.0
    probability: float = 0.0

    @property
    def is_ruled_out(self) -> bool:
        return any(each.rules_out for each in self.doubts)


def plausible_candidates(
    recorded: Sequence[Recorded], page: Sequence[Profile], sample: Sequence[Profile] = (), others: int = 0
) -> list[WeighedCandidate]:
    """The plausible candidates. `recorded` is the element and then its look-alikes."""
    target, *look_alikes = recorded
    rarity = Rarity((each.vocabulary for each in page), [each.vocabulary for each in sample], others)
    shortlist = {index: page[index] for index in _shortlist(target.profile, page, rarity)}
    redesigned = is_redesign([each.profile for each in recorded], page)
    found = doubts_among(target, look_alikes, [*shortlist.values()], is_redesign=redesigned)
    doubts = dict(zip(shortlist, found, strict=True))
    look_alikes_now = LookAlikesNow(target, look_alikes, page, rarity)
    # Equals share the probability already, so a tie costs points only beside a candidate that is in no doubt.
    losing = ("rivals",) if all(found) else ("rivals", "tie")

    def weighed(index: int) -> WeighedCandidate:
        candidate = shortlist[index]
        facts = facts_about(target, candidate, rarity)
        if not any(each.rules_out for each in doubts[index]):
            is_rebuilt = has_other_markup(target.profile, candidate)
            markup = "new" if redesigned and is_rebuilt else "same"
            is_recognised = not any(each.is_its_own for each in doubts[index])
            comparative = {
                "recognised": is_recognised,
                "recognised_in_context": is_recognised and target.profile.description.context is not None,
                "lost_to_a_rival": any(each.about in losing for each in doubts[index]),
                "other_markup": is_rebuilt
                and not redesigned
                and not _has_a_neighbour(target.profile, candidate),
                **{f"other_{each.about}_in_{markup}_markup": 1 for each in doubts[index] if each.is_of_words},
                **look_alikes_now.facts(candidate, in_its_row=bool(target.keys) and not doubts[index]),
            }
            facts |= {name: float(value) for name, value in comparative.items() if value > 0}
        return WeighedCandidate(index, candidate, facts, doubts[index])

    return [*map(weighed, shortlist)]


def _has_a_neighbour(then: Profile, now: Profile) -> bool:
    ours, theirs = then.description, now.description
    return ours.before[:1] == theirs.before[:1] != () or ours.after[:1] == theirs.after[:1] != ()


def _shortlist(target: Profile, page: Sequence[Profile], rarity: Rarity) -> list[int]:
    """Those that share the most with the target, and the nearest of its kind."""
    own = target.meaning | target.classes
    breadth = math.sqrt(len(target.surroundings) or 1)

    def shared(index: int) -> float:
        each = page[index]
        same = not (
            target.plain_wordings.isdisjoint(each.plain_wordings)
            and target.drawings.isdisjoint(each.drawings)
        )
        around = rarity.weight(target.surroundings & each.surroundings) / breadth
        return (
            10 * (rarity.overlap(target.words, each.words) + same)
            + rarity.weight(own & (each.meaning | each.classes))
            + around
            + (each.family == target.family)
        )

    indexes = range(len(page))
    kin = (index for index in indexes if page[index].family == target.family)
    nearby = nlargest(MOST_NEARBY, kin, key=lambda index: nearness(target, page[index]))
    return sorted({*nlargest(MOST_ALIKE, indexes, key=shared), *nearby})
