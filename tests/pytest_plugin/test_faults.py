"""A fault of Surefoot's own must not change what a test gets."""

from tests.pytest_plugin.suites import learnt, learnt_tests, run_pytest, write_project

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
    assert len(learnt_tests(project)) == 2
    site.put("<button id=keep>Save</button>")
    caught = run_pytest(project, "--surefoot", url=f"{url}?surefoot.healing.heal.look")
    assert caught.returncode == 0, caught.stdout


AMBIGUOUS = """
import pytest
import surefoot
from playwright.sync_api import Error


def test_saving(page, url, monkeypatch):
    def gone(*_):
        raise surefoot.BrowserError("The element has left the page.")

    page.goto(url)
    if "gone" in url:
        monkeypatch.setattr("surefoot.healing.heal.choices_for", gone)
    page.locator(".go").click(timeout=30_000)
    assert page.title() == "saved"
    with pytest.raises(Error):
        page.locator("[key='hunter2']]").click()
"""


def test_the_first_of_several_matches_is_not_learnt_and_a_lost_suggestion_leaves_the_reason(site, tmp_path):
    project = write_project(tmp_path, {"test_it.py": AMBIGUOUS})
    save = """<button class=go onclick="document.title = 'saved'">Save</button>"""
    first = run_pytest(project, "--surefoot", url=site.put(save))
    assert first.returncode == 0, first.stdout
    assert "not learnt" not in first.stdout
    files = learnt(project)

    url = site.put(f"<button class=go>Delete</button>{save}")
    healed = run_pytest(project, "--surefoot-relearn", url=url)
    assert "1 look-up healed" in healed.stdout, healed.stdout
    assert learnt(project) == files

    refused = run_pytest(project, "--surefoot-suggest-only", url=f"{url}?gone")
    assert "Healing is turned off here" in refused.stdout, refused.stdout
