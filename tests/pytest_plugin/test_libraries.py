"""Look-ups that an installed library makes for a test. The stand-in polls and catches as SeleniumBase does."""

import re
from types import SimpleNamespace

import pytest

from tests.pytest_plugin.suites import CONFTEST, run_pytest, write_project
from tests.site import serve_site

LIBRARY = """
import time

def wait_for_element_visible(driver, selector, by="css selector", timeout=0.3):
    for _ in range(int(timeout * 10)):
        try:
            return driver.find_element(by=by, value=selector)
        except Exception:
            time.sleep(0.1)
    raise LookupError(f"Element {selector} was not present")

def is_element_present(driver, selector):
    try:
        return bool(driver.find_element(by="css selector", value=selector))
    except Exception:
        return False

def click(driver, selector, timeout=0.3):
    wait_for_element_visible(driver, selector, timeout=timeout).click()
"""
TESTS = """
import pytest
from seleniumbase.fixtures import page_actions as actions

@pytest.fixture(autouse=True)
def opened(driver, url):
    driver.get(url)

def test_renamed(driver):
    actions.click(driver, "#help")

def test_unnamed(driver):
    actions.click(driver, "#save")
    assert driver.title == "saved"

def test_late(driver):
    driver.execute_script("setTimeout(() => document.querySelector('input').id = 'name', 500)")
    assert actions.wait_for_element_visible(driver, "#name", timeout=30).get_attribute("id") == "name"

def test_present(driver):
    assert actions.is_element_present(driver, "#note")

def test_gone(driver):
    actions.click(driver, "#terms")
"""
PAGE = """<h1>Profile</h1> <label>Name <input id="name{v}"></label> <b id="note{v}">Private</b>
<button {save} onclick="document.title = 'saved'">Save</button> <a id="help{v}" href="#help">Help</a> {terms}"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    project = tmp_path_factory.mktemp("libraries")
    (project / "site-packages/seleniumbase/fixtures").mkdir(parents=True)
    files = {
        "conftest.py": f"{CONFTEST}\nimport sys\nsys.path.append({str(project / 'site-packages')!r})\n",
        "site-packages/seleniumbase/fixtures/page_actions.py": LIBRARY,
        "test_it.py": TESTS,
    }
    write_project(project, files)
    with serve_site() as site:
        before = PAGE.format(v="", save="id=save", terms="<a id=terms href=#terms>Terms</a>")
        first = run_pytest(project, "--surefoot", url=site.put(before))
        assert first.returncode == 0, first.stdout
        after = PAGE.format(v="-field", save="", terms="")
        output = run_pytest(project, "--surefoot-patch=fix.diff", url=site.put(after)).stdout
    return SimpleNamespace(output=output, diff=(project / "fix.diff").read_text())


def test_a_librarys_wait_is_healed_only_once_it_is_over(run):
    assert set(re.findall(r"healed in test_it.py::test_(\w+)", run.output)) == {"renamed", "unnamed"}, (
        run.output
    )
    assert set(re.findall(r"FAILED test_it.py::test_(\w+)", run.output)) == {"present", "gone"}


def test_a_failure_that_the_library_catches_gets_a_suggestion(run):
    assert "suggested in test_it.py::test_present" in run.output


def test_a_refusal_is_a_note_on_the_librarys_own_error(run):
    assert re.search(
        r"LookupError: Element #terms was not present\nE +Surefoot did not heal this", run.output
    )


def test_a_patch_never_writes_a_locator_that_names_nothing(run):
    assert re.findall(r"^\+ +(.*)", run.diff, re.MULTILINE) == ['actions.click(driver, "#help-field")']
    assert re.search(r'not patched: .*"#save": CSS cannot match by text', run.output)
