"""Fits search's points from `rows/search.csv.gz`.   python -m benchmarks.fit_search [--write]

The ranking is a conditional logit over a request's candidates. Offering and acting are logistic
regressions on the facts of the best. The printed figures leave each app out of the fit that judges it.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import asdict
from scipy.special import expit

from benchmarks.asking import MISSING_ROW, Reply, figures
from benchmarks.regression import Floats, Loss, as_json, matrix, minimised, with_points
from benchmarks.search_rows import Trial, read_trials
from surefoot.model.settings import Search
from surefoot.scoring.additive import START, Weights
from surefoot.search import ranking
from surefoot.search.fusion import CLOSE, fused
from surefoot.search.ranking import SearchWeights, facts_of_the_best, points_of, ranked

# What each fact seems worth. The fit keeps these signs, and is pulled towards them.
PRIORS: dict[str, dict[str, float]] = {
    "ranking": {
        "first_word": 1,
        "all_words": 1,
        "in_name": -2,
        "verb": 3,
        "asides": 0.5,
        "value_named": 0.5,
        "opposed": -2,
        "destroys_unasked": -1,
        "missed_words": -3,
        "missed_particular": -2.5,
        "missed_deed": -1.5,
        "missed_meaning": -1.5,
        "half_a_name": -1,
        "place": 1,
        "asides_near": 2.5,
        "at_edge": 3,
        "twin_in_place": 1,
        "behind_twin": -0.5,
        "twins_alike": -1.5,
        "alike": 1,
        "most_alike": 2.5,
        "akin_first_word": 1,
        "akin_all_words": 3,
        "whole_name": 2.5,
        "kind": 1.5,
        "other_kind": -3,
        "action": 2,
        "other_action": -3,
        "pictured": 1,
        "no_picture": -2,
        "opens_a_link": 1,
        "opens_a_field": -1.5,
        "not_a_control": -2.5,
        "long_name": -2,
        "disabled": -1,
        "out_of_sight": -2.5,
        "nth_in_series": 2,
        "nth_link": 1.5,
        "nth_fittest": 1,
        "nth_of_kind": 2,
        "not_nth": -2,
        "other_twin": -3,
        "too_few": -2,
        "twin_at_end": 1.5,
        "described": 3,
        "loosely_alike": 3,
    },
    "offering": {
        "start": -2,
        "points": 3,
        "share": 1.5,
        "share_with_twins": 1.5,
        "alike": 2,
        "missed_any": -2,
        "gives_a_value": -1,
        "missed_particular": -1,
        "missed_in_name": -1,
        "missed_deed": -1.5,
        "half_a_name": -1,
        "opposed": -1.5,
        "twins_alike": -1,
        "rows_alike": -5,
        "twin_in_place": 1,
        "action": -1.5,
        "other_kind": -1,
        "not_a_control": -0.5,
        "not_nth": -3,
        "other_twin": -4,
        "too_few": -3,
        "asks_a_deed": -1,
        "only_a_kind": 2,
        "many_words": 2,
    },
    "acting": {
        "start": -2.5,
        "points": 1,
        "share": 3,
        "lead": 3,
        "whole_name": 0.5,
        "all_words": 0.5,
        "missed_any": -1,
        "missed_particular": -2,
        "missed_deed": -2,
        "half_a_name": -1,
        "opposed": -2,
        "destroys_unasked": -2,
        "twins_alike": -2,
        "other_kind": -1,
        "other_action": -1,
        "not_a_control": -2,
        "out_of_sight": -1,
        "not_nth": -3,
        "other_twin": -3,
        "too_few": -2,
        "only_a_kind": 1,
    },
}
PULL = 0.3
# To offer another record's button is the worst answer, however often it would be right.
FIRM_PULLS = {"rows_alike": 10}


def fitted(trials: Sequence[Trial]) -> SearchWeights:
    order = _with_points("ranking", _choices([each for each in trials if any(each.are_right)]))
    points = [[points_of(each.facts, order) for each in trial.candidates] for trial in trials]
    facts = [
        {START: 1, **facts_of_the_best(trial.candidates, own)}
        for trial, own in zip(trials, points, strict=True)
    ]
    places = [
        np.array(trial.are_right)[np.argsort(np.negative(own), kind="stable")]
        for trial, own in zip(trials, points, strict=True)
    ]
    has_none = np.array([each.kind in ("none", MISSING_ROW) for each in trials])
    # Where the answer is not among the first three, neither offering nor refusing helps.
    worth = np.where(has_none, 1.0, [each[:3].any() for each in places])
    is_first = np.array([each[0] for each in places], dtype=float)
    offering = _odds(matrix(facts, list(PRIORS["offering"])), 1.0 - has_none, worth)
    acting = _odds(matrix(facts, list(PRIORS["acting"])), is_first, np.ones(len(trials)))
    return SearchWeights(order, _with_points("offering", offering), _with_points("acting", acting))


def _choices(trials: Sequence[Trial]) -> Loss:
    rows = matrix([each.facts for trial in trials for each in trial.candidates], list(PRIORS["ranking"]))
    right = np.concatenate([each.are_right for each in trials])
    request = np.repeat(np.arange(len(trials)), [len(each.candidates) for each in trials])

    def loss(points: Floats) -> tuple[float, Floats]:
        odds = np.exp(rows @ points)
        of_all, of_right = np.bincount(request, odds), np.bincount(request, odds * right)
        shares = odds / of_all[request] - odds * right / of_right[request]
        return float(np.log(of_all / of_right).sum()), shares @ rows

    return loss


def _odds(rows: Floats, holds: Floats, worth: Floats) -> Loss:
    def loss(points: Floats) -> tuple[float, Floats]:
        earned = rows @ points
        misses = np.logaddexp(0, earned) - holds * earned
        return float(worth @ misses), worth * (expit(earned) - holds) @ rows

    return loss


def _with_points(part: str, loss: Loss) -> Weights:
    priors = PRIORS[part]
    points = minimised(loss, list(priors), priors, dict.fromkeys(priors, PULL) | FIRM_PULLS)
    return with_points(getattr(ranking.fitted_weights(), part), points)


def reply_to(trial: Trial, weights: SearchWeights) -> Reply:
    """What `search` gives when there is no history."""
    found = ranked(trial.candidates, weights)
    places = {each.index: place for place, each in enumerate(trial.candidates)}
    scores = {
        places[index]: fused(own, trial.heuristics[places[index]], 0, Search())
        for index, own in found.semantic.items()
    }
    order = sorted(scores, key=lambda place: -scores[place])
    first = next(iter(scores.values()), 0)
    is_clear = all(first - other >= CLOSE for other in [*scores.values()][1:])
    return Reply(trial.kind, [trial.are_right[place] for place in order], found.is_sure and is_clear)


def left_out(trials: Sequence[Trial]) -> Iterator[Reply]:
    for app in dict.fromkeys(each.app for each in trials):
        weights = fitted([each for each in trials if each.app != app])
        yield from (reply_to(each, weights) for each in trials if each.app == app)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="replace search/weights.json")
    options = parser.parse_args()
    trials = read_trials()
    print(len(trials), "requests:", figures(left_out(trials)))
    if options.write:
        parts = (f'  "{part}": {as_json(weights, "  ")}' for part, weights in asdict(fitted(trials)).items())
        Path(ranking.__file__).with_name("weights.json").write_text(
            "{\n" + ",\n".join(parts) + "\n}\n", "utf-8"
        )


if __name__ == "__main__":
    main()
