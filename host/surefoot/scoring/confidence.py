"""Confidence: the chance that a locator alone still finds its element after a redesign.

`benchmarks/fit_confidence.py` writes the weights.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from surefoot.model.explanation import Factor, Score
from surefoot.scoring import additive
from surefoot.scoring.additive import Facts


class Line(Struct, frozen=True):
    start: float
    scale: float

    def at(self, points: Any) -> Any:
        return self.start + self.scale * points


class ConfidenceFit(Struct, frozen=True):
    weights: additive.Weights
    ordinary: Line
    """From the points for a redesign to those for an ordinary release."""


FIT = additive.shipped(__package__, ConfidenceFit)
_LEAST_CHANCE = 0.001


def with_scores(features: Facts, strategy_score: Score, four_factor_score: Score | None) -> dict[str, float]:
    facts = {name: float(value) for name, value in features.items() if value}
    if four_factor_score:
        facts |= {"strategy_score": strategy_score.value, "four_factor_score": four_factor_score.value / 100}
    return facts


def points(facts: Facts) -> float:
    return additive.total_points(facts, FIT.weights)


def explained_points(facts: Facts, discounts: Mapping[str, float], ceiling: Factor | None = None) -> Score:
    """Each discount multiplies the chance, and is shown as the points that this costs."""
    factors = additive.itemised(facts, FIT.weights) + ([ceiling] if ceiling else [])
    for label, share in discounts.items():
        so_far = additive.summed(factors).value
        left = max(additive.chance(so_far) * share, _LEAST_CHANCE)
        factors.append(Factor(label, min(round(additive.points_for(left) - so_far, 2), 0)))
    return additive.summed(factors)


def from_points(score: Score) -> float:
    return round(additive.chance(score.value), 3)


def in_percent(chance: float) -> int:
    """Rounding should not claim certainty."""
    return min(round(chance * 100), 99)


def for_an_ordinary_release(confidence: float) -> float:
    """The chance to outlast an ordinary release, from the chance to outlast a redesign."""
    if not _LEAST_CHANCE < confidence < 1:
        return confidence
    return max(confidence, round(additive.chance(FIT.ordinary.at(additive.points_for(confidence))), 3))
