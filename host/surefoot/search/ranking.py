"""Ranks the elements that fit by their features, and gives each its semantic score."""

from functools import cache

from msgspec import Struct

from surefoot.scoring.additive import START, Weights, shipped
from surefoot.search.features import Features
from surefoot.search.scores import Scores, best_first, scaled, total

MOST_CONSIDERED = 25
# This many points behind the page's best, an element's semantic score is 0.
_WHOLE_RANGE = 5.0
# Elements whose words and place fit this nearly alike are counted through by an ordinal.
_FITS_ALIKE = 0.15
_PASSED_OVER = 0.3


class Fitting(Struct, frozen=True):
    index: int
    """Into the inventory's list."""
    semantic: float


@cache
def fitted_weights() -> Weights:
    return shipped(__package__, Weights)


def points_of(features: Features, weights: Weights) -> Scores:
    """Above 0, an element is a likelier answer than "nothing fits"."""
    earned = total(*(scaled(fact, weights[name].points) for name, fact in features.facts.items()))
    return [each + weights[START].points for each in earned]


def fitting(features: Features, weights: Weights) -> list[Fitting]:
    """Best first, and equals in the page's order. Empty if nothing fits."""
    points = points_of(features, weights)
    best = points.index(max(points))
    if points[best] <= 0 or _would_be_a_guess(points, features, weights):
        return []
    semantic = [1 - (points[best] - each) / _WHOLE_RANGE for each in points]
    if ordinal := features.request.ordinal:
        counted = _counted_with(best, features)
        if abs(ordinal) > len(counted):
            return []
        semantic = [each * _PASSED_OVER for each in semantic]
        semantic[counted[ordinal - (ordinal > 0)]] = 1
    ranked = best_first(semantic)[:MOST_CONSIDERED]
    return [Fitting(index, float(semantic[index])) for index in ranked if semantic[index] > 0]


def _would_be_a_guess(points: Scores, features: Features, weights: Weights) -> bool:
    """However well the rest fits: the row that was named is not there, or nothing does what was asked."""
    facts, best = features.facts, points.index(max(points))
    unpenalised = total(points, scaled(facts["twins_alike"], -weights["twins_alike"].points))
    twin = unpenalised.index(max(unpenalised))
    return bool(
        facts["missed_deed"][best]
        or (facts["other_kind"][best] and not features.own_words[best])
        or (facts["twins_alike"][twin] and features.around.is_in_a_series(twin))
    )


def _counted_with(best: int, features: Features) -> list[int]:
    """What "the second" counts through: the best one's twins, or else all of its kind that fit as well."""
    page, own_words, all_words = features.page, features.own_words, features.facts["all_words"]
    alike = [
        index
        for index, kind in enumerate(page.kinds.numbers)
        if kind == page.kinds.numbers[best]
        and all(share[index] >= share[best] - _FITS_ALIKE for share in (own_words, all_words))
    ]
    if own_words[best] == 0 and all_words[best] > 0:
        # It says nothing of what was asked, so it stands for its row: "the second order".
        return [index for index in alike if page.series[index] == page.series[best]]
    twins = [index for index in alike if page.twins[index] == page.twins[best]]
    is_named = own_words[best] > 0 or features.facts["verb"][best] > 0
    return twins if is_named and len(twins) >= max(2, abs(features.request.ordinal)) else alike
