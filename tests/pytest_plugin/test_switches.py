"""Suggestions, and the user's ways to heal less or more."""

import re
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from tests.pytest_plugin.suites import learnt, run_pytest, write_project
from tests.site import serve_site

PAGE = '<h1>Post</h1><button id="{}">Send</button><div style="margin-top: {}px">{}</div><b id="end">End</b>'
COPY = '<i>a</i><i>b</i><button {} onclick="document.title = `copied`">Copy</button><i>c</i><i>d</i>'
BEFORE = PAGE.format("send", 0, COPY.format('id="copy" class="on"'))
AFTER = PAGE.format("publish", 900, f"<p>{COPY.format('id=left')}{COPY.format('id=right')}</p>")
TESTS = """
import pytest
import surefoot

@pytest.fixture
def find(driver, url):
    driver.get(url)
    return lambda selector: driver.find_element("css selector", selector)

def test_plain(find):
    find("#send").click()

@pytest.mark.surefoot_no_heal
def test_marked(driver, find):
    driver.find_element("id", "send").click()

def test_block(page, url):
    page.goto(url)
    with surefoot.no_heal():
        page.click("#send")

def test_click_selenium(driver, find):
    driver.find_element("id", "copy").click()
    driver.find_element("css selector", "button#send").click()
    if driver.title == "copied":
        find("#end")

def test_click_playwright(page, url):
    page.goto(url)
    page.click("#copy")

def test_read_selenium(driver, find):
    assert driver.find_element("id", "copy").text

def test_read_playwright(page, url):
    page.goto(url)
    page.inner_text("#copy")

def test_claim(driver, find):
    driver.find_element("css selector", "#copy.on").click()
"""
ASYNC = """
import asyncio, os, shlex
from playwright.async_api import async_playwright
from surefoot.browsers.finding import find_browser

async def visit():
    async with async_playwright() as playwright:
        flags = shlex.split(os.environ["SUREFOOT_BROWSER_ARGS"])
        browser = await playwright.chromium.launch(executable_path=find_browser(), args=flags)
        page = await browser.new_page()
        await page.set_content("<button>Go</button>")
        await page.get_by_role("button").click()

def test_visit():
    asyncio.run(visit())
"""


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    project = write_project(tmp_path_factory.mktemp("switches"), {"test_it.py": TESTS})

    def run(html, *flags):
        output = run_pytest(project, "--strict-markers", "--junitxml=report.xml", *flags, url=site.put(html))
        cases = ElementTree.parse(project / "report.xml").iter("testcase")
        failures = {each.get("name")[5:]: text for each in cases if (text := "".join(each.itertext()))}
        return SimpleNamespace(output=output.stdout, failures=failures, learnt=learnt(project))

    with serve_site() as site:
        first = run(BEFORE, "--surefoot")
        assert not first.failures, first.output
        only = run(AFTER, "--surefoot-suggest-only", "-k", "plain or click_playwright")
        taking = run(AFTER, "--surefoot-take-suggestions", "--surefoot-patch=fix.diff")
    return SimpleNamespace(first=first, only=only, taking=taking, diff=(project / "fix.diff").read_text())


def test_suggest_only_heals_nothing_and_shows_code_and_reason_in_the_note_and_the_summary(runs):
    assert set(runs.only.failures) == {"plain", "click_playwright"}
    assert re.search(r'Suggestion: By\.\w+, .+ \(button "Send".*\)\. \S', runs.only.failures["plain"])
    assert runs.only.failures["click_playwright"].count("Suggestion: ") >= 2
    assert re.search(
        r"suggested in test_it.py::test_plain\n  old: .*#send.*\n  new: By.*\n  confidence .*: \S",
        runs.only.output,
    )


@pytest.mark.parametrize("name", ["marked", "block"])
def test_the_marker_and_the_block_turn_healing_off_even_where_suggestions_are_taken(runs, name):
    assert "plain" not in runs.taking.failures
    assert "Suggestion: " in runs.taking.failures[name]


@pytest.mark.parametrize("tool", ["selenium", "playwright"])
def test_a_suggestion_is_taken_loudly_for_an_action_and_never_for_a_check(runs, tool):
    assert f"click_{tool}" not in runs.taking.failures
    assert f"TOOK A SUGGESTION in test_it.py::test_click_{tool}" in runs.taking.output
    assert "WARNING: 2 suggestions taken" in runs.taking.output
    assert "Suggestion: " in runs.taking.failures[f"read_{tool}"]


def test_a_suggestion_is_not_taken_against_a_claim(runs):
    assert "expects .on, and that does not hold" in runs.taking.failures["claim"]


def test_nothing_is_learnt_or_patched_from_a_test_that_took_a_suggestion(runs):
    assert runs.taking.learnt == runs.first.learnt
    assert not re.search(r"^-.*(copy|button#send)", runs.diff, re.MULTILINE)
    assert "or took a suggestion" in runs.taking.output


def test_the_marker_is_known_without_the_flags(tmp_path):
    test = "import pytest\n@pytest.mark.surefoot_no_heal\ndef test_it(): pass"
    project = write_project(tmp_path, {"conftest.py": "", "test_it.py": test})
    assert run_pytest(project, "--strict-markers").returncode == 0


def test_the_two_flags_for_suggestions_exclude_each_other(tmp_path):
    done = run_pytest(tmp_path, "--surefoot-suggest-only", "--surefoot-take-suggestions")
    assert (done.returncode, "cannot be used with" in done.stderr) == (4, True)


def test_an_async_playwright_test_is_told_that_it_is_not_covered(tmp_path):
    done = run_pytest(write_project(tmp_path, {"test_it.py": ASYNC}), "--surefoot")
    assert done.returncode == 0, done.stdout
    assert done.stdout.count("test_it.py::test_visit uses Playwright's async API") == 1
