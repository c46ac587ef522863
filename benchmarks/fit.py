"""Fits the confidence of locators and prints its figures, those on left-out apps first.

python -m benchmarks.fit DATA [--write] [--cache FOLDER]

DATA holds `releases/`. `--write` replaces the shipped weights and the docs' plot.
"""

import argparse
import json
from pathlib import Path

from benchmarks import fit_confidence
from benchmarks.observing import SETTINGS, Case, observed_cases
from benchmarks.plot import reliability_plot
from benchmarks.regression import as_json
from surefoot.matching.matcher import match
from surefoot.matching.recognition.recorded import recorded_in

ROOT = Path(__file__).parents[1]


def is_healed(case: Case) -> bool:
    candidates = [each.description for each in case.candidates]
    accepted = match(recorded_in(case.old.fingerprint, SETTINGS), candidates, SETTINGS).accepted
    return accepted is not None and case.candidates[accepted.index].ref in case.right


def main(data: Path, cache: Path | None, write: bool) -> None:
    cases = observed_cases(data / "releases", cache and cache / "releases-locators.msgpack")
    healed = {case.what for case in cases if is_healed(case)}
    forecasts = fit_confidence.left_out_forecasts(cases, healed)
    weights = fit_confidence.fit(cases, healed)
    print("left out", json.dumps(fit_confidence.figures(forecasts)))
    print("all", json.dumps(fit_confidence.figures(fit_confidence.forecasts(cases, weights))))
    if write:
        (ROOT / "host" / "surefoot" / "scoring" / "weights.json").write_text(f"{as_json(weights)}\n", "utf-8")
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
