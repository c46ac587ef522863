"""Capturing, resolving and healing, timed in turns with Playwright's own generator and look-up."""

import gzip
import json
import os
import shlex
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, TypeVar

from playwright.sync_api import Page, sync_playwright

import surefoot
from benchmarks.large_page import ELEMENTS_PER_ROW, orders
from benchmarks.observing import stay_offline
from surefoot.browsers.finding import find_browser

SAMPLES = 15
# Before every call, so that neither side can answer from a cache.
_CHANGE = """() => {
  window.ticker ??= document.querySelector("body > aside:empty");
  window.ticker ??= document.body.appendChild(document.createElement("div"));
  ticker.replaceChildren(Object.assign(document.createElement("i"), { textContent: Math.random() }));
}"""
_EVERY_ALLOCATION = {"includeObjectsCollectedByMajorGC": True, "includeObjectsCollectedByMinorGC": True}

Result = TypeVar("Result")
Medians = dict[str, float]


class Meter:
    """Milliseconds for each call, by name."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.readings: dict[str, list[float]] = defaultdict(list)

    def run(self, name: str, work: Callable[[], Result]) -> Result:
        self.page.evaluate(_CHANGE)
        started = perf_counter()
        result = work()
        self.readings[name].append((perf_counter() - started) * 1000)
        return result

    def medians(self) -> Medians:
        return {name: median(each) for name, each in self.readings.items()}


class MemoryMeter(Meter):
    """Bytes instead: all that the page's scripts allocate, and Python's peak."""

    def run(self, name: str, work: Callable[[], Result]) -> Result:
        devtools = self.page.context.new_cdp_session(self.page)
        devtools.send("HeapProfiler.startSampling", _EVERY_ALLOCATION)
        tracemalloc.start()
        result = work()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        self.readings[name].append(
            peak + _size(devtools.send("HeapProfiler.stopSampling")["profile"]["head"])
        )
        devtools.detach()
        return result


@contextmanager
def offline_page() -> Iterator[Page]:
    stay_offline()
    with sync_playwright() as playwright:
        flags = shlex.split(os.environ["SUREFOOT_BROWSER_ARGS"])
        browser = playwright.chromium.launch(executable_path=find_browser(), args=flags)
        yield browser.new_page(viewport={"width": 1280, "height": 800})


def on_orders(meter: Meter, elements: int, *, with_peer: bool = False, samples: int = SAMPLES) -> Medians:
    page, rows = meter.page, elements // ELEMENTS_PER_ROW
    chains: dict[int, surefoot.Chain] = {}

    def resolve(name: str, row: int) -> None:
        found = meter.run(name, partial(surefoot.resolve, page, chains[row], timeout=0))
        if f"Order {row:05}" not in found.element.evaluate("(each) => each.closest('tr').textContent"):
            raise SystemExit(f"{name} took another row than {row}.")

    _show(page, orders(rows))
    for row in range(3, rows, rows // samples):
        button = page.locator(f"tr:nth-child({row + 1}) .edit")
        chains[row] = meter.run("capture", partial(surefoot.capture, page, button.element_handle()))
        resolve("resolve", row)
        if with_peer:
            meter.run("look-up", meter.run("generator", button.normalize).element_handle)
    _show(page, orders(rows, redesigned=True))
    for row in chains:
        resolve("heal", row)
    return meter.medians()


def on_releases(meter: Meter, root: Path) -> Medians:
    """Every labelled element. Only those that the new page needed healing for count as heals."""
    page = meter.page
    for listing in sorted(root.rglob("cases.json")):
        _show(page, _markup(listing, "old"))
        chains = []
        for case in json.loads(listing.read_text("utf-8")):
            element = page.locator(f"xpath={case['old']}")
            chains.append(meter.run("capture", partial(surefoot.capture, page, element.element_handle())))
            theirs = meter.run("generator", element.normalize)
            meter.run("look-up", theirs.first.element_handle)
            with suppress(surefoot.ElementNotFound):
                meter.run("resolve", partial(surefoot.resolve, page, chains[-1], timeout=0))
        _show(page, _markup(listing, "new"))
        for chain in chains:
            with suppress(surefoot.ElementNotFound):
                if not meter.run("heal", partial(surefoot.resolve, page, chain, timeout=0)).healed:
                    meter.readings["heal"].pop()
    return meter.medians()


def _show(page: Page, markup: str) -> None:
    page.goto("about:blank")
    page.set_content(markup)


def _markup(listing: Path, side: str) -> str:
    return gzip.decompress(listing.with_name(f"{side}.html.gz").read_bytes()).decode()


def _size(node: dict[str, Any]) -> int:
    return int(node["selfSize"]) + sum(map(_size, node["children"]))
