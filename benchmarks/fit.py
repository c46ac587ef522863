"""Fits both models and prints their figures, those on left-out apps first.

python -m benchmarks.fit DATA [--write] [--cache FOLDER]

DATA holds `releases/` and `relocation/`. `--write` replaces the shipped weights and the docs' plot.
"""

import argparse
import json
from pathlib import Path

from msgspec.structs import replace

from benchmarks import fit_confidence, fit_matcher
from benchmarks.observing import TUNING, Case, observed_cases
from benchmarks.plot import reliability_plot
from benchmarks.regression import as_json
from surefoot.chains.ranking import shortlist
from surefoot.matching.sameness import is_unchanged
from surefoot.scoring.additive import Weights

ROOT = Path(__file__).parents[1]


def unchanged_is_right(cases: list[Case], weights: Weights) -> float:
    """Of the elements that pass as unchanged, the share that are right, with one more of each for doubt."""
    hits = []
    for case in cases:
        best = shortlist(fit_confidence.assessed(case, weights))[0][0].counted.locator
        hit = next((each for each in case.candidates if each.ref == case.unique_hits.get(best)), None)
        if hit and is_unchanged(case.old.fingerprint, hit.description, TUNING):
            hits.append(hit.ref in case.right)
    print("unchanged", json.dumps({"cases": len(hits), "right": sum(hits)}))
    return round((sum(hits) + 1) / (len(hits) + 2), 3)


def main(data: Path, cache: Path | None, write: bool) -> None:
    cases = observed_cases(data / "releases", cache and cache / "releases.msgpack")
    trials = [*fit_matcher.release_trials(cases), *fit_matcher.relocation_trials(data / "relocation")]
    left_out = fit_matcher.left_out_answers(trials)
    matcher = fit_matcher.fit(trials)
    whole = [(trial, fit_matcher.best_of(trial, matcher)) for trial in trials]
    for title, answers in (("left out", left_out), ("all", whole)):
        for source in ("releases", "relocation"):
            figures = fit_matcher.figures([each for each in answers if each[0].source == source])
            print(f"matcher, {source}, {title}", json.dumps(figures))

    healed = {trial.what for trial, best in left_out if fit_matcher.outcome(trial, best) == "found"}
    forecasts = fit_confidence.left_out_forecasts(cases, healed)
    weights = fit_confidence.fit(cases, healed)
    print("confidence, left out", json.dumps(fit_confidence.figures(forecasts)))
    print("confidence, all", json.dumps(fit_confidence.figures(fit_confidence.forecasts(cases, weights))))
    matcher = replace(matcher, unchanged=unchanged_is_right(cases, weights))

    if write:
        package = ROOT / "host" / "surefoot"
        (package / "scoring" / "weights.json").write_text(f"{as_json(weights)}\n", "utf-8")
        (package / "matching" / "weights.json").write_text(
            f'{{\n  "threshold": {matcher.threshold},\n  "unchanged": {matcher.unchanged},\n'
            f'  "weights": {as_json(matcher.weights, "  ")}\n}}\n',
            "utf-8",
        )
        plot = reliability_plot(fit_confidence.reliability(forecasts))
        (ROOT / "docs" / "images" / "reliability.svg").write_text(plot, "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--cache", type=Path, help="keeps what the browser saw; empty it when the page script changes"
    )
    parser.add_argument("--write", action="store_true")
    main(**vars(parser.parse_args()))
