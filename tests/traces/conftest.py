import pytest

from surefoot.browsers.offline import offline_browser
from tests.traces.traced import Traced


@pytest.fixture(scope="module")
def offline():
    with offline_browser() as started:
        yield started


@pytest.fixture
def traced(tmp_path, playwright_page, offline, site):
    (tmp_path / "project").mkdir()
    return Traced(tmp_path / "project", playwright_page.context.browser, offline, site)
