"""Ranks a page's candidates against a fingerprint, and says which to act on or to suggest.

Every candidate that is not ruled out earns points. These and "it is gone", which has 0 points, then share
the probability in proportion to e to the power of their points. No number of points outweighs a doubt.
`benchmarks/fit_matcher.py` writes the weights.
"""

import math
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from surefoot.matching.candidates import WeighedCandidate, plausible_candidates
from surefoot.matching.profile import Profile
from surefoot.matching.recognition.recorded import Recorded
from surefoot.model.explanation import Factor, Score
from surefoot.model.fingerprint import Description
from surefoot.model.settings import Settings
from surefoot.scoring import additive
from surefoot.scoring.additive import Weights


class Fit(Struct, frozen=True):
    unchanged: float
    """How often the only element that is as it was recorded, to the letter, is the right one."""
    weights: Weights


FIT = additive.shipped(__package__, Fit)
# A wrong element costs as much as four missed ones, and a missing suggestion as much as three wrong ones.
ACT_AT = 0.8
SUGGEST_AT = 0.25
MOST_SUGGESTIONS = 3


class Ranking(Struct, frozen=True):
    candidates: list[WeighedCandidate]
    """The most probable first, then those ruled out, by their points."""
    accepted: WeighedCandidate | None
    suggestions: list[WeighedCandidate]
    """If none is accepted."""


def match(
    recorded: Sequence[Recorded],
    candidates: Sequence[Description],
    settings: Settings,
    sample: Sequence[Description] = (),
    others: int = 0,
) -> Ranking:
    """`recorded` is the element and then its look-alikes. `sample` and `others` are a survey's."""
    page, sampled = ([Profile(each, settings) for each in group] for group in (candidates, sample))
    return decide(plausible_candidates(recorded, page, sampled, others), FIT)


def decide(lineup: Sequence[WeighedCandidate], fit: Fit) -> Ranking:
    scored = [replace(each, points=additive.total_points(each.facts, fit.weights)) for each in lineup]
    scored.sort(key=lambda each: -each.points)
    standing = [each for each in scored if not each.is_ruled_out]
    shares = probabilities(
        [each.points for each in standing],
        lambda one, other: standing[one].profile.is_related_to(standing[other].profile),
    )
    standing = [replace(each, probability=share) for each, share in zip(standing, shares, strict=True)]
    candidates = [*standing, *(each for each in scored if each.is_ruled_out)]
    if standing and not standing[0].doubts and standing[0].probability >= ACT_AT:
        return Ranking(candidates, standing[0], [])
    suggestions: list[WeighedCandidate] = []
    for each in standing:
        is_new = not any(each.profile.is_related_to(other.profile) for other in suggestions)
        if is_new and each.probability >= SUGGEST_AT:
            suggestions.append(each)
    return Ranking(candidates, None, suggestions[:MOST_SUGGESTIONS])


def probabilities(points: Sequence[float], are_related: Callable[[int, int], bool]) -> list[float]:
    """For points in falling order. A link and the text inside it are one answer, not two."""

    def probability(place: int) -> float:
        rivals = (
            each
            for other, each in enumerate(points)
            if other < place or (other > place and not are_related(place, other))
        )
        return 1 / (1 + sum(math.exp(each - points[place]) for each in (0, *rivals)))

    return [*map(probability, range(len(points)))]


def explained_points(candidate: WeighedCandidate) -> Score:
    """Its points, less what its rivals take, so that the logistic curve gives its probability."""
    factors = additive.itemised(candidate.facts, FIT.weights)
    if candidate.probability < 1:
        lost = round(additive.points_for(candidate.probability) - candidate.points, 2)
        factors += [Factor("Others fit in part", lost)] if lost <= -0.05 else []
    return additive.summed(factors)
