"""Gives each candidate its semantic score, and says whether any fits and how sure the best one is."""

import math
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from surefoot.scoring.additive import START, Facts, Weights, chance, shipped
from surefoot.search.candidates import WHOLE_RANGE, Candidate

LEAST_TO_OFFER, LEAST_TO_ACT = 0.46, 0.88
# Further behind the best than this, an element has nothing to do with the words.
_LEAST_LISTED = 0.2


class SearchWeights(Struct, frozen=True):
    ranking: Weights
    """Of one element against another."""
    offering: Weights
    """That anything fits, from the facts of the best."""
    acting: Weights
    """That the best is the element that was meant."""


class Ranking(Struct, frozen=True):
    semantic: dict[int, float]
    """By the candidates' indexes, best first. Empty when nothing fits."""
    is_sure: bool = False


@cache
def fitted_weights() -> SearchWeights:
    return shipped(__package__, SearchWeights)


def ranked(candidates: Sequence[Candidate], weights: SearchWeights) -> Ranking:
    points = [points_of(each.facts, weights.ranking) for each in candidates]
    facts, most = facts_of_the_best(candidates, points), max(points)
    if chance(points_of(facts, weights.offering)) < LEAST_TO_OFFER:
        return Ranking({})
    best_first = sorted(zip(candidates, points, strict=True), key=lambda pair: -pair[1])
    semantic = {each.index: 1 - (most - own) / WHOLE_RANGE for each, own in best_first}
    return Ranking(
        {index: own for index, own in semantic.items() if own >= _LEAST_LISTED},
        chance(points_of(facts, weights.acting)) >= LEAST_TO_ACT,
    )


def facts_of_the_best(candidates: Sequence[Candidate], points: Sequence[float]) -> Facts:
    most = max(points)
    best, odds = candidates[points.index(most)], [math.exp(each - most) for each in points]
    of_twins = sum(own for each, own in zip(candidates, odds, strict=True) if each.twin == best.twin)
    shares = {"share": 1 / sum(odds), "share_with_twins": of_twins / sum(odds)}
    second = sorted([most - WHOLE_RANGE, *points])[-2]
    return {**best.facts, **shares, "points": most / WHOLE_RANGE, "lead": (most - second) / WHOLE_RANGE}


def points_of(facts: Facts, weights: Weights) -> float:
    return sum(weight.points * (1 if name == START else facts[name]) for name, weight in weights.items())
