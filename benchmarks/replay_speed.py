"""Times the replay of an unchanged flow beside its own Playwright export.   python -m benchmarks.replay_speed

The flow fills ten fields and clicks ten buttons. Both browsers have started before the clock does.
"""

import os
import runpy
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from threading import Event
from time import perf_counter

from playwright.sync_api import Page

import surefoot
from benchmarks.observing import offline_browser
from benchmarks.resolving import offline_page
from surefoot.browsers.session import BrowserSession
from surefoot.flows import steps
from surefoot.flows.exporting import export_flow
from surefoot.flows.file import save_flow
from surefoot.flows.flow import Flow, target_for
from surefoot.flows.replaying.plan import Options, Plan, plans_for
from surefoot.flows.replaying.runner import replay_flow
from surefoot.settings import load_settings
from tests.site import serve_site

TARGET = 1.5
ROUNDS = 9
TOPICS = ("name", "street", "city", "country", "company", "team", "project", "colour", "size", "note")
_ROW = """<p><label>Your {0} <input name={0}></label>
<button onclick="kept.append(document.querySelector('[name={0}]').value + ' ')">Keep the {0}</button>"""
PAGE = f"<title>Form</title><h1>Details</h1>{''.join(map(_ROW.format, TOPICS))}<p id=kept>"
_WHAT_WAS_KEPT = "document.getElementById('kept').textContent"


def _text_for(topic: str) -> str:
    return f"Some {topic}"


def recorded_flow(origin: str) -> Flow:
    """With the read-backs and the viewport that a recording has."""
    recorded: list[steps.Step] = [steps.Navigate(url="/")]
    with offline_browser() as driver:
        driver.get(origin)
        for topic, row in zip(TOPICS, driver.find_elements("css selector", "p:has(input)"), strict=True):
            field, button = row.find_elements("css selector", "input, button")
            target, effect = target_for(surefoot.capture(driver, field)), steps.Effect(shows="value")
            recorded.append(steps.Fill(target=target, value=_text_for(topic), effect=effect))
            field.send_keys(_text_for(topic))
            recorded.append(steps.Click(target=target_for(surefoot.capture(driver, button))))
            button.click()
    viewport = steps.Viewport(width=1280, height=800)
    return Flow(name="speed", base_url=origin, viewport=viewport, steps=tuple(recorded))


def replay(session: BrowserSession, plan: Plan) -> None:
    result = replay_flow(session, plan, load_settings(), Event(), lambda *_: None)
    if result.status != "passed":
        sys.exit(f"The replay {result.status}: {result.message}")


def bare_playwright(page: Page, origin: str) -> None:
    """The same actions with no read-back, and no wait for a last save."""
    page.goto(origin)
    for topic in TOPICS:
        page.get_by_label(f"Your {topic}").fill(_text_for(topic))
        page.get_by_role("button", name=f"Keep the {topic}").click()


def seconds_of(run: Callable[[], object], read_kept: Callable[[], object]) -> float:
    start = perf_counter()
    run()
    seconds = perf_counter() - start
    if read_kept() != "".join(f"{_text_for(each)} " for each in TOPICS):
        sys.exit("A run did not fill in the form.")
    return seconds


def medians(origin: str, folder: Path) -> list[float]:
    """Of the replay, the export and bare Playwright, timed in turns after a round that warms up."""
    flow = recorded_flow(origin)
    save_flow(flow, folder / "flow.json")
    (plan,) = plans_for([folder / "flow.json"], Options())
    (folder / "exported.py").write_text(export_flow(flow, "playwright-python"), encoding="utf-8")
    test = runpy.run_path(str(folder / "exported.py"))["test_speed"]
    with offline_browser() as driver, offline_page() as page:
        session = BrowserSession(driver)
        runs: list[tuple[Callable[[], object], Callable[[], object]]] = [
            (lambda: replay(session, plan), lambda: driver.execute_script(f"return {_WHAT_WAS_KEPT}")),
            (lambda: test(page), lambda: page.evaluate(_WHAT_WAS_KEPT)),
            (lambda: bare_playwright(page, origin), lambda: page.evaluate(_WHAT_WAS_KEPT)),
        ]
        rounds = [[seconds_of(*each) for each in runs] for _ in range(ROUNDS + 1)]
    return list(map(statistics.median, zip(*rounds[1:], strict=True)))


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, serve_site() as site:
        os.environ["SUREFOOT_HOME"] = folder
        site.put(PAGE)
        ours, export, bare = medians(site.origin, Path(folder))
    print(f"Replay / its Playwright export: {ours / export:.2f}× ({ours:.2f} / {export:.2f} s)")
    print(f"Replay / bare Playwright calls: {ours / bare:.2f}× ({ours:.2f} / {bare:.2f} s)")
    return int(ours / export > TARGET)


if __name__ == "__main__":
    sys.exit(main())
