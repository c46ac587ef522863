"""Visits each page of a query set once and keeps its inventory, so that search runs without a browser."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from statistics import fmean

from msgspec import Struct

from benchmarks.observing import offline_browser, right_refs, show
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.model.inventory import Inventory, inventory_from


class Query(Struct, frozen=True):
    words: str
    kind: str
    right: frozenset[int]
    """Refs that count as the answer. Empty if there is none."""


class AskedPage(Struct, frozen=True):
    name: str
    inventory: Inventory
    queries: tuple[Query, ...]


def asked_pages(listing: Path) -> list[AskedPage]:
    """`listing` has a JSON line for each query: page, query, kind, xpath (null for none) and also."""
    labels = sorted(map(json.loads, listing.read_text("utf-8").splitlines()), key=itemgetter("page"))
    pages = []
    with offline_browser() as driver:
        frame = SeleniumFrame(driver)
        for name, asked in groupby(labels, itemgetter("page")):
            show(driver, listing.parent / name)
            queries = tuple(
                Query(each["query"], each["kind"], right_refs(frame, each["xpath"], each["also"]))
                for each in asked
            )
            inventory = inventory_from(frame.call("controls", True))
            pages.append(AskedPage(Path(name).name, inventory, queries))
    return pages


def figures(answers: Iterable[tuple[Query, Sequence[int]]]) -> dict[str, float]:
    """From each query's refs, best first: top1 and top3, top1 by kind, and the refusals where due."""
    results: dict[str, list[bool]] = defaultdict(list, top1=[], top3=[], none=[])
    for query, refs in answers:
        if not query.right:
            results["none"].append(not refs)
            continue
        for name, first in ("top1", refs[:1]), ("top3", refs[:3]), (query.kind, refs[:1]):
            results[name].append(not query.right.isdisjoint(first))
    return {name: round(fmean(each), 3) for name, each in results.items() if each}
