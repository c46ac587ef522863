"""Reads sets of requests in words, and visits each of their pages once."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from statistics import fmean

from msgspec import Struct
from selenium.webdriver import Chrome

from benchmarks.observing import right_refs, show
from surefoot.browsers.via_selenium import SeleniumFrame

_FOLDER = Path(__file__).with_name("queries")
FITTED, SET_ASIDE = _FOLDER / "fitted.jsonl", _FOLDER / "set-aside.jsonl"
MISSING_ROW = "missing row"
"""The kind of a request whose record a program took off the page."""


class Query(Struct, frozen=True):
    words: str
    kind: str
    right: frozenset[int]
    """Refs that count as the answer. Empty if there is none."""


class Reply(Struct, frozen=True):
    kind: str
    """`none` for a request that has no answer."""
    are_right: Sequence[bool]
    """For each match, best first."""
    is_sure: bool


def shown_pages(driver: Chrome, listing: Path, folder: Path) -> Iterator[tuple[Path, list[Query]]]:
    """`listing` has a JSON line for each request: page (in `folder`), query, kind, xpath and also."""
    labels = sorted(map(json.loads, listing.read_text("utf-8").splitlines()), key=itemgetter("page"))
    frame = SeleniumFrame(driver)
    for name, asked in groupby(labels, itemgetter("page")):
        show(driver, folder / name)
        yield (
            Path(name),
            [
                Query(each["query"], each["kind"], right_refs(frame, each["xpath"], each["also"]))
                for each in asked
            ],
        )


def figures(replies: Iterable[Reply]) -> dict[str, float]:
    """As `docs/benchmarks.md` defines them, and then top-1 by kind."""
    results: dict[str, list[bool]] = defaultdict(list, top1=[], top3=[], none=[], acted=[], wrong=[])
    for reply in replies:
        is_right = any(reply.are_right[:1])
        if reply.kind == MISSING_ROW:
            results[MISSING_ROW].append(not reply.are_right)
            continue
        results["wrong"].append(reply.is_sure and not is_right)
        if reply.kind == "none":
            results["none"].append(not reply.are_right)
            continue
        results["top1"].append(is_right)
        results["top3"].append(any(reply.are_right[:3]))
        results["acted"].append(reply.is_sure and is_right)
        results[reply.kind].append(is_right)
    return {name: round(fmean(each), 3) for name, each in results.items() if each}
