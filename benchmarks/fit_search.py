"""Fits the points of search's facts.   python -m benchmarks.fit_search QUERIES.jsonl... [--write]

Each query chooses among its page's elements and "nothing fits", which has 0 points. The figures that it
prints are with the pages of each application left out of the fit that judges them.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.asking import AskedPage, Query, asked_pages, figures
from benchmarks.regression import Floats, as_json, minimised, with_points
from surefoot.model.settings import Settings
from surefoot.scoring.additive import START, Weights
from surefoot.search import ranking
from surefoot.search.catalogue import Catalogue
from surefoot.search.encoding import Encoder, load_encoder
from surefoot.search.features import Features
from surefoot.search.fusion import fused
from surefoot.search.heuristics import heuristic_score
from surefoot.search.request import read_request

# What each fact seemed worth before any fit. The fit keeps these signs, and is pulled towards them.
PRIORS = {
    "start": -4,
    "first_word": 1.5,
    "all_words": 4,
    "missed_word": -1,
    "missed_particular": -3,
    "missed_deed": -3,
    "verb": 1,
    "asides": 0.5,
    "value_named": 0.5,
    "offered": 1,
    "opposed": -2,
    "destroys_unasked": -1.5,
    "no_words": 6,
    "place": 1,
    "only_place": -1,
    "asides_near": 0.5,
    "too_few": -3,
    "counted_twin": 1,
    "at_edge": 2,
    "twin_in_place": 1,
    "behind_twin": -2,
    "twins_alike": -8,
    "kind": 1.5,
    "other_kind": -4,
    "action": 1.5,
    "other_action": -4,
    "pictured": 1,
    "only_pictured": 1,
    "no_picture": -1,
    "not_a_control": -3,
    "field_unasked": -1,
    "disabled": -0.5,
    "alike_subject": 2,
    "alike_words": 2,
    "akin_first_word": 1,
    "akin_all_words": 1,
    "akin_missed_word": -1,
    "akin_whole_name": 2,
}
PULL, RIVALS = 0.4, 80
# Sets how readily it answers that nothing fits.
WEIGHT_OF_UNANSWERABLE = 0.6


class Example(NamedTuple):
    app: str
    query: Query
    features: Features


def examples(pages: Sequence[AskedPage], encoder: Encoder) -> list[Example]:
    return [
        Example(
            page.name.split("-")[0],
            query,
            Features(read_request(query.words, catalogue.has_phrase), catalogue, encoder),
        )
        for page, catalogue in ((each, Catalogue(each.inventory)) for each in pages)
        for query in page.queries
    ]


def answer(features: Features, weights: Weights) -> list[int]:
    """The refs that `search` gives when there is no history."""
    settings = Settings()
    fits = sorted(
        ranking.fitting(features, weights),
        key=lambda fit: (
            -fused(fit.semantic, heuristic_score(fit.index, features, settings), 0, settings.search)
        ),
    )
    return [features.page.listed[fit.index].ref for fit in fits]


def _choice(example: Example) -> tuple[Floats, NDArray[np.bool_]] | None:
    """The facts of each answer, with "nothing" last, and which of them are right."""
    features, wanted = example.features, example.query.right
    right = np.array([each.ref in wanted for each in features.page.listed])
    if features.request.ordinal:  # Counting comes after the points.
        twins, series = np.array(features.page.twins), np.array(features.page.series)
        right = (
            np.isin(twins, twins[right])
            if np.array(features.page.is_repeated)[right].any()
            else np.isin(series, series[right])
        )
    if right.any() != bool(wanted) or (features.request.ordinal and not wanted):
        return None
    facts = {START: [1.0] * len(right), **features.facts}
    rows = np.vstack([np.column_stack([facts[name] for name in PRIORS]), np.zeros(len(PRIORS))])
    right = np.append(right, not wanted)
    # Elements that no weights would choose only slow the fit.
    kept = np.argsort(-(rows @ list(PRIORS.values()) + 100 * right + 100 * ~rows.any(axis=1)))[:RIVALS]
    return rows[kept], right[kept]


def fitted(taught: Sequence[Example]) -> Weights:
    choices = list(filter(None, map(_choice, taught)))
    rows, right = (np.concatenate(each) for each in zip(*choices, strict=True))
    query = np.repeat(np.arange(len(choices)), [len(each) for each, _ in choices])
    weight = np.array([1 if facts[wanted].any() else WEIGHT_OF_UNANSWERABLE for facts, wanted in choices])

    def loss(points: Floats) -> tuple[float, Floats]:
        odds = np.exp(rows @ points)
        of_all, of_right = np.bincount(query, odds), np.bincount(query, odds * right)
        shares = odds / of_all[query] - odds * right / of_right[query]
        return float(weight @ np.log(of_all / of_right)), (weight[query] * shares) @ rows

    points = minimised(loss, list(PRIORS), PRIORS, dict.fromkeys(PRIORS, PULL))
    return with_points(ranking.fitted_weights(), points)


def left_out(taught: Sequence[Example]) -> dict[str, Weights]:
    """For each application, the weights fitted without it."""
    return {
        app: fitted([each for each in taught if each.app != app]) for app in {each.app for each in taught}
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("listings", nargs="+", type=Path)
    parser.add_argument("--write", action="store_true", help="replace search/weights.json")
    arguments = parser.parse_args()
    encoder = load_encoder(Settings().search.model)
    sets = {listing: examples(asked_pages(listing), encoder) for listing in arguments.listings}
    taught = [each for listed in sets.values() for each in listed]
    weights = left_out(taught)
    for listing, listed in sets.items():
        print(listing, figures((each.query, answer(each.features, weights[each.app])) for each in listed))
    if arguments.write:
        Path(ranking.__file__).with_name("weights.json").write_text(as_json(fitted(taught)) + "\n", "utf-8")


if __name__ == "__main__":
    main()
