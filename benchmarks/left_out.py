"""`surefoot.capture` and `resolve` on each app, with the matcher fitted without that app.

python -m benchmarks.left_out DATA
"""

import argparse
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from selenium.webdriver import Chrome

import surefoot
from benchmarks.fit_matcher import FOLDS, fit
from benchmarks.matcher_rows import read_trials
from benchmarks.observing import offline_browser, right_refs, show
from benchmarks.trace_agreement import cases_of
from surefoot.browsers import script
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.matching.matcher import FIT


def outcomes(driver: Chrome, pair: Path) -> Iterator[str]:
    cases, frame = cases_of(pair), SeleniumFrame(driver)
    show(driver, next(pair.glob("old.html*")))
    chains = [surefoot.capture(driver, driver.find_element("xpath", each["old"])) for each in cases]
    show(driver, next(pair.glob("new.html*")))
    for case, chain in zip(cases, chains, strict=True):
        try:
            offered, names = [surefoot.resolve(driver, chain, timeout=0).element], ("wrong", "found")
        except surefoot.ElementNotFound as refusal:
            offered, names = [each.element for each in refusal.suggestions], ("misled", "suggested")
        yield "surviving" if case["new"] else "removed"
        if offered:
            ref = script.run(frame.evaluate, "(api, element) => api.ref(element)", offered[0])
            yield names[ref in right_refs(frame, case["new"], case["also"])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, trials = parser.parse_args().data, read_trials()
    apps: dict[str, int] = {}  # The rows number the apps in this order.
    with tempfile.TemporaryDirectory() as home, offline_browser() as driver:
        os.environ["SUREFOOT_HOME"] = home
        for source in ("releases", "ordinary"):
            counts: Counter[str] = Counter()
            for listing in sorted((data / source).rglob("cases.json")):
                fold = apps.setdefault(listing.parts[-3], len(apps)) % FOLDS
                FIT.weights.update(fit([each for each in trials if each.group % FOLDS != fold]).weights)
                counts.update(outcomes(driver, listing.parent))
            surviving, cases = counts["surviving"], counts["surviving"] + counts["removed"]
            found, offered = counts["found"] / surviving, (counts["found"] + counts["suggested"]) / surviving
            wrong, misled = counts["wrong"] / cases, counts["misled"] / cases
            print(f"{source}: {cases=} {found=:.3f} {offered=:.3f} {wrong=:.3f} {misled=:.3f}", flush=True)


if __name__ == "__main__":
    main()
