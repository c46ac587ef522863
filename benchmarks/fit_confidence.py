"""Fits the points behind confidence to the kept rows.   python -m benchmarks.fit_confidence [--write]"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from scipy.special import expit

from benchmarks.confidence_rows import Row, read_rows
from benchmarks.regression import Floats, Loss, as_json, matrix, minimised, with_points
from surefoot.scoring import additive, confidence
from surefoot.scoring.additive import START, Weights
from surefoot.scoring.confidence import ConfidenceFit, Line

WEIGHTS_FILE = Path(__file__).parents[1] / "host" / "surefoot" / "scoring" / "weights.json"
PULL_TO_PRIORS = 10.0
PRIORS = {
    "wording": 1.0,
    "caption": 0.3,
    "test_id": 1.8,
    "id": 1.0,
    "name": 1.1,
    "address": 0.5,
    "icon": -0.1,
    "absolute_path": -1.5,
    "path_length": -1.4,
    "not_unique": -3.8,
    "generated": -1.8,
    "utility_class": -1.0,
    "variant_class": -0.6,
    "empty_address": -1.2,
    "data_attribute": -0.4,
    "two_classes": -0.4,
    "data_text": -1.0,
    "long_text": -0.6,
    "symbols": -0.5,
    "unseen_words": -0.8,
    "loose_name": 0.1,
    "form_field": 0.2,
    "doubtful_role": -0.5,
    "link_role": -0.55,
    "field_role": -0.3,
    "wordless": -0.3,
    "table_role": -0.3,
    "in_row": 0.2,
    "role_and_name": 0.2,
    "text": -0.05,
    "tag_text": -0.05,
    "inner_text": -0.1,
    "scope_row": -0.05,
    "scope_card": -0.7,
    "scope_caption": -0.3,
    "scope_id": -0.3,
    "scope_class": -0.4,
    "scope_role": -0.1,
    "far_scope": -0.1,
    "scope_data": -0.7,
    "scope_long_text": -0.4,
    "strategy_score": 0.3,
    "four_factor_score": 0.3,
}
"""The fit is pulled towards these, or 0, and keeps their signs. They are judgements."""
FLOORS = {
    "strategy_score": 0.3,
    "four_factor_score": 0.3,
    "loose_name": 0.05,
    "role_and_name": 0.1,
    "id": 0.6,
}
"""These must keep a say, because they order locators that the other facts cannot tell apart."""
SHARE_OF_UNCHOSEN = 0.05
"""How much a candidate that would not make a chain counts beside one that would."""
ROUNDS = 2
ORDINARY_START, PULL_TO_ORDINARY_START = 2.2, 50.0
"""Nine in ten. The locators of one release share their fate, so a few releases say little about the level."""


def fit(rows: Sequence[Row]) -> ConfidenceFit:
    """Logistic regression. Which locators make a chain depends on the weights, so it takes a few rounds."""
    coded = [row for row in rows if row.tool != "none"]
    names = list(confidence.FIT.weights)
    facts = matrix([{START: 1, **row.facts} for row in coded], names)
    points = {name: PRIORS.get(name, 0.0) for name in names}
    for _ in range(ROUNDS):
        points = _regression(coded, facts, names, _chosen(coded, facts @ matrix([points], names)[0]))
    totals = facts @ matrix([points], names)[0]
    is_offered = _chosen(coded, totals) * np.array(["not_unique" not in row.facts for row in coded])
    survived, is_minor = np.array([(row.survived, row.source == "minor") for row in coded]).T
    redesign = _line(totals, survived, is_offered * ~is_minor)
    scaled = {name: points[name] * redesign.scale + redesign.start * (name == START) for name in names}
    weights = _with_fallbacks(with_points(confidence.FIT.weights, scaled), rows)
    return ConfidenceFit(
        weights,
        _line(redesign.at(totals), survived, is_offered * is_minor, ORDINARY_START, PULL_TO_ORDINARY_START),
    )


def _chosen(rows: Sequence[Row], totals: Floats) -> Floats:
    """As a chain does: for each tool, the best locator for each way of breaking."""
    best: dict[object, int] = {}
    for index in np.argsort(-totals, kind="stable"):
        best.setdefault((rows[index].case, rows[index].tool, rows[index].breaks_with), index)
    return np.isin(np.arange(len(rows)), list(best.values())).astype(float)


def _regression(rows: Sequence[Row], facts: Floats, names: list[str], is_chosen: Floats) -> dict[str, float]:
    """Each release has its own starting points here, so that no fact is blamed for a thorough redesign."""
    releases, which = np.unique([f"{row.app} {row.source}" for row in rows], return_inverse=True)
    # Most candidates stand once for each tool.
    shares = np.where(is_chosen, 1, SHARE_OF_UNCHOSEN) / 2
    loss = _surprise(
        np.hstack([facts, np.eye(len(releases))[which]]), np.array([row.survived for row in rows]), shares
    )
    found = minimised(loss, [*names, *releases], PRIORS, dict.fromkeys(names, PULL_TO_PRIORS), FLOORS)
    return {name: found[name] for name in names}


def _line(totals: Floats, survived: Floats, is_used: Floats, start: float = 0, pull: float = 0) -> Line:
    """Scales and shifts the points to fit an app that is not known."""
    loss = _surprise(np.column_stack([np.ones_like(totals), totals]), survived, is_used)
    found = minimised(loss, ["start", "scale"], {"start": start, "scale": 1}, {"start": pull})
    return Line(round(found["start"], 2), round(found["scale"], 2))


def _with_fallbacks(weights: Weights, rows: Sequence[Row]) -> Weights:
    """A fallback has one fact, whose points give the share of redesigns that it outlasted."""
    fallbacks = [row for row in rows if row.tool == "none" and row.source != "minor"]
    for name in {name for row in fallbacks for name in row.facts}:
        held = [row.survived for row in fallbacks if name in row.facts]
        points = additive.points_for((sum(held) + 1) / (len(held) + 2)) - weights[START].points
        weights = weights | {name: replace(weights[name], points=round(points, 2))}
    return weights


def _surprise(facts: Floats, survived: Floats, shares: Floats) -> Loss:
    def loss(points: Floats) -> tuple[float, Floats]:
        totals = facts @ points
        surprise = shares @ (np.logaddexp(0, totals) - survived * totals)
        return float(surprise), (shares * (expit(totals) - survived)) @ facts

    return loss


def main(write: bool) -> None:
    fitted = fit(read_rows())
    ordinary = json.dumps({"start": fitted.ordinary.start, "scale": fitted.ordinary.scale})
    text = f'{{\n  "ordinary": {ordinary},\n  "weights": {as_json(fitted.weights, "  ")}\n}}\n'
    if write:
        WEIGHTS_FILE.write_text(text, "utf-8")
    else:
        print(text, end="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    main(parser.parse_args().write)
