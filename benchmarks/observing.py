"""Visits each pair of releases once and keeps what the fits need, so that they run without a browser."""

import gzip
import json
import os
import tempfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct
from selenium.webdriver import Chrome

from surefoot.browsers import script
from surefoot.browsers.launch import start_browser
from surefoot.browsers.page import page_settings
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.chains.candidates import Counted, plain_candidates, scoped_candidates
from surefoot.model.facts import ElementFacts
from surefoot.model.locator import Locator
from surefoot.model.settings import Settings
from surefoot.model.survey import Sighting, Survey, sought

SETTINGS = Settings()
_VIEWPORT = {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False}
_OFFLINE = '--disable-gpu --disable-quic "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"'
# The refs of the labelled elements and of everything inside them.
_RIGHT_REFS = """(api, paths) => {
    const childrenOf = (each) => [...each.children, ...(each.shadowRoot?.children ?? [])];
    const whole = (each) => [each, ...childrenOf(each).flatMap(whole)];
    const labelled = paths.map((path) => document.evaluate(path, document, null, 9).singleNodeValue);
    return labelled.flatMap(whole).map(api.ref);
}"""
_LOCATE_EACH = "(api, locators) => locators.map((each) => api.locate(each))"


class Case(Struct, frozen=True, dict=True):
    app: str
    what: str
    old: ElementFacts
    right: frozenset[int]
    """Refs in the new page that count as the element. Empty if it was removed."""
    candidates: tuple[Sighting, ...]
    hits: tuple[tuple[Locator, int], ...]
    """The locators that have one match in the new page, each with its ref."""

    @cached_property
    def unique_hits(self) -> dict[Locator, int]:
        return dict(self.hits)

    def survives(self, locator: Locator) -> bool:
        return self.unique_hits.get(locator) in self.right


def observed_cases(root: Path, cache: Path | None = None) -> list[Case]:
    """`root` holds a folder for each app, with `old.html`, `new.html` and `cases.json` at any depth."""
    if cache and cache.exists():
        return msgspec.msgpack.decode(cache.read_bytes(), type=list[Case])
    with offline_browser() as driver:
        cases = [
            case for listing in sorted(root.rglob("cases.json")) for case in _observe(driver, root, listing)
        ]
    if cache:
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_bytes(msgspec.msgpack.encode(cases))
    return cases


def stay_offline() -> None:
    os.environ.setdefault("SUREFOOT_BROWSER_ARGS", _OFFLINE)


def offline_browser() -> Chrome:
    stay_offline()
    driver = start_browser()
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", _VIEWPORT)
    return driver


def show(driver: Chrome, file: Path) -> None:
    markup = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        page.write_text(markup.decode(), "utf-8-sig")
        driver.get(page.as_uri())
    driver.execute_script("return document.fonts.ready.then(() => null)")


def right_refs(frame: SeleniumFrame, path: str | None, also: list[str]) -> frozenset[int]:
    return frozenset(script.run(frame.evaluate, _RIGHT_REFS, [path, *also] if path else []))


def _observe(driver: Chrome, root: Path, listing: Path) -> Iterator[Case]:
    frame, for_page = SeleniumFrame(driver), page_settings(SETTINGS)
    labels = json.loads(listing.read_text("utf-8"))
    show(driver, next(listing.parent.glob("old.html*")))
    olds = [frame.capture(driver.find_element("xpath", label["old"]), for_page).element for label in labels]
    show(driver, next(listing.parent.glob("new.html*")))
    for label, old in zip(labels, olds, strict=True):
        locators = [each.locator for each in _every_candidate(old)]
        seen = msgspec.json.decode(
            frame.call("survey", sought(old.fingerprint.element), [], for_page), type=Survey
        )
        right = right_refs(frame, label["new"], label["also"])
        matches = script.run(frame.evaluate, _LOCATE_EACH, msgspec.to_builtins(locators))
        hits = tuple((each, refs[0]) for each, refs in zip(locators, matches, strict=True) if len(refs) == 1)
        place = listing.parent.relative_to(root)
        yield Case(place.parts[0], f"{place} {label['what']}", old, right, seen.candidates, hits)


def _every_candidate(old: ElementFacts) -> list[Counted]:
    """With every scope, since which ones a chain takes depends on the weights being fitted."""
    return [*plain_candidates(old.facts), *scoped_candidates(old, lambda scopes: scopes)]
