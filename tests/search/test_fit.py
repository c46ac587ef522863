"""The shipped weights are what their rows give."""

import pytest
from msgspec.structs import asdict

from benchmarks.fit_search import fitted
from benchmarks.search_rows import read_trials
from surefoot.search.ranking import SearchWeights, fitted_weights


def points(weights: SearchWeights):
    return {
        (part, name): each.points for part, table in asdict(weights).items() for name, each in table.items()
    }


def test_the_rows_give_the_shipped_weights():
    assert points(fitted(read_trials())) == pytest.approx(points(fitted_weights()), abs=0.03)
