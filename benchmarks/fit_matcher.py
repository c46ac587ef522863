"""Fits the matcher's weights to the rows in `rows/`, and prints their figures.

python -m benchmarks.fit_matcher [--write]

`--write` replaces the shipped weights. The figures on apps and sites left out of the fit come first.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct

from benchmarks.matcher_rows import SOURCES, Candidate, Trial, read_trials
from benchmarks.regression import Floats, as_json, matrix, minimised, with_points
from surefoot.matching.matcher import ACT_AT, FIT, SUGGEST_AT, Fit, probabilities
from surefoot.scoring.additive import START, Weights, total_points

WEIGHTS_FILE = Path(__file__).parents[1] / "host" / "surefoot" / "matching" / "weights.json"
FOLDS = 12
PULL_TO_PRIORS = 0.3
SHARES = {"small pages": 0.8, "mutations": 0.02, "removals": 0.07, "relocation removals": 0.3}
"""How much a made-up trial counts beside a real one."""
PRIORS = {
    START: -8,
    **dict.fromkeys(["same_id", "same_row"], 3),
    **dict.fromkeys(["recognised", "same_words", "same_name", "same_header", "same_caption", "nearby"], 2),
    **dict.fromkeys(["similar_words", "similar_lone_icon", "unlike_look_alikes"], 2),
    **dict.fromkeys(["other_family", "like_a_look_alike", "lost_a_twin", "in_a_twins_place"], -2),
    "lost_to_a_rival": -3,
}
"""Points from judgement, to which the fit is pulled where the data is thin. Other facts start at 1 or -1."""


class Answer(Struct, frozen=True):
    trial: Trial
    best: Candidate | None
    probability: float

    @property
    def is_right(self) -> bool:
        return self.best is not None and self.best.is_right

    @property
    def outcome(self) -> str:
        if self.best and not self.best.is_doubted and self.probability >= ACT_AT:
            return "found" if self.is_right else "wrong"
        if self.best and self.probability >= SUGGEST_AT:
            return "suggested" if self.is_right else "misled"
        return "missed" if self.trial.survives else "refused"


def fit(trials: Sequence[Trial]) -> Fit:
    real = (trial for trial in trials if trial.source not in SHARES)
    alike = ([each.is_right for each in trial.candidates if each.is_unchanged] for trial in real)
    # The quick way takes only a locator's one match.
    unchanged = [marks[0] for marks in alike if len(marks) == 1]
    # With one more of each, for doubt.
    return Fit(round((sum(unchanged) + 1) / (len(unchanged) + 2), 3), _weights(trials))


def _weights(trials: Sequence[Trial]) -> Weights:
    """Maximum likelihood over each trial's candidates and "it is gone". A fact keeps its prior's sign."""
    usable = [each for each in trials if not each.survives or any(one.is_right for one in each.candidates)]
    names = list(FIT.weights)
    rows = [row for each in usable for row in ({}, *({START: 1, **one.facts} for one in each.candidates))]
    marks = [
        mark for each in usable for mark in (not each.survives, *(one.is_right for one in each.candidates))
    ]
    facts, right = matrix(rows, names), np.array(marks)
    sizes = np.array([len(each.candidates) + 1 for each in usable])
    starts = np.cumsum(sizes) - sizes
    shares = np.array([SHARES.get(each.source, 1) for each in usable])

    def loss(points: Floats) -> tuple[float, Floats]:
        odds = np.exp(np.clip(facts @ points, -50, 50))
        every, rightly = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slope = odds * (np.repeat(shares / every, sizes) - right * np.repeat(shares / rightly, sizes))
        return float(np.dot(shares, np.log(every / rightly))), slope @ facts

    priors = {
        name: PRIORS.get(name, -1 if name.startswith(("other_", "lost_", "no_")) else 1) for name in names
    }
    return with_points(FIT.weights, minimised(loss, names, priors, dict.fromkeys(names[1:], PULL_TO_PRIORS)))


def answer(trial: Trial, model: Fit) -> Answer:
    candidates = trial.candidates
    points = [total_points(each.facts, model.weights) for each in candidates]
    order = sorted(range(len(points)), key=lambda place: -points[place])
    shares = probabilities(
        [points[place] for place in order],
        lambda one, other: bool(candidates[order[one]].related >> order[other] & 1),
    )
    return Answer(trial, candidates[order[0]], shares[0]) if order else Answer(trial, None, 0)


def left_out_answers(trials: Sequence[Trial]) -> list[Answer]:
    """Each fold leaves out one app, and its share of the sites and small pages."""
    answers = []
    for fold in range(FOLDS):
        model = fit([each for each in trials if each.group % FOLDS != fold])
        answers += [answer(each, model) for each in trials if each.group % FOLDS == fold]
    return answers


def figures(answers: Sequence[Answer]) -> dict[str, float]:
    counts = Counter(each.outcome for each in answers)
    shares = {"wrong": counts["wrong"] / len(answers), "misled": counts["misled"] / len(answers)}
    if surviving := sum(each.trial.survives for each in answers):
        shares["found"] = counts["found"] / surviving
        shares["offered"] = (counts["found"] + counts["suggested"]) / surviving
    return {"cases": len(answers), **{name: round(share, 3) for name, share in shares.items()}}


def main(write: bool) -> None:
    trials = read_trials()
    model = fit(trials)
    for title, answers in (
        ("left out", left_out_answers(trials)),
        ("all", [answer(each, model) for each in trials]),
    ):
        for source in SOURCES:
            print(
                f"{source}, {title}",
                json.dumps(figures([each for each in answers if each.trial.source == source])),
            )
    if write:
        weights = as_json(model.weights, "  ")
        WEIGHTS_FILE.write_text(
            f'{{\n  "unchanged": {model.unchanged},\n  "weights": {weights}\n}}\n', "utf-8"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--write", action="store_true")
    main(**vars(parser.parse_args()))
