"""A fault of Surefoot's own must not change what a test gets."""

from tests.pytest_plugin.suites import learnt, run_pytest, write_project

SUITE = """
import pytest
from playwright.sync_api import TimeoutError, expect
from selenium.common import NoSuchElementException
from selenium.webdriver.support.ui import WebDriverWait


@pytest.fixture(autouse=True)
def fault(monkeypatch, url):
    def fail(*_, **__):
        raise ZeroDivisionError("a bug of ours")

    if "?" in url:
        monkeypatch.setattr(url.partition("?")[2], fail)


def test_selenium(driver, url):
    driver.get(url)
    try:
        driver.find_element("id", "save").click()
    except NoSuchElementException:
        assert "heal" in url
    else:
        assert "heal" not in url
    WebDriverWait(driver, 30).until(lambda each: each.find_element("tag name", "button"))


def test_playwright(page, url):
    page.goto(url)
    try:
        page.click("#save", timeout=100 if "heal" in url else 30_000)
    except TimeoutError:
        assert "heal" in url
    else:
        assert "heal" not in url
    expect(page.locator("button")).to_be_visible()
"""


def test_a_failure_in_learning_is_a_warning_and_one_in_healing_leaves_the_tests_own_error(site, tmp_path):
    project, url = write_project(tmp_path, {"test_it.py": SUITE}), site.put("<button id=save>Save</button>")
    failed = run_pytest(project, "--surefoot", url=f"{url}?surefoot.chains.ranking.build_chain")
    assert failed.returncode == 0, failed.stdout
    assert failed.stdout.count("has a look-up that was not learnt. ZeroDivisionError: a bug of ours") == 2
    assert not learnt(project)

    assert run_pytest(project, "--surefoot", url=url).returncode == 0
    assert len(learnt(project)) == 2
    site.put("<button id=keep>Save</button>")
    caught = run_pytest(project, "--surefoot", url=f"{url}?surefoot.healing.heal.look")
    assert caught.returncode == 0, caught.stdout
