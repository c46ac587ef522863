"""Visits the pages, and writes the matcher's input rows anew.

python -m benchmarks.matcher_trials DATA [--cache FOLDER]

DATA holds `releases/`, `ordinary/` and `relocation/`. Run it after a change to the page script's
descriptions, to recognition or to the facts, and then `python -m benchmarks.fit_matcher --write`.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from selenium.webdriver import Chrome

from benchmarks import relocation
from benchmarks.matcher_rows import Candidate, Trial, write_trials
from benchmarks.mutations import mutated, mutations_of
from benchmarks.observing import offline_browser, right_refs, show
from surefoot.browsers.page import page_settings
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.matching.candidates import plausible_candidates
from surefoot.matching.matcher import FIT
from surefoot.matching.profile import Profile
from surefoot.matching.recognition.recorded import recorded_in
from surefoot.matching.unchanged import is_unchanged
from surefoot.model.fingerprint import Fingerprint
from surefoot.model.settings import Settings
from surefoot.model.survey import Survey, sought

SETTINGS = Settings()
SMALL_PAGES = Path(__file__).parents[1] / "tests" / "resolving" / "pairs"
MUTATIONS_OF_EACH = 2
_GROUPS: dict[str, int] = {}


class Look(Struct, frozen=True):
    """One recorded element, and the candidates on another page."""

    source: str
    app: str
    what: str
    fingerprint: Fingerprint
    survey: bytes
    right: frozenset[int]
    """Refs that count as the element. None, if it is not there."""


def looks_at(driver: Chrome, source: str, listing: Path, app: str) -> Iterator[Look]:
    frame, for_page = SeleniumFrame(driver), page_settings(SETTINGS)
    labels = json.loads(listing.read_text("utf-8"))

    def survey(fingerprint: Fingerprint) -> bytes:
        return frame.call("survey", sought(fingerprint.element), [], for_page).encode()

    show(driver, next(listing.parent.glob("old.html*")))
    elements = [driver.find_element("xpath", label["old"]) for label in labels]
    olds = [frame.capture(each, for_page).element.fingerprint for each in elements]
    names = [f"{listing.parent.name}: {label['what']}" for label in labels]
    # A minor and a major release share their old page.
    for turn, old in enumerate(olds if source != "small pages" and "minor" not in listing.parts else ()):
        fitting = mutations_of(old.element, turn)
        for mutation in (fitting * 2)[turn % len(fitting) :][: min(MUTATIONS_OF_EACH, len(fitting))]:
            with mutated(driver, elements[turn], mutation) as is_changed:
                if is_changed:
                    yield Look(
                        "mutations", app, f"{mutation[0]} in {names[turn]}", old, survey(old), frozenset()
                    )
    show(driver, next(listing.parent.glob("new.html*")))
    for name, label, old in zip(names, labels, olds, strict=True):
        yield Look(source, app, name, old, survey(old), right_refs(frame, label["new"], label["also"]))


def looks_in(source: str, root: Path, cache_folder: Path | None) -> list[Look]:
    file = cache_folder and cache_folder / f"{source}.msgpack"
    if file and file.exists():
        return msgspec.msgpack.decode(file.read_bytes(), type=list[Look])
    with offline_browser() as driver:
        looks = [
            look
            for listing in sorted(root.rglob("cases.json"))
            for look in looks_at(driver, source, listing, _app_of(listing.relative_to(root)))
        ]
    if file:
        file.write_bytes(msgspec.msgpack.encode(looks))
    return looks


def _app_of(listing: Path) -> str:
    """The folder above the page's, or a small page's own."""
    return listing.parts[-3:][0]


def _group(app: str) -> int:
    return _GROUPS.setdefault(app, len(_GROUPS))


def trial_of(
    source: str,
    app: str,
    fingerprint: Fingerprint,
    page: Sequence[Profile],
    right: set[int],
    *,
    survives: bool,
) -> Trial:
    standing = [
        each
        for each in plausible_candidates(recorded_in(fingerprint, SETTINGS), page)
        if not each.is_ruled_out
    ]
    candidates = tuple(
        Candidate(
            each.facts,
            each.index in right,
            bool(each.doubts),
            is_unchanged(fingerprint, each.profile.description, SETTINGS),
            sum(
                1 << place
                for place, other in enumerate(standing)
                if each.profile.is_related_to(other.profile)
            ),
        )
        for each in standing
    )
    return Trial(source, _group(app), survives, candidates)


def trials_of(look: Look) -> Iterator[Trial]:
    sightings = msgspec.json.decode(look.survey, type=Survey).candidates
    page = [Profile(each.description, SETTINGS) for each in sightings]
    right = {index for index, each in enumerate(sightings) if each.ref in look.right}
    yield trial_of(look.source, look.app, look.fingerprint, page, right, survives=bool(look.right))
    if right and look.source != "small pages":
        left = [
            each
            for n, each in enumerate(page)
            if n not in right and not any(each.holds(page[r]) for r in right)
        ]
        yield trial_of("removals", look.app, look.fingerprint, left, set(), survives=False)


def relocation_trials(root: Path) -> Iterator[Trial]:
    for site in relocation.sites(root):
        page = [Profile(relocation.described(each), SETTINGS) for each in site["candidates"]]
        for target in site["targets"]:
            app, fingerprint = site["site"], Fingerprint(relocation.described(target))
            yield trial_of("relocation", app, fingerprint, page, set(target["truth_tolerant"]), survives=True)
            left = [each for index, each in enumerate(page) if index not in target["truth_absent_remove"]]
            yield trial_of("relocation removals", app, fingerprint, left, set(), survives=False)


def main(data: Path, cache: Path | None) -> None:
    roots = {"releases": data / "releases", "ordinary": data / "ordinary", "small pages": SMALL_PAGES}
    looks = (look for source, root in roots.items() for look in looks_in(source, root, cache))
    trials = [trial for look in looks for trial in trials_of(look)]
    write_trials([*trials, *relocation_trials(data / "relocation")], list(FIT.weights)[1:])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--cache", type=Path, help="keeps what the browser saw; empty it when the page script changes"
    )
    main(**vars(parser.parse_args()))
