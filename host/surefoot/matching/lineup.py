"""Everything about a page's candidates that does not depend on the weights."""

import math
from collections.abc import Iterable, Sequence
from heapq import nlargest

from msgspec import Struct

from surefoot.matching.evidence import evidence, likeness, nearness
from surefoot.matching.identity import Recorded, is_in_its_row, recorded_among
from surefoot.matching.neighbourhood import Neighbourhood
from surefoot.matching.profile import Profile
from surefoot.matching.rarity import Rarity
from surefoot.matching.vetoes import veto
from surefoot.model.fingerprint import Fingerprint
from surefoot.model.tuning import Tuning

MOST_ALIKE = 30
MOST_NEARBY = 8


class Weighed(Struct, frozen=True):
    index: int
    """Its place among the candidates given."""
    profile: Profile
    facts: dict[str, float]
    ruled_out: str | None = None
    points: float = 0.0
    probability: float = 0.0
    accepted: bool = False


class Lineup(Struct, frozen=True):
    target: Recorded
    look_alikes: list[Recorded]
    candidates: list[Weighed]
    rarity: Rarity


def recorded_in(fingerprint: Fingerprint, tuning: Tuning) -> list[Recorded]:
    """The element, then its look-alikes."""
    profiles = [Profile(each, tuning) for each in (fingerprint.element, *fingerprint.look_alikes)]
    return [recorded_among(each, profiles) for each in profiles]


def line_up(
    fingerprint: Fingerprint,
    page: Sequence[Profile],
    tuning: Tuning,
    sample: Sequence[Profile] = (),
    others: int = 0,
) -> Lineup:
    target, *look_alikes = recorded_in(fingerprint, tuning)
    rarity = Rarity((each.vocabulary for each in page), [each.vocabulary for each in sample], others)
    shortlist = {index: page[index] for index in _shortlist(target.profile, page, rarity)}
    vetoes = {
        index: veto(target, each) or _wrapping(target.profile, each, shortlist.values())
        for index, each in shortlist.items()
    }
    alike = {index: likeness(target.profile, each, rarity) for index, each in shortlist.items()}
    standing = sorted((index for index in shortlist if not vetoes[index]), key=lambda index: -alike[index])

    neighbourhood = Neighbourhood(target, look_alikes, page, rarity)

    def weighed(index: int) -> Weighed:
        candidate = shortlist[index]
        facts = evidence(target, candidate, rarity)
        rivals = (each for each in standing if each != index and not page[each].is_related_to(candidate))
        comparative = {
            "stands_out": alike[index] - next((alike[each] for each in rivals), 0),
            **neighbourhood.facts(candidate, in_its_row=is_in_its_row(target, candidate)),
        }
        return Weighed(
            index,
            candidate,
            facts | {name: value for name, value in comparative.items() if value > 0},
            vetoes[index],
        )

    return Lineup(target, look_alikes, [*map(weighed, shortlist)], rarity)


def _shortlist(target: Profile, page: Sequence[Profile], rarity: Rarity) -> list[int]:
    """Those that share the most with the target, and the nearest of its kind."""
    own = target.meaning | target.classes
    breadth = math.sqrt(len(target.surroundings) or 1)

    def shared(index: int) -> float:
        each = page[index]
        same = not (target.essences.isdisjoint(each.essences) and target.drawings.isdisjoint(each.drawings))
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


def _wrapping(target: Profile, candidate: Profile, others: Iterable[Profile]) -> str | None:
    if target.family == "static" or candidate.family != "static":
        return None
    controls = (each for each in others if each.family != "static" and candidate.holds(each))
    wraps = any(each.description.text == candidate.description.text for each in controls)
    return "it only wraps a control" if wraps else None
