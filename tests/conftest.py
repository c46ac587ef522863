import os
import shlex
import tempfile

import pytest
from hypothesis import settings
from selenium.webdriver.common.by import By

from surefoot.browsers.finding import find_browser
from surefoot.browsers.launch import start_browser
from tests.site import serve_site

OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# In the environment, so that browsers which the command line starts are offline too.
os.environ["SUREFOOT_BROWSER_ARGS"] = shlex.join(OFFLINE_FLAGS)
# For the tests' own requests to their servers. tests/browsers/test_proxy.py takes it away again.
os.environ["no_proxy"] = f"127.0.0.1,localhost,{os.environ.get('no_proxy', os.environ.get('NO_PROXY', ''))}"
os.environ.setdefault("BREAKPAD_DUMP_LOCATION", tempfile.gettempdir())  # Not the user's ~/.config.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test out of the user's own Surefoot folder."""
    folder = tmp_path / "surefoot home"
    monkeypatch.setenv("SUREFOOT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def site():
    with serve_site() as served:
        yield served


@pytest.fixture(scope="session")
def other_site():
    """A second origin, for cross-origin frames."""
    with serve_site() as served:
        yield served


@pytest.fixture(scope="session")
def driver():
    with start_browser() as started:
        yield started


class SeleniumPage:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def show(self, html):
        self.driver.get(self.site.put(html))

    def element(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)


@pytest.fixture(scope="session")
def page(driver, site):
    return SeleniumPage(driver, site)


@pytest.fixture(scope="session")
def playwright_api():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def playwright_page(playwright_api):
    browser = playwright_api.chromium.launch(executable_path=find_browser(), args=OFFLINE_FLAGS)
    yield browser.new_page()
    browser.close()
