"""One project of small cases, learnt on one page and then run on its redesign."""

import re
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from surefoot.healing.store import StoreFile
from tests.pytest_plugin.suites import learnt, run_pytest, write_project
from tests.site import serve_site

PAGE = """
<h1>Settings</h1>
<button id="save{v}" onclick="document.title = 'saved'">Save</button>
<button id="send{v}" {disabled}>Send message</button>
<button id="archive" {disabled}>Archive</button>
<p id="status{v}">Storage is {status}</p>
<div id="toolbar"><button class="print{v}" onclick="document.title = 'printed'">Print</button></div>
<div id="footer">{footer}</div> <nav id="side">{side}</nav>
{delete}
<button class="export" onclick="document.title = 'exported'">Export</button> {other_export}
{banner}
<iframe id="editor" srcdoc="<h2>Editor</h2><label>Title <input id=title{v}></label><b id=mark>Draft</b>"></iframe>
"""
HELP = '<a id="help{}" href="/help">Help centre</a>'
BEFORE = PAGE.format(v="", disabled="", status="ready", delete='<button id="delete">Delete</button><button>Show</button>', other_export="", banner="", footer=HELP.format(""), side="")  # fmt: skip
AFTER = PAGE.format(
    v="-2",
    disabled="disabled",
    status="ready",
    delete="<button>Duplicate</button><button>View site</button>",
    other_export='<button class="export">Share by email</button>',
    banner='<button id="accept-2">Accept cookies</button>',
    footer="",
    side=HELP.format("-2"),
)

SELENIUM = """
import unittest
import pytest
from selenium.common import NoSuchElementException
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import WebDriverWait

@pytest.fixture(autouse=True)
def wait(driver, url):
    driver.get(url)
    return WebDriverWait(driver, 0.2, poll_frequency=0.02)

@pytest.fixture
def saved(driver, wait):
    driver.find_element(By.ID, "save").click()

@pytest.fixture(scope="module")
def shared(driver, url):
    driver.get(url)
    return driver.find_element(By.ID, "status").text

def test_fixture(driver, saved):
    assert driver.title == "saved"

def test_shared_fixture(shared):
    assert shared == "Storage is ready"

def test_text(wait):
    wait.until(EC.text_to_be_present_in_element((By.ID, "status"), "ready"))

def test_polling(driver, wait):
    polls = iter([False, False, True])
    WebDriverWait(driver, 30, 0.01).until(lambda d: d.find_element(By.ID, "archive") and next(polls))

def test_frame(driver, wait):
    wait.until(EC.frame_to_be_available_and_switch_to_it((By.ID, "editor")))
    driver.find_element(By.ID, "title").send_keys("x")
    assert driver.find_element(By.ID, "mark").text == "Draft"

def test_child(driver):
    driver.find_element(By.ID, "toolbar").find_element(By.CLASS_NAME, "print").click()
    assert driver.title == "printed"

def test_left_its_parent(driver):
    driver.find_element(By.ID, "footer").find_element(By.ID, "help")

def test_gone(driver):
    driver.find_element(By.ID, "delete")

def test_condition(wait):
    wait.until(EC.element_to_be_clickable((By.ID, "send")))

def test_disabled(wait):
    wait.until(EC.element_to_be_clickable((By.ID, "archive")))

def test_list(driver):
    assert driver.find_elements(By.ID, "save")

def test_list_by_text(driver):
    assert driver.find_elements(By.XPATH, "//button[.='Show']")

class TestOld(unittest.TestCase):
    @pytest.fixture(autouse=True)
    def keep(self, driver):
        self.driver = driver

    def test_unittest(self):
        self.driver.find_elements(By.ID, "save")[0].click()

def test_other_failure(driver):
    assert driver.find_elements(By.TAG_NAME, "h1") and not driver.find_elements(By.TAG_NAME, "table")
    assert len(driver.find_elements(By.CLASS_NAME, "export")) == 1

def test_absent(driver):
    with pytest.raises(NoSuchElementException):
        driver.find_element(By.ID, "accept")

@pytest.mark.parametrize("kind", ["invisibility", "until_not", "none_of"])
def test_absence(driver, wait, kind):
    driver.execute_script("for (const each of document.querySelectorAll('#save')) each.hidden = true")
    visible = EC.visibility_of_element_located((By.ID, "save"))
    if kind == "until_not":
        wait.until_not(visible)
    else:
        wait.until(EC.none_of(visible) if kind == "none_of" else EC.invisibility_of_element_located((By.ID, "save")))

def test_staleness(driver, wait):
    button = driver.find_element(By.ID, "archive")
    driver.refresh()
    wait.until(EC.staleness_of(button))
"""

