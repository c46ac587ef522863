"""Renews search's rows, or compares models.   python -m benchmarks.search_trials DATA [--compare MODEL...]

DATA holds `releases/`, `ordinary/` and `queries/`. Each model that is compared gets a fit of its own.
"""

import argparse
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.asking import FITTED, MISSING_ROW, Query, figures, shown_pages
from benchmarks.fit_search import PRIORS, left_out
from benchmarks.observing import offline_browser
from benchmarks.search_rows import Trial, write_trials
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.model.inventory import Inventory, inventory_from
from surefoot.model.settings import Settings
from surefoot.scoring.additive import Weight
from surefoot.search.candidates import candidates_of
from surefoot.search.catalogue import Catalogue
from surefoot.search.encoding import DEFAULT_MODEL, NO_MODEL, Encoder, load_encoder
from surefoot.search.features import Features
from surefoot.search.heuristics import heuristic_score
from surefoot.search.request import read_request
from surefoot.search.surroundings import Surroundings

SETTINGS = Settings()  # The priors choose the candidates, so that the rows do not depend on an earlier fit.
_RECALL = {name: Weight(points, "") for name, points in PRIORS["ranking"].items()}


class Page(NamedTuple):
    app: str
    inventory: Inventory
    queries: list[Query]


def pages_in(data: Path) -> list[Page]:
    pages: list[Page] = []
    with offline_browser() as driver:
        for listing, folder in (FITTED, data), (data / "queries/queries.jsonl", data / "queries"):
            for path, queries in shown_pages(driver, listing, folder):
                inventory = inventory_from(SeleniumFrame(driver).call("controls", True))
                pages.append(Page(_app_of(path, {each.app for each in pages}), inventory, queries))
    return pages


def _app_of(page: Path, known: set[str]) -> str:
    """Its folder's folder. The pages of `queries/` have it at the start of their names."""
    if len(page.parts) > 2:
        return page.parts[-3]
    return max(filter(page.name.startswith, known), key=len, default=re.split(r"[-.]", page.name)[0])


def trials_of(pages: Sequence[Page], encoder: Encoder) -> Iterator[Trial]:
    for app, inventory, queries in pages:
        page = Catalogue(inventory)
        for query in queries:
            yield _trial(app, page, query, encoder)
            if query.kind == "context" and (without := _without_its_row(page, query)):
                yield _trial(app, Catalogue(without), Query(query.words, MISSING_ROW, frozenset()), encoder)


def _trial(app: str, page: Catalogue, query: Query, encoder: Encoder) -> Trial:
    features = Features(read_request(query.words, page.has_phrase), page, encoder)
    candidates = candidates_of(features, _RECALL)
    heuristics = [heuristic_score(each.index, features, SETTINGS) for each in candidates]
    are_right = [page.listed[each.index].ref in query.right for each in candidates]
    return Trial(app, query.kind, candidates, heuristics, are_right)


def _without_its_row(page: Catalogue, query: Query) -> Inventory | None:
    """The same page after the record was deleted, if the answer is one that each row of a list has."""
    around, inventory = Surroundings(page), page.inventory
    answers = [index for index, each in enumerate(page.listed) if each.ref in query.right]
    if not answers or not around.is_in_a_series(answers[0]):
        return None
    gone = {row := around.own_blocks[answers[0]]}
    for number, block in enumerate(inventory.blocks):
        if block.parent in gone:
            gone.add(number)
    span = range(inventory.blocks[row].start, inventory.blocks[row].end)
    return replace(
        inventory,
        texts=tuple("" if at in span else text for at, text in enumerate(inventory.texts)),
        listed=tuple(each for each in page.listed if each.block not in gone and each.ref not in query.right),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--compare", nargs="+", metavar="MODEL", help="values of the setting search.model")
    options = parser.parse_args()
    pages = pages_in(options.data)
    for model in options.compare or [DEFAULT_MODEL]:
        encoder = load_encoder(model)
        if encoder.notice and model != NO_MODEL:
            raise SystemExit(encoder.notice)
        trials = list(trials_of(pages, encoder))
        print(model, figures(left_out(trials)), flush=True)
    if not options.compare:
        write_trials(trials)


if __name__ == "__main__":
    main()
