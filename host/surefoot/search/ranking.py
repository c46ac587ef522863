"""From the evidence to the elements that fit, each with its semantic score."""

from functools import cache

import numpy as np
from msgspec import Struct

from surefoot.scoring.additive import START, Weights, shipped
from surefoot.search.catalogue import Floats, Numbers
from surefoot.search.features import Evidence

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


def points_of(evidence: Evidence, weights: Weights) -> Floats:
    """Above 0, an element is a likelier answer than "nothing fits"."""
    points: Floats = np.sum([weights[name].points * fact for name, fact in evidence.facts.items()], axis=0)
    return points + weights[START].points


def fitting(evidence: Evidence, weights: Weights) -> list[Fitting]:
    """Best first, and equals in the page's order. Empty if nothing fits."""
    points = points_of(evidence, weights)
    best = int(points.argmax())
    if points[best] <= 0 or _would_be_a_guess(points, evidence, weights):
        return []
    semantic = 1 - (points[best] - points) / _WHOLE_RANGE
    if ordinal := evidence.request.ordinal:
        counted = _counted_with(best, evidence)
        if abs(ordinal) > len(counted):
            return []
        semantic *= _PASSED_OVER
        semantic[counted[ordinal - (ordinal > 0)]] = 1
    ranked = np.argsort(-semantic, kind="stable")[:MOST_CONSIDERED]
    return [Fitting(int(index), float(semantic[index])) for index in ranked if semantic[index] > 0]


def _would_be_a_guess(points: Floats, evidence: Evidence, weights: Weights) -> bool:
    """However well the rest fits: the row that was named is not there, or nothing does what was asked."""
    facts, best = evidence.facts, points.argmax()
    twin = int((points - weights["twins_alike"].points * facts["twins_alike"]).argmax())
    return bool(
        facts["missed_deed"][best]
        or (facts["other_kind"][best] and not evidence.own_words[best])
        or (facts["twins_alike"][twin] and evidence.around.is_in_a_series(twin))
    )


def _counted_with(best: int, evidence: Evidence) -> Numbers:
    """What "the second" counts through: the best one's twins, or else all of its kind that fit as well."""
    page = evidence.page
    alike = page.kinds.numbers == page.kinds.numbers[best]
    for share in evidence.own_words, evidence.facts["all_words"]:
        alike &= share >= share[best] - _FITS_ALIKE
    twins = alike & (page.twins == page.twins[best])
    if evidence.own_words[best] == 0 and evidence.facts["all_words"][best] > 0:
        # It says nothing of what was asked, so it stands for its row: "the second order".
        return np.flatnonzero(alike & (page.series == page.series[best]))
    is_named = evidence.own_words[best] > 0 or evidence.facts["verb"][best] > 0
    return np.flatnonzero(
        twins if is_named and twins.sum() >= max(2, abs(evidence.request.ordinal)) else alike
    )
