"""Resolving through Playwright's traces, beside live pages: `python -m benchmarks.trace_agreement FOLDER...`.

Each folder holds page pairs at any depth: `old.html`, `new.html` (or `.html.gz`) and `cases.json`.
"""

import argparse
import gzip
import json
import os
import shlex
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

from playwright.sync_api import Page, sync_playwright
from playwright.sync_api import TimeoutError as GaveUp

import surefoot
from benchmarks.observing import stay_offline
from surefoot.browsers.finding import find_browser
from surefoot.browsers.offline import OfflineBrowser, offline_browser
from surefoot.browsers.via_rebuilt import RebuiltFrame
from surefoot.healing.store import StoreFile
from surefoot.resolving.engine import look
from surefoot.resolving.outcomes import Located
from surefoot.settings import load_settings
from surefoot.traces.capturing import Captures
from surefoot.traces.learning import learn_from
from surefoot.traces.page import TracedPages
from surefoot.traces.project import Project
from surefoot.traces.trace import open_trace
from tests.site import Site, serve_site

TARGET = 0.97
OUTCOMES = ("found", "suggested", "misled", "missed", "refused", "wrong")
# Its path, and whether it is a labelled element or lies inside one.
_JUDGE = """([element, labels]) => {
  const wanted = labels.map((each) => document.evaluate(each, document, null, 9).singleNodeValue);
  let [path, isRight] = ["", false];
  for (let node = element; node.parentNode; node = node.parentNode.host ?? node.parentNode) {
    const alike = [...node.parentNode.children].filter((each) => each.localName === node.localName);
    path = `${node.parentNode.host ? "/#shadow" : ""}/${node.localName}[${alike.indexOf(node) + 1}]${path}`;
    isRight ||= wanted.includes(node);
  }
  return [path, isRight];
}"""

Case = dict[str, Any]


class Answer(NamedTuple):
    outcome: str
    path: str = ""


def answer_to(case: Case, judge: Callable[[list[str]], Any] | None, *, is_taken: bool = False) -> Answer:
    """`judge` asks about the element that was taken or suggested first, if there is one."""
    if not judge:
        return Answer("missed" if case["new"] else "refused")
    path, is_right = judge([case["new"], *case["also"]] if case["new"] else [])
    right, wrong = ("found", "wrong") if is_taken else ("suggested", "misled")
    return Answer(right if is_right else wrong, path)


def live_answer(page: Page, case: Case, chain: surefoot.Chain) -> Answer:
    try:
        element, is_taken = surefoot.resolve(page, chain, timeout=0).element, True
    except surefoot.ElementNotFound as refusal:
        if not refusal.suggestions:
            return answer_to(case, None)
        element, is_taken = refusal.suggestions[0].element, False
    return answer_to(case, lambda labels: page.evaluate(_JUDGE, [element, labels]), is_taken=is_taken)


def traced_answer(pages: TracedPages, case: Case, chain: surefoot.Chain | None) -> Answer:
    if not chain:
        return Answer("not learnt")
    outcome = look(pages.top, chain, pages.settings)
    if not (best := outcome if isinstance(outcome, Located) else next(iter(outcome.suggestions), None)):
        return answer_to(case, None)
    element = cast(RebuiltFrame, best.frame).element(best.ref)
    return answer_to(case, lambda labels: element.evaluate(_JUDGE, labels), is_taken=best is outcome)


def cases_of(pair: Path) -> list[Case]:
    return list(json.loads((pair / "cases.json").read_text("utf-8")))


def markup_of(pair: Path, side: str) -> str:
    file = next(pair.glob(f"{side}.html*"))
    return (gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()).decode()


@contextmanager
def _traced(page: Page, site: Site, markup: str, file: Path) -> Iterator[None]:
    site.pages["/"] = markup
    page.context.tracing.start(snapshots=True, title=file.parent.name)
    page.goto(site.origin)
    page.evaluate("document.fonts.ready.then(() => null)")
    yield
    page.context.tracing.stop(path=file)


def live_answers(page: Page, site: Site, pair: Path, folder: Path) -> list[Answer]:
    """It also records a passing and a failing trace in `folder`, before Surefoot has been in either page."""
    cases = cases_of(pair)
    locators = [page.locator(f"xpath={case['old']}") for case in cases]
    with _traced(page, site, markup_of(pair, "old"), folder / "passed.zip"):
        for each in locators:
            each.get_attribute("id")
    chains = [surefoot.capture(page, each.element_handle()) for each in locators]
    # The page stands still, so one failure shows it for all of its cases.
    with _traced(page, site, markup_of(pair, "new"), folder / "failed.zip"), suppress(GaveUp):
        page.locator("no-such-element").click(timeout=50)
    return [live_answer(page, *each) for each in zip(cases, chains, strict=True)]


def traced_answers(browser: OfflineBrowser, pair: Path, folder: Path) -> list[Answer]:
    with open_trace(folder / "passed.zip") as trace:
        pages = TracedPages(trace, lambda: browser, load_settings())
        store = StoreFile(learn_from(pages, Project(folder), Captures(), relearn=True).file, relearn=False)
        keys = [store.next_key(each.selector, pages.masked) for each in trace.calls if each.selector]
    with open_trace(folder / "failed.zip") as trace:
        pages = TracedPages(trace, lambda: browser, load_settings())
        (failure,) = trace.fatal_calls()
        if not (moment := trace.snapshots.of(failure.id, "after")):
            raise SystemExit(f"The trace of {pair} does not show its failure.")
        pages.show(moment)
        return [
            traced_answer(pages, case, store.chain(key))
            for case, key in zip(cases_of(pair), keys, strict=True)
        ]


def recorded(folders: dict[Path, Path]) -> dict[Path, list[Answer]]:
    with serve_site() as site, sync_playwright() as playwright:
        flags = shlex.split(os.environ["SUREFOOT_BROWSER_ARGS"])
        browser = playwright.chromium.launch(executable_path=find_browser(), args=flags)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        return {pair: live_answers(page, site, pair, folder) for pair, folder in folders.items()}


def compared(name: str, folders: dict[Path, Path], live: dict[Path, list[Answer]]) -> bool:
    """Prints each disagreement and the counts, and tells whether the targets are met."""
    answers: list[tuple[Answer, Answer]] = []
    with offline_browser() as browser:
        for pair, folder in folders.items():
            traced = traced_answers(browser, pair, folder)
            for case, one, other in zip(cases_of(pair), live[pair], traced, strict=True):
                answers.append((one, other))
                if one != other:
                    print(f"{pair}: {case['what']}", "\n  live:", *one, "\n  traced:", *other, flush=True)
    same = sum(one == other for one, other in answers)
    print(f"{name}: {same} of {len(answers)} agree, {same / len(answers):.1%} (target {TARGET:.0%})")
    counts = [Counter(each.outcome for each in side) for side in zip(*answers, strict=True)]
    for side, count in zip(("live", "traced"), counts, strict=True):
        print(f"  {side}:", ", ".join(f"{count[each]} {each}" for each in OUTCOMES), flush=True)
    return same / len(answers) >= TARGET and counts[1]["wrong"] <= counts[0]["wrong"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    stay_offline()
    met = []
    for root in parser.parse_args().folders:
        if not (pairs := sorted(each.parent for each in root.rglob("cases.json"))):
            parser.error(f"{root} holds no cases.json.")
        with tempfile.TemporaryDirectory() as work:
            os.environ["SUREFOOT_HOME"] = work
            folders = {pair: Path(work, f"pair-{number}") for number, pair in enumerate(pairs)}
            met.append(compared(root.name, folders, recorded(folders)))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
