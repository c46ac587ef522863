import pytest

from benchmarks.fit_matcher import fit
from benchmarks.matcher_rows import read_trials
from surefoot.matching.matcher import FIT


def test_the_shipped_weights_are_those_that_the_kept_rows_give():
    rebuilt = fit(read_trials())
    assert rebuilt.unchanged == FIT.unchanged
    # Another processor may round a last digit the other way.
    for name, weight in FIT.weights.items():
        assert rebuilt.weights[name].points == pytest.approx(weight.points, abs=0.011), name
