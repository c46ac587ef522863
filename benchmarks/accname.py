"""Prints the share of accessible names that Surefoot and Playwright get right.

python -m benchmarks.accname FOLDER

FOLDER holds the accname pages of web-platform-tests, where `data-expectedlabel` is the right name.
Each wrong name of ours goes to stderr.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from msgspec import Struct
from playwright.sync_api import Locator, Page, expect

import surefoot
from benchmarks.resolving import offline_page


class Trial(Struct, frozen=True):
    title: str
    expected: str
    ours: str
    playwright_is_right: bool


def trials_on(page: Page, file: Path) -> Iterator[Trial]:
    page.goto("about:blank")  # The pages' scripts declare the same globals.
    page.set_content(file.read_text("utf-8"))
    for element in page.locator("[data-expectedlabel]").all():
        # Locators fold white space, so the judge does too.
        expected = " ".join((element.get_attribute("data-expectedlabel") or "").split())
        ours = surefoot.capture(page, element).fingerprint.element.name
        title = element.get_attribute("data-testname") or file.name
        yield Trial(title, expected, ours, _playwright_names(element, expected))


def _playwright_names(element: Locator, name: str) -> bool:
    try:
        expect(element).to_have_accessible_name(name, timeout=1000)
    except AssertionError:
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description="Judges accessible names by web-platform-tests.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with offline_page() as page:
        trials = [trial for file in sorted(folder.rglob("*.html")) for trial in trials_on(page, file)]
    if not trials:
        parser.error(f"{folder} has no page with a data-expectedlabel.")
    for each in trials:
        if each.ours != each.expected:
            verdict = "right" if each.playwright_is_right else "wrong too"
            print(
                f"{each.title}: {each.ours!a} for {each.expected!a}; Playwright is {verdict}", file=sys.stderr
            )
    shares = {
        "surefoot": fmean(each.ours == each.expected for each in trials),
        "playwright": fmean(each.playwright_is_right for each in trials),
    }
    print(json.dumps({"names": len(trials)} | {judge: round(share, 3) for judge, share in shares.items()}))


if __name__ == "__main__":
    main()
