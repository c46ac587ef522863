"""A broken locator is waited for once. A wait is counted by the heal that follows the whole of it."""

import re

import pytest

from tests.pytest_plugin.suites import run_pytest, write_project
from tests.site import serve_site

SUITE = """
import pytest
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import WebDriverWait

import surefoot.healing.heal


@pytest.fixture(autouse=True)
def count(request, monkeypatch):
    def counted(*arguments):
        with open("waits.txt", "a") as file:
            print(request.node.name, file=file)
        return heal(*arguments)

    heal = surefoot.healing.heal.heal
    monkeypatch.setattr("surefoot.healing.heal.heal", counted)


class Tool:
    def __init__(self, name, browser, url):
        self.name, self.browser, self.url = name, browser, url

    def open(self, path):
        (self.browser.goto if self.name == "playwright" else self.browser.get)(self.url + path)

    def run(self, script):
        return self.browser.evaluate(script) if self.name == "playwright" else self.browser.execute_script("return " + script)

    def click(self, selector, seconds=0.6):
        selector = {"implicit": "main ", "explicit": "body "}.get(self.name, "") + selector  # One for each.
        if self.name == "playwright":
            self.browser.locator(selector).click(timeout=seconds * 1000)
        elif self.name == "implicit":
            self.browser.implicitly_wait(seconds)
            self.browser.find_element("css selector", selector).click()
        else:
            self.browser.implicitly_wait(0)
            WebDriverWait(self.browser, seconds, 0.05).until(EC.element_to_be_clickable(("css selector", selector))).click()
        return self.run("document.title")


@pytest.fixture(scope="module", params=["playwright", "implicit", "explicit"])
def tool(request, url):
    return Tool(request.param, request.getfixturevalue("page" if request.param == "playwright" else "driver"), url)


def test_first(tool):
    tool.open("orders/1")
    assert [tool.click("#save"), tool.click("#save")] == ["save", "save"]

def test_again(tool):
    tool.open("orders/2")
    assert tool.click("#save") == "save"

def test_drawn_late(tool):
    tool.open("orders/1")
    tool.run("drawLate()")
    assert tool.click("#save") == "save"

def test_gone(tool):
    tool.open("orders/1")
    tool.run("document.querySelector('#keep')?.remove()")
    tool.click("#save")

def test_other_page(tool):
    tool.open("drafts")
    assert tool.click("#save") == "save"

def test_longer_wait(tool):
    tool.open("orders/1")
    tool.run("bringBack()")
    assert tool.click("#save", 30) == "real"

def test_after_it_worked(tool):
    tool.open("orders/1")
    assert tool.click("#save") == "save"
"""
PAGE = """<h1>Order</h1> <main><button id="{id}" onclick="document.title = 'save'">Save</button></main>
<script>
const button = document.querySelector("button"), main = document.querySelector("main");
function drawLate() {{ button.remove(); setTimeout(() => main.append(button), 150); }}
function bringBack() {{
  const real = Object.assign(button.cloneNode(true), {{id: "save", onclick: () => document.title = "real"}});
  if (button.id === "save") button.replaceWith(real); else setTimeout(() => button.replaceWith(real), 1000);
}}
</script>"""
TOOLS = ("playwright", "implicit", "explicit")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    project = write_project(tmp_path_factory.mktemp("timeouts"), {"test_it.py": SUITE})
    with serve_site() as site:
        for name in ("save", "keep"):
            for path in ("/orders/1", "/orders/2", "/drafts"):
                site.put(PAGE.format(id=name), path)
            result = run_pytest(project, "--surefoot", url=f"{site.origin}/")
            assert name == "keep" or result.returncode == 0, result.stdout
    return result.stdout, (project / "waits.txt").read_text().split()


@pytest.mark.parametrize("tool", TOOLS)
def test_only_the_first_use_on_a_page_waits_until_the_locator_is_seen_to_work(run, tool):
    output, waits = run
    expected = [f"test_{name}[{tool}]" for name in ("first", "gone", "other_page", "after_it_worked")]
    assert [each for each in waits if tool in each] == expected, output


@pytest.mark.parametrize("tool", TOOLS)
def test_every_heal_is_reported_and_a_late_element_is_not_taken_for_its_look_alike(run, tool):
    output, _ = run
    assert re.findall(rf"FAILED test_it.py::test_(\w+)\[{tool}", output) == ["gone"], output
    healed = set(re.findall(rf"healed in test_it.py::test_(\w+)\[{tool}", output))
    assert healed == {"first", "again", "drawn_late", "other_page", "after_it_worked"}, output


def test_a_lookup_that_is_not_healed_again_fails_with_the_tools_own_error(run):
    output, _ = run
    for error in ("Locator.click: Timeout 600ms exceeded", "NoSuchElementException", "TimeoutException"):
        assert error in output
