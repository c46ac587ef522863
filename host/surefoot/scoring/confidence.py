"""Confidence: the chance that a locator alone still finds its element after a redesign.

`benchmarks/fit.py` writes the weights.
"""

from collections.abc import Mapping

from surefoot.model.explanation import Factor, Score
from surefoot.scoring import additive
from surefoot.scoring.additive import Facts

WEIGHTS = additive.shipped(__package__, additive.Weights)
_LEAST_CHANCE = 0.001


def with_scores(features: Facts, strategy_score: Score, four_factor_score: Score | None) -> dict[str, float]:
    facts = {name: float(value) for name, value in features.items() if value}
    if four_factor_score:
        facts |= {"strategy_score": strategy_score.value, "four_factor_score": four_factor_score.value / 100}
    return facts


def points(facts: Facts) -> float:
    return additive.total_points(facts, WEIGHTS)


def explained_points(facts: Facts, discounts: Mapping[str, float]) -> Score:
    """Each discount multiplies the chance, and is shown as the points that this costs."""
    factors = additive.itemised(facts, WEIGHTS)
    for label, share in discounts.items():
        so_far = additive.summed(factors).value
        left = max(additive.chance(so_far) * share, _LEAST_CHANCE)
        factors.append(Factor(label, min(round(additive.points_for(left) - so_far, 2), 0)))
    return additive.summed(factors)


def from_points(score: Score) -> float:
    return round(additive.chance(score.value), 3)
