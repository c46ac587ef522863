"""One library of the gallery. `python -m benchmarks.gallery` runs them all."""

import pytest

from benchmarks.gallery.building import CI_LIBRARY, build
from benchmarks.gallery.judging import misses
from benchmarks.gallery.recording import record
from benchmarks.gallery.runners import RUNNERS
from benchmarks.gallery.server import serve
from benchmarks.gallery.widgets import WIDGETS


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    with serve(build(CI_LIBRARY)) as site:
        yield record(CI_LIBRARY, WIDGETS, site, folder), site, folder


@pytest.mark.parametrize("runner", RUNNERS)
def test_every_widget_is_submitted_as_it_was_recorded(recorded, runner):
    assert misses(runner, *recorded) == {}
