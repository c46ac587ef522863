"""Ranks a page's candidates against a fingerprint, and says how likely the best is the element.

Every candidate earns points. The candidates and "it is gone", which has 0 points, then share the
probability in proportion to e to the power of their points. `benchmarks/fit.py` writes the weights.
"""

import math
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from surefoot.matching.evidence import evidence
from surefoot.matching.identity import is_in_its_row
from surefoot.matching.lineup import Lineup, Weighed, line_up
from surefoot.matching.profile import Profile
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
CONTENDERS = 8


def match(
    fingerprint: Fingerprint,
    candidates: Sequence[Description],
    tuning: Tuning,
    sample: Sequence[Description] = (),
    others: int = 0,
) -> list[Weighed]:
    """The plausible candidates: the most probable first, then those ruled out, by their points.

    `sample` and `others` are a survey's.
    """
    page, sampled = ([Profile(each, tuning) for each in group] for group in (candidates, sample))
    return decide(line_up(fingerprint, page, tuning, sampled, others), FIT)


def decide(lineup: Lineup, fit: Fit) -> list[Weighed]:
    def claim(each: Weighed) -> str | None:
        """A candidate that fits a recorded look-alike better is that look-alike."""
        points = additive.total_points(evidence(lineup.target, each.profile, lineup.rarity), fit.weights)
        for rival in lineup.look_alikes:
            is_of_another_row = (
                lineup.target.is_record
                and not is_in_its_row(rival, each.profile)
                and rival.profile in lineup.target.twins
            )
            if is_of_another_row or veto(rival, each.profile):
                continue
            if additive.total_points(evidence(rival, each.profile, lineup.rarity), fit.weights) > points:
                return (
                    f"it is more like the {short_name(rival.profile.description)} that stood near the element"
                )
        return None

    scored = [
        replace(each, points=additive.total_points(each.facts, fit.weights)) for each in lineup.candidates
    ]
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
        factors += [Factor("Others fit in part", lost)] if lost <= -0.05 else []
    return additive.summed(factors)


def _probability(candidate: Weighed, contenders: list[Weighed]) -> float:
    # A link and the text inside it are one answer, not two.
    rivals = [
        each.points
        for each in contenders
        if each is not candidate
        and not (each.points <= candidate.points and each.profile.is_related_to(candidate.profile))
    ]
    return 1 / (1 + sum(math.exp(points - candidate.points) for points in (0, *rivals)))
