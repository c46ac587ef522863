"""Renews the confidence's input rows from real releases, and prints the figures of apps left out of the fit.

python -m benchmarks.confidence_trials DATA [--cache FILE]

DATA holds `releases/`, `ordinary/major/` and `ordinary/minor/`. It also draws the docs' plot.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from functools import partial
from math import nan
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from scipy.stats import mannwhitneyu
from selenium.webdriver import Chrome

from benchmarks.confidence_rows import Row, write_rows
from benchmarks.fit_confidence import fit
from benchmarks.observing import offline_browser, right_refs, show
from benchmarks.plot import reliability_plot
from surefoot.browsers import script
from surefoot.browsers.page import page_settings
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.chains.assessment import assess
from surefoot.chains.candidates import (
    Counted,
    markup_facts,
    plain_candidates,
    run_time_candidates,
    scoped_candidates,
)
from surefoot.chains.query_kinds import KINDS
from surefoot.chains.ranking import build_chain
from surefoot.matching.matcher import match
from surefoot.matching.recognition.recorded import recorded_in
from surefoot.matching.words import normalized
from surefoot.model.facts import Capture, ElementFacts
from surefoot.model.locator import Locator, Point, Query, ScreenText
from surefoot.model.settings import Settings
from surefoot.model.survey import Sighting, Survey, sought
from surefoot.scoring import confidence

SETTINGS = Settings()
SOURCES = {"releases": "releases", "major": "ordinary/major", "minor": "ordinary/minor"}
PLOT = Path(__file__).parents[1] / "docs" / "images" / "reliability.svg"
_EVERY_SCOPE = 100
_LOCATE_EACH = "(api, locators) => locators.map((each) => api.locate(each))"

Forecast = tuple[float, bool]


class Case(Struct, frozen=True):
    """An element that the later release kept."""

    app: str
    source: str
    what: str
    old: ElementFacts
    survivors: frozenset[Locator]

    def survives(self, locator: Locator) -> bool:
        return replace(locator, shallow=False) in self.survivors


def observed_cases(data: Path, cache: Path | None) -> list[Case]:
    if cache and cache.exists():
        return msgspec.msgpack.decode(cache.read_bytes(), type=list[Case])
    with offline_browser() as driver:
        cases = [
            case
            for source, folder in SOURCES.items()
            for listing in sorted((data / folder).rglob("cases.json"))
            for case in _observe(driver, source, listing.relative_to(data / folder).parts[0], listing)
        ]
    if cache:
        cache.write_bytes(msgspec.msgpack.encode(cases))
    return cases


def _observe(driver: Chrome, source: str, app: str, listing: Path) -> Iterator[Case]:
    frame, for_page = SeleniumFrame(driver), page_settings(SETTINGS)
    labels = [each for each in json.loads(listing.read_text("utf-8")) if each["new"]]
    show(driver, next(listing.parent.glob("old.html*")))
    olds = [frame.capture(driver.find_element("xpath", label["old"]), for_page).element for label in labels]
    show(driver, next(listing.parent.glob("new.html*")))
    for label, old in zip(labels, olds, strict=True):
        right = right_refs(frame, label["new"], label["also"])
        locators = list({each.locator for _, each in _candidates(old)})
        matches = script.run(frame.evaluate, _LOCATE_EACH, msgspec.to_builtins(locators))
        survivors = {
            each for each, refs in zip(locators, matches, strict=True) if len(refs) == 1 and refs[0] in right
        }
        seen = msgspec.json.decode(
            frame.call("survey", sought(old.fingerprint.element), [], for_page), type=Survey
        )
        for each in run_time_candidates(old.fingerprint.element):
            if _holds_at_run_time(each.locator.target, old, seen.candidates, right):
                survivors.add(each.locator)
        yield Case(app, source, label["what"], old, frozenset(survivors))


def _candidates(old: ElementFacts) -> Iterator[tuple[str, Counted]]:
    """With every scope, since which ones a chain takes depends on the weights being fitted."""
    for tool, facts in ("playwright", old), ("selenium", markup_facts(old)):
        for each in (*plain_candidates(facts.facts), *scoped_candidates(facts, lambda *_: 0, _EVERY_SCOPE)):
            yield tool, each


def _holds_at_run_time(
    target: Query, old: ElementFacts, seen: Sequence[Sighting], right: frozenset[int]
) -> bool:
    if isinstance(target, Point):
        return any(each.ref in right and each.description.covers(target.x, target.y) for each in seen)
    if isinstance(target, ScreenText):
        # As if every reading were right: the text is still shown, and in one place.
        same = [each for each in seen if normalized(each.description.text) == normalized(target.text)]
        ours = [each.description.centre for each in same if each.ref in right]
        return bool(ours) and all(each.ref in right or each.description.covers(*ours[0]) for each in same)
    accepted = match(
        recorded_in(old.fingerprint, SETTINGS), [each.description for each in seen], SETTINGS
    ).accepted
    return accepted is not None and seen[accepted.index].ref in right


def rows_of(cases: Sequence[Case]) -> list[Row]:
    """Candidates of one case that have the same facts and fate make one row."""
    rows = {}
    for number, case in enumerate(cases):
        judge = partial(assess, fingerprint=case.old.fingerprint, settings=SETTINGS)
        fallbacks = (("none", each) for each in run_time_candidates(case.old.fingerprint.element))
        for tool, counted in (*_candidates(case.old), *fallbacks):
            assessment, survived = judge(counted), case.survives(counted.locator)
            facts = {name: round(value, 2) for name, value in assessment.facts.items()}
            cause = KINDS[assessment.kind].breaks_with
            row = Row(case.app, case.source, number, tool, cause, survived, facts)
            rows[msgspec.json.encode(row)] = row
    return list(rows.values())


def forecasts(cases: Sequence[Case], fitted: confidence.ConfidenceFit) -> Iterator[tuple[str, str, Forecast]]:
    """From real chains. Each comes with its source, and the figure that it counts for."""
    with patch.object(confidence, "FIT", fitted):
        for case in cases:
            chain = build_chain(Capture(case.old), SETTINGS)
            unique = [each for each in chain.locators if each.matches == 1]
            groups = {"all": unique, "best": unique[:1], "selenium": chain.for_dialect("selenium-python")[:1]}
            for figure, locators in groups.items():
                for each in locators:
                    said = each.ordinary_confidence if case.source == "minor" else each.confidence
                    yield case.source, figure, (said, case.survives(each.locator))


def left_out_forecasts(cases: Sequence[Case], rows: Sequence[Row]) -> Iterator[tuple[str, str, Forecast]]:
    for app in sorted({case.app for case in cases}):
        fitted = fit([row for row in rows if row.app != app])
        yield from forecasts([case for case in cases if case.app == app], fitted)


def figures(made: Sequence[tuple[str, str, Forecast]], source: str) -> dict[str, float]:
    every, best, selenium = (
        [forecast for where, figure, forecast in made if (where, figure) == (source, wanted)]
        for wanted in ("all", "best", "selenium")
    )
    shares = {
        "best": fmean(held for _, held in best),
        "selenium": fmean(held for _, held in selenium),
        "selenium_gap": fmean(said - held for said, held in selenium),
        "auc": _auc(every),
        "ece": sum(abs(said - seen) * count for said, seen, count in _reliability(every)) / len(every),
        "best_auc": _auc(best),
    }
    return {name: round(share, 3) for name, share in shares.items()}


def _reliability(made: Sequence[Forecast]) -> list[tuple[float, float, int]]:
    """For each tenth of the scale that has forecasts: their mean, the share that survived, their number."""
    tenths = ([each for each in made if min(int(each[0] * 10), 9) == tenth] for tenth in range(10))
    return [(*map(fmean, zip(*group, strict=True)), len(group)) for group in tenths if group]  # type: ignore[misc]


def _auc(made: Sequence[Forecast]) -> float:
    held, broke = ([said for said, survived in made if survived is side] for side in (True, False))
    return float(mannwhitneyu(held, broke).statistic) / (len(held) * len(broke)) if held and broke else nan


def main(data: Path, cache: Path | None) -> None:
    cases = observed_cases(data, cache)
    rows = rows_of(cases)
    write_rows(rows, confidence.FIT.weights)
    left_out = list(left_out_forecasts(cases, rows))
    for name, made in ("left out", left_out), ("fitted on all", list(forecasts(cases, fit(rows)))):
        for source in SOURCES:
            print(f"{source}, {name}:", json.dumps(figures(made, source)))
    redesigns = [forecast for source, figure, forecast in left_out if source != "minor" and figure == "all"]
    PLOT.write_text(reliability_plot(_reliability(redesigns)), "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--cache", type=Path, help="keeps what the browser saw; delete it when the page script changes"
    )
    main(**vars(parser.parse_args()))
