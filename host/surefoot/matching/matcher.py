"""Ranks a page's candidates against a fingerprint, and says how likely the best is the element.

Every candidate earns points. The candidates and "it is gone", which has 0 points, then share the
probability in proportion to e to the power of their points. `benchmarks/fit.py` writes the weights.
"""

import math
from collections.abc import Sequence
from heapq import nlargest

from msgspec import Struct
from msgspec.structs import replace

from surefoot.matching.evidence import evidence, nearness
from surefoot.matching.identity import key_texts, twins_of
from surefoot.matching.profile import Profile
from surefoot.matching.rarity import Rarity
from surefoot.matching.vetoes import veto
from surefoot.model.explanation import Factor, Score
from surefoot.model.fingerprint import Description, Fingerprint, short_name
from surefoot.model.tuning import Tuning
from surefoot.scoring import additive
from surefoot.scoring.additive import Weights


class Fit(Struct, frozen=True):
    threshold: float
    """The probability that the best candidate needs."""
    unchanged: float
    """How often an unchanged element that the best locator finds alone is the right one."""
    weights: Weights


FIT = additive.shipped(__package__, Fit)
NEGLIGIBLE_POINTS = -6
SHORTLIST = 40
NEAREST = 8
CONTENDERS = 8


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
    """Everything about a page's candidates that does not depend on the weights."""

    candidates: list[Weighed]
    look_alikes: list[tuple[Profile, tuple[str, ...]]]
    """Each with its own key texts."""
    rarity: Rarity


def match(fingerprint: Fingerprint, candidates: Sequence[Description], tuning: Tuning) -> list[Weighed]:
    """The plausible candidates: the most probable first, then those ruled out, by their points."""
    return decide(line_up(fingerprint, candidates, tuning), FIT)


def line_up(fingerprint: Fingerprint, candidates: Sequence[Description], tuning: Tuning) -> Lineup:
    recorded = [Profile(each, tuning) for each in (fingerprint.element, *fingerprint.look_alikes)]
    target, *look_alikes = recorded
    profiles = [Profile(each, tuning) for each in candidates]
    rarity = Rarity(each.meaning | each.classes | each.surroundings for each in profiles)
    twins = twins_of(target, recorded)
    keys = key_texts(target, twins)
    shortlisted = [
        Weighed(index, each, evidence(target, keys, each, rarity), veto(target, twins, keys, each))
        for index in sorted(_shortlist(target, profiles, rarity))
        for each in [profiles[index]]
    ]
    return Lineup(shortlisted, [(each, key_texts(each, twins_of(each, recorded))) for each in look_alikes], rarity)


def decide(lineup: Lineup, fit: Fit) -> list[Weighed]:
    def claim(each: Weighed) -> str | None:
        """A candidate that fits a recorded look-alike better is that look-alike."""
        for rival, keys in lineup.look_alikes:
            if additive.total_points(evidence(rival, keys, each.profile, lineup.rarity), fit.weights) > each.points:
                return f"it is more like the {short_name(rival.description)} that stood near the element"
        return None

    scored = [replace(each, points=additive.total_points(each.facts, fit.weights)) for each in lineup.candidates]
    scored.sort(key=lambda each: -each.points)
    contenders: list[Weighed] = []
    dismissed: list[Weighed] = []
    for each in scored:
        reason = each.ruled_out or claim(each)
        (dismissed if reason else contenders).append(replace(each, ruled_out=reason))
        if contenders and (len(contenders) == CONTENDERS or each.points < NEGLIGIBLE_POINTS):
            break
    shared = [replace(each, probability=_probability(each, contenders)) for each in contenders]
    if shared:
        shared[0] = replace(shared[0], accepted=shared[0].probability >= fit.threshold)
    return [*shared, *dismissed]


def explained_points(candidate: Weighed) -> Score:
    """Its points, less what its rivals take, so that the logistic curve gives its probability."""
    factors = additive.itemised(candidate.facts, FIT.weights)
    if candidate.probability < 1:
        lost = round(additive.points_for(candidate.probability) - candidate.points, 2)
        factors += [Factor("Others fit in part", lost)] if lost < 0 else []
    return additive.summed(factors)


def _shortlist(target: Profile, profiles: list[Profile], rarity: Rarity) -> set[int]:
    def shared(index: int) -> float:
        each = profiles[index]
        own = rarity.weight((target.meaning | target.classes) & (each.meaning | each.classes))
        same = not target.essences.isdisjoint(each.essences) or bool(target.drawings & each.drawings)
        return 2 * own + 10 * same + rarity.weight(target.surroundings & each.surroundings) / 2 + (each.family == target.family)

    indexes = range(len(profiles))
    kin = (index for index in indexes if profiles[index].family == target.family)
    return {*nlargest(SHORTLIST, indexes, key=shared), *nlargest(NEAREST, kin, key=lambda index: nearness(target, profiles[index]))}


def _probability(candidate: Weighed, contenders: list[Weighed]) -> float:
    # A link and the text inside it are one answer, not two.
    rivals = [
        each.points
        for each in contenders
        if each is not candidate
        and not (each.points <= candidate.points and each.profile.is_related_to(candidate.profile))
    ]
    return 1 / (1 + sum(math.exp(points - candidate.points) for points in (0, *rivals)))
