"""Fits the points behind confidence to which locators outlasted a real redesign."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from scipy.special import expit
from scipy.stats import mannwhitneyu

from benchmarks.observing import SETTINGS, Case
from benchmarks.regression import Floats, Loss, matrix, minimised, with_points
from surefoot.chains.assessment import Assessment, assess
from surefoot.chains.candidates import Counted, run_time_candidates
from surefoot.chains.query_kinds import kind_of
from surefoot.chains.ranking import plain_assessments, shortlist
from surefoot.matching.words import normalized
from surefoot.model.locator import Point, ScreenText
from surefoot.scoring import additive, confidence
from surefoot.scoring.additive import START, Facts, Weights

PULL_TO_PRIORS = 5.0
PRIORS = {
    "wording": 1.0,
    "caption": 0.1,
    "test_id": 1.5,
    "id": 0.8,
    "name": 1.1,
    "address": 0.3,
    "icon": -0.1,
    "absolute_path": -1.5,
    "path_length": -1.4,
    "not_unique": -3.8,
    "generated": -1.8,
    "utility_class": -0.6,
    "empty_address": -0.8,
    "data_attribute": -0.4,
    "two_classes": -0.4,
    "volatile_text": -0.2,
    "long_text": -0.6,
    "unseen_words": -1.3,
    "loose_name": 0.1,
    "form_field": 0.2,
    "doubtful_role": -0.5,
    "scope_row": 0.9,
    "scope_card": -0.9,
    "scope_id": -0.4,
    "scope_class": -0.3,
    "scope_role": -0.1,
    "strategy_score": 0.3,
    "four_factor_score": 0.3,
}
"""The fit is pulled towards these, or 0. They come from a fit on six other apps (docs/benchmarks.md)."""
FLOORS = {"strategy_score": 0.3, "four_factor_score": 0.3, "loose_name": 0.05}
"""These must keep a say, because they order locators that the other facts cannot tell apart."""
SHARE_OF_UNCHOSEN = 0.05
"""How much a candidate that did not make the chain counts beside one that did."""
ROUNDS = 2

_assessed_once: dict[tuple[int, Counted], Assessment] = {}


class Forecast(Struct, frozen=True):
    app: str
    assessment: Assessment
    chance: float
    survived: bool
    is_best: bool


def assessed(case: Case, weights: Weights) -> list[Assessment]:
    return plain_assessments(case.old, _judge(case, weights))


def _judge(case: Case, weights: Weights) -> Callable[[Counted], Assessment]:
    def judge(counted: Counted) -> Assessment:
        assessment = _assessed_once.get((id(case), counted))
        if assessment is None:
            assessment = _assessed_once[id(case), counted] = assess(
                counted, case.old.fingerprint.element, SETTINGS
            )
        return replace(assessment, points=additive.total_points(assessment.facts, weights))

    return judge


def fit(cases: Sequence[Case], healed: set[str]) -> Weights:
    """Logistic regression. Which locators make a chain depends on the weights, so it takes a few rounds.

    `healed` names the cases that the matcher finds.
    """
    weights = {
        name: replace(weight, points=PRIORS.get(name, 0)) for name, weight in confidence.WEIGHTS.items()
    }
    surviving = [case for case in cases if case.right]
    for _ in range(ROUNDS):
        weights = _regression([each for case in surviving for each in _examples(case, weights)])
    weights = _calibrated(weights, forecasts(surviving, weights))
    held: defaultdict[str, list[bool]] = defaultdict(list)
    for case in surviving:
        for counted in run_time_candidates(case.old.fingerprint.element):
            held[kind_of(counted.locator.target)].append(_holds_at_run_time(case, counted, healed))
    for kind, outcomes in held.items():
        points = additive.points_for((sum(outcomes) + 1) / (len(outcomes) + 2)) - weights[START].points
        weights[kind] = replace(weights[kind], points=round(points, 2))
    return weights


def _examples(case: Case, weights: Weights) -> Iterator[tuple[Facts, bool, float]]:
    """Each candidate's facts with its app's, whether it survived, and how much it counts."""
    every = assessed(case, weights)
    chosen = {each.counted for group in shortlist(every) for each in group}
    for each in every:
        share = 1 if each.counted in chosen else SHARE_OF_UNCHOSEN
        yield {f"app {case.app}": 1, **each.facts}, case.survives(each.counted.locator), share


def _holds_at_run_time(case: Case, counted: Counted, healed: set[str]) -> bool:
    target = counted.locator.target
    if isinstance(target, Point):
        return any(
            each.ref in case.right and each.description.covers(target.x, target.y) for each in case.candidates
        )
    if isinstance(target, ScreenText):
        # As if every reading were right: the text is still shown, and in one place.
        same = [
            each for each in case.candidates if normalized(each.description.text) == normalized(target.text)
        ]
        ours = [each.description.centre for each in same if each.ref in case.right]
        return bool(ours) and all(
            each.ref in case.right or each.description.covers(*ours[0]) for each in same
        )
    return case.what in healed


def _regression(examples: list[tuple[Facts, bool, float]]) -> Weights:
    """Each app has its own starting points here, so that no fact is blamed for a thorough redesign."""
    rows, survived, shares = zip(*examples, strict=True)
    apps = sorted({name for row in rows for name in row if name not in confidence.WEIGHTS})
    names = [*confidence.WEIGHTS, *apps]
    pulls = {name: PULL_TO_PRIORS for name in confidence.WEIGHTS if name != START}
    loss = _surprise(matrix([{START: 1, **row} for row in rows], names), survived, shares)
    return with_points(confidence.WEIGHTS, minimised(loss, names, PRIORS, pulls, FLOORS))


def _calibrated(weights: Weights, made: Sequence[Forecast]) -> Weights:
    """Scales and shifts the points to fit an app that is not known."""
    rows = [{START: 1, "scale": each.assessment.points - weights[START].points} for each in made]
    loss = _surprise(matrix(rows, [START, "scale"]), [each.survived for each in made], [1] * len(made))
    line = minimised(loss, [START, "scale"], {"scale": 1}, {})
    return with_points(weights, {name: each.points * line["scale"] for name, each in weights.items()} | line)


def _surprise(facts: Floats, survived: Sequence[bool], shares: Sequence[float]) -> Loss:
    held, counts = np.array(survived, dtype=float), np.array(shares, dtype=float)

    def loss(points: Floats) -> tuple[float, Floats]:
        totals = facts @ points
        return float(counts @ (np.logaddexp(0, totals) - held * totals)), (
            counts * (expit(totals) - held)
        ) @ facts

    return loss


def forecasts(cases: Sequence[Case], weights: Weights) -> list[Forecast]:
    """For each locator that a chain offers as unique, of each element that survived."""
    return [
        Forecast(
            case.app, each, additive.chance(each.points), case.survives(each.counted.locator), place == 0
        )
        for case in cases
        if case.right
        for place, each in enumerate(shortlist(assessed(case, weights))[0])
    ]


def left_out_forecasts(cases: Sequence[Case], healed: set[str]) -> list[Forecast]:
    return [
        forecast
        for app in sorted({case.app for case in cases})
        for forecast in forecasts(
            [case for case in cases if case.app == app],
            fit([case for case in cases if case.app != app], healed),
        )
    ]


def figures(made: Sequence[Forecast]) -> dict[str, float]:
    bests = [each for each in made if each.is_best]
    shares = {
        "best": sum(each.survived for each in bests) / len(bests),
        "auc": _auc(made, lambda each: each.chance),
        "ece": _calibration_error(made),
        "best_ece": _calibration_error(bests),
        "strategy_score_auc": _auc(made, lambda each: each.assessment.facts["strategy_score"]),
        "four_factor_score_auc": _auc(made, lambda each: each.assessment.facts["four_factor_score"]),
    }
    return {name: round(share, 3) for name, share in shares.items()}


def reliability(made: Sequence[Forecast]) -> list[tuple[float, float, int]]:
    """For each tenth of the scale that has forecasts: their mean, the share that survived, their number."""
    tenths = ([each for each in made if min(int(each.chance * 10), 9) == tenth] for tenth in range(10))
    return [
        (fmean(each.chance for each in group), fmean(each.survived for each in group), len(group))
        for group in tenths
        if group
    ]


def _calibration_error(made: Sequence[Forecast]) -> float:
    return sum(abs(said - seen) * count for said, seen, count in reliability(made)) / len(made)


def _auc(made: Sequence[Forecast], score: Callable[[Forecast], float]) -> float:
    held, broke = ([score(each) for each in made if each.survived is side] for side in (True, False))
    return float(mannwhitneyu(held, broke).statistic) / (len(held) * len(broke))