PLAYWRIGHT = """
import pytest
from playwright.sync_api import TimeoutError, expect

@pytest.fixture(autouse=True)
def opened(page, url):
    page.goto(url)

def test_strict(page):
    page.locator(".export").click()
    assert page.title() == "exported"
    assert "surefoot" not in page.content()

def test_frame(page):
    page.frame_locator("#editor").locator("#title").fill("x")
    assert page.frames[1].input_value("input") == "x"

def test_wait(page):
    assert page.wait_for_selector("#status").inner_text() == "Storage is ready"

def test_gone(page):
    page.locator("#delete").click()

def test_disabled(page):
    page.locator("#archive").click()

def test_expect(page):
    expect(page.locator("#status")).to_have_text("Storage is ready", timeout=1000)

def test_list(page):
    save = page.locator("#save")
    assert save.count() or save.all() or save.is_visible()

def test_count(page):
    expect(page.locator("#save")).to_have_count(1, timeout=1000)

def test_absent(page):
    with pytest.raises(TimeoutError, match="Locator.click: Timeout 300ms"):
        page.locator("#accept").click(timeout=300)

@pytest.mark.parametrize("state", ["hidden", "detached"])
def test_absence(page, state):
    page.evaluate("document.querySelector('#save')?.remove()")
    page.locator("#save").wait_for(state=state)
"""


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    project = write_project(
        tmp_path_factory.mktemp("rules"), {"test_s.py": SELENIUM, "test_p.py": PLAYWRIGHT}
    )
    with serve_site() as site:
        first = run_pytest(project, "--surefoot", url=site.put(BEFORE))
        assert first.returncode == 0, first.stdout
        memory = learnt(project)
        flags = ["--surefoot-patch=fix.diff", "--junitxml=report.xml", "-pxdist", "-n2", "--dist=loadfile"]
        second = run_pytest(project, *flags, url=site.put(AFTER))
    cases = ElementTree.parse(project / "report.xml").iter("testcase")
    return SimpleNamespace(
        project=project,
        memory=memory,
        output=second.stdout,
        healed=set(re.findall(r" healed in test_(\w)\.py::test_(\S+)", second.stdout)),
        failures={(c.get("classname")[5], c.get("name")[5:]): "".join(c.itertext()) for c in cases},
    )


def entries(runs, name):
    (file,) = (file for file in runs.memory if file.startswith(f".surefoot/{name}-"))
    return StoreFile(runs.project / file, relearn=False).entries()


def test_only_broken_lookups_of_one_element_are_healed_also_under_xdist(runs):
    selenium = {("s", name) for name in ("fixture", "shared_fixture", "text", "frame", "child")}
    playwright = {("p", name) for name in ("strict", "frame", "wait")}
    assert runs.healed == selenium | playwright, runs.output
    assert [runs.failures[each] for each in runs.healed] == [""] * 8


@pytest.mark.parametrize("tool", "sp")
def test_absence_checks_and_lookups_that_found_nothing_still_pass(runs, tool):
    names = [name for each, name in runs.failures if each == tool and name.startswith(("absen", "stale"))]
    assert len(names) >= 3
    assert not any(runs.failures[tool, name] for name in names)
    assert [each.found for each in entries(runs, f"test_{tool}/test_absent")] == ["nothing"]
    assert not any("test_absence" in file for file in runs.memory)


@pytest.mark.parametrize("tool", "sp")
def test_disabled_elements_fail_as_they_would_without_the_plugin(runs, tool):
    assert runs.failures[tool, "disabled"]
    assert "Surefoot" not in runs.failures[tool, "disabled"]


@pytest.mark.parametrize(("tool", "name"), [("s", "list"), ("s", "unittest"), ("p", "list"), ("p", "count")])
def test_a_list_that_has_become_empty_stays_red_with_a_note(runs, tool, name):
    note = rf'at test_{tool}.py:\d+ is empty, and lists are never healed.* may now be the button "Save"'
    assert re.search(note, runs.failures[tool, name])


def test_the_note_of_an_empty_list_names_nothing_that_says_other_than_its_locator(runs):
    assert "Nothing on the page is like that now." in runs.failures["s", "list_by_text"]


def test_a_list_that_was_empty_before_or_has_elements_gets_no_note(runs):
    assert "assert 2 == 1" in runs.failures["s", "other_failure"]
    assert "Surefoot" not in runs.failures["s", "other_failure"]


@pytest.mark.parametrize(
    ("tool", "error"), [("s", "NoSuchElementException"), ("p", "Locator.click: Timeout")]
)
def test_a_refusal_is_a_note_on_the_original_error(runs, tool, error):
    assert error in runs.failures[tool, "gone"]
    assert 'No element is safely the same as the button "Delete"' in runs.failures[tool, "gone"]


def test_the_condition_of_a_wait_must_hold_for_the_healed_element(runs):
    assert "TimeoutException" in runs.failures["s", "condition"]
    assert "the condition still fails" in runs.failures["s", "condition"]


def test_a_lookup_from_an_element_is_not_healed_to_something_outside_it(runs):
    assert "not inside the element that the test searched" in runs.failures["s", "left_its_parent"]


def test_a_failed_expect_gets_a_suggestion_and_stays_failed(runs):
    assert "Surefoot never heals an assertion" in runs.failures["p", "expect"]
    assert "suggested for a failed expect in test_p.py::test_expect" in runs.output


def test_polling_inside_one_wait_counts_once(runs):
    assert [(each.locator, each.occurrence) for each in entries(runs, "test_s/test_polling")] == [
        ("id=archive", 1)
    ]


def test_a_shared_fixture_learns_into_its_own_file(runs):
    assert [each.locator for each in entries(runs, "test_s/shared")] == ["id=status"]


def test_failures_and_heals_leave_what_was_learnt_alone(runs):
    assert learnt(runs.project) == runs.memory


def test_the_workers_repairs_come_together_in_one_patch(runs):
    patch = (runs.project / "fix.diff").read_text()
    assert "+++ b/test_p.py" in patch
    assert "+++ b/test_s.py" in patch
    assert '-    page.frame_locator("#editor").locator("#title").fill("x")' in patch, runs.output
    assert "The same spelling is used for a list" in runs.output
