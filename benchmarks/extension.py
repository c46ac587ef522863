"""From a click to its score on the screen, through the real extension: `python -m benchmarks.extension`."""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from playwright.sync_api import Page

from benchmarks.large_page import ELEMENTS_PER_ROW, orders
from benchmarks.observing import stay_offline
from benchmarks.resolving import offline_page
from tests.extension.user import user_at_browser
from tests.site import serve_site

TARGET = 0.6

# So that no answer that either side has cached can serve.
_CHANGE = "document.querySelector('aside').innerHTML = `<i>${Math.random()}</i>`"
# Beside the content scripts, from where the overlay can be read. It runs from the press, as the browser
# stamped it, until the frame that holds a new score has been painted.
_STOPWATCH = """
function func() {
  addEventListener("pointerdown", ({ timeStamp }) => {
    const overlay = chrome.dom.openOrClosedShadowRoot(document.querySelector("surefoot-overlay"));
    const old = overlay.querySelector(".percent");
    const code = () => overlay.querySelector(".code").textContent;
    const report = () => postMessage([performance.now() - timeStamp, code()]);
    new MutationObserver((_, observer) => {
      if ([null, old].includes(overlay.querySelector(".percent"))) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(report));
    }).observe(overlay, { childList: true, subtree: true });
  }, true);
}
return chrome.tabs.query({ index: 0 })
  .then(([{ id }]) => chrome.scripting.executeScript({ target: { tabId: id }, func }));
"""
_GET_READY = """
arguments[0].scrollIntoView({ block: "center" });
window.timed = new Promise((resolve) => { onmessage = ({ data }) => resolve(data); });
"""


class ClickToScore(NamedTuple):
    """Medians, in milliseconds."""

    ours_ms: float
    playwright_ms: float

    @property
    def ratio(self) -> float:
        return self.ours_ms / self.playwright_ms


def click_to_score(elements: int = 5000, samples: int = 15) -> ClickToScore:
    """The same buttons, in turns with `locator.normalize()`. The pointer rests on each before it clicks."""
    stay_offline()
    rows = elements // ELEMENTS_PER_ROW
    with (
        tempfile.TemporaryDirectory() as folder,
        serve_site() as site,
        user_at_browser(Path(folder)) as user,
        offline_page() as page,
    ):
        url = site.put(orders(rows))
        page.goto(url)
        user.visit(url)
        user.run(_CHANGE)  # The first one moves the table.
        user.run_in_extension(_STOPWATCH)
        user.ask_worker("start_picking")
        user.to_page()
        times = [(_ours(user, row), _theirs(page, row)) for row in range(3, rows, rows // samples)]
    return ClickToScore(*map(median, zip(*times, strict=True)))


def _button(row: int) -> str:
    return f"tr:nth-child({row + 1}) .edit"


def _ours(user: Any, row: int) -> float:
    user.run(_GET_READY, user.find(_button(row)))
    spot = user.hover(_button(row))
    user.run(_CHANGE)
    user.point_at(spot, click=True)
    milliseconds, code = user.run("return timed")
    if f"{row:05}" not in code and f"/orders/{row}" not in code:
        raise SystemExit(f"The card shows {code}, which does not name row {row}.")
    return float(milliseconds)


def _theirs(page: Page, row: int) -> float:
    page.evaluate(_CHANGE)
    start = perf_counter()
    page.locator(_button(row)).normalize()
    return (perf_counter() - start) * 1000


if __name__ == "__main__":
    result = click_to_score()
    print(f"{result}: {result.ratio:.2f}x (target {TARGET}x)")
