from itertools import pairwise

import pytest

from benchmarks.confidence_rows import read_rows
from benchmarks.fit_confidence import fit
from surefoot.scoring.confidence import FIT, for_an_ordinary_release


def test_the_shipped_weights_are_those_that_the_kept_rows_give():
    rebuilt = fit(read_rows())
    # Another processor may round a last digit the other way.
    for name, weight in FIT.weights.items():
        assert rebuilt.weights[name].points == pytest.approx(weight.points, abs=0.031), name
    assert rebuilt.ordinary.at(1) == pytest.approx(FIT.ordinary.at(1), abs=0.031)


def test_more_survives_an_ordinary_release_and_in_the_same_order():
    chances = [(each / 100, for_an_ordinary_release(each / 100)) for each in range(101)]
    assert chances[0] == (0, 0)
    assert all(redesign <= ordinary <= 1 for redesign, ordinary in chances)
    assert all(lower[1] <= higher[1] for lower, higher in pairwise(chances))
