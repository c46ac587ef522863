"""Runs every row of the real popup in its own tool, before and after a change of the page."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from selenium.common.exceptions import NoSuchElementException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from surefoot.browsers.finding import find_browser
from tests.conftest import OFFLINE_FLAGS

DIALECTS = ("playwright-python", "playwright-typescript", "selenium-python")
# The mark is a property, so that no locator can go by it.
MARK = """<script>
  const mark = (root) => root.querySelectorAll('*').forEach((each) => {
    if (each.shadowRoot) mark(each.shadowRoot);
    if (each.previousSibling?.data === 'meant') (globalThis.meant = each).isMeant = true;
  });
  mark(document);
</script>"""
ROWS = """return [...document.querySelectorAll("#chain ol .locator")].map((row) =>
    [row.querySelector("code")?.textContent, row.querySelector(".matches, .status")?.textContent])"""
HERE = "<!--meant-->"


def table(*numbers, cell="td", button="class='btn delete'"):
    rows = (
        f"<tr><{cell}>INV-{n}</{cell}><td>{HERE * (n == 2)}<button {button}>Delete</button></td></tr>"
        for n in numbers
    )
    return f"<h1>Invoices</h1><table id=invoices><tr><th>Number<th>Action</tr>{''.join(rows)}</table>"


def shadow(tag, html):
    return f"<{tag}><template shadowrootmode=open>{html}</template></{tag.split()[0]}>"


def field(id):
    return (
        f"<h1>Pay</h1><label for={id}>Card holder</label> {HERE}<input id={id} name=holder> <input name=zip>"
    )


SAVE = "<button class=save>Save</button>"
TWIN = "<nav hidden><button class=buy name=buy>Buy now</button></nav>"
# For each page, before and after: its markup, and that of the frame in it.
PAGES = {
    "table": [(table(1, 2, 3), None), (table(4, 1, 3, 2, button="class=remove"), None)],
    "frame": [
        ("<iframe title=Help></iframe> <iframe title=Payment src={frame}></iframe>", field("holder")),
        (
            "<iframe title=Payment src={frame}></iframe> <iframe title=Help></iframe>",
            field("owner") + "<input>",
        ),
    ],
    "shadow root": [
        (shadow("x-editor id=editor", f"<h2>Note</h2>{HERE}{SAVE}") + shadow("x-list", SAVE), None),
        (
            shadow(
                "x-editor id=editor",
                f"<h2>Note</h2>{HERE}{SAVE}{shadow('x-tip', '<button class=save>Tip</button>')}",
            )
            + shadow("x-list", SAVE),
            None,
        ),
    ],
    "beside a shadow root": [
        (f"<h1>Notes</h1>{HERE}<button class=save>Keep</button>{shadow('x-list', SAVE)}", None),
        (
            f"<h1>Notes</h1><div>{HERE}<button class=save><b>Keep</b></button></div>{shadow('x-list', SAVE * 2)}",
            None,
        ),
    ],
    "hidden twin": [
        (f"{TWIN}<main><h1>Lamp</h1>{HERE}<button class=buy name=buy>Buy now</button></main>", None),
        (f"<main><h1>Lamp</h1>{TWIN}{HERE}<button class=buy name=buy>Buy now</button></main>", None),
    ],
}


@pytest.fixture(scope="module")
def urls(site):
    found = {}
    for number, (name, versions) in enumerate(PAGES.items()):
        found[name] = []
        for version, (html, frame) in enumerate(versions):
            folder = f"/rows/{number}/{version}/"
            site.put((frame or "") + MARK, f"{folder}frame")
            found[name].append(site.put(html.replace("{frame}", "frame") + MARK, folder))
    return found


@pytest.fixture(scope="module")
def shown(shared_browser, urls, request):
    """For each dialect and address, the code of each row with its count or status."""
    user = shared_browser.user_after(request.session.testsfailed)
    rows = {dialect: {} for dialect in DIALECTS}

    def read(url, is_ready):
        for dialect in DIALECTS:
            user.choose_dialect(dialect)
            user.find(is_ready)
            listed = user.run(ROWS)
            assert listed[0][0], "The first row has code."
            rows[dialect][url] = [(code, said) for code, said in listed if code]

    try:
        for name, (before, after) in urls.items():
            frames = ["[title=Payment]"] * (name == "frame")
            user.start_picking(before)
            with user.inside(frames):
                meant = user.run("return meant")
            user.click(meant, frames)
            user.wait(lambda: user.drawn(".outcome"))
            user.press(Keys.ESCAPE)
            user.open_popup()
            read(before, ".matches")
            user.visit(after)
            user.open_popup()
            user.find("#check").click()
            user.find(".verdict")
            read(after, ".status")
            assert not user.find_all(".verdict.weak"), name
    finally:
        user.ask_host("choose_dialect", dialect="playwright-python")
    return rows


def assert_agrees(rows, found):
    """`found` has, for each match of each row, whether it is the element that is meant."""
    said, true = [], []
    for (url, listed), marks in zip(rows.items(), found, strict=True):
        assert len(dict(listed)) == len(listed), "No code is shown twice."
        for (code, words), matches in zip(listed, marks, strict=True):
            said.append((url, code, words))
            true.append((url, code, as_count(matches) if re.match(r"\d", words) else as_status(matches)))
    assert said == true
    assert {"1 match", "Holds", "Matches nothing"} <= {words for *_, words in said}
    assert any(re.match(r"Matches \d", words) for *_, words in said)


def as_count(matches):
    if not any(matches):
        return "Misses the element"
    return "1 match" if len(matches) == 1 else f"{len(matches)} matches"


def as_status(matches):
    if len(matches) == 1:
        return "Holds" if matches[0] else "Matches another element"
    return f"Matches {len(matches) or 'nothing'}"


def test_selenium_finds_what_the_popup_says(shown, driver):
    def matches(code):
        driver.switch_to.default_content()
        *switches, last = code.splitlines()
        head, _, tail = last.rpartition(".find_element(")
        names = {"driver": driver, "By": By}
        try:
            exec("\n".join(switches), names)
            found = eval(f"{head}.find_elements({tail}", names)
        except NoSuchElementException:
            return []
        return [each.get_property("isMeant") is True for each in found]

    def on_page(url, listed):
        driver.get(url)
        return [matches(code) for code, _ in listed]

    rows = shown["selenium-python"]
    assert_agrees(rows, [on_page(*each) for each in rows.items()])


def test_playwright_for_python_finds_what_the_popup_says(shown, playwright_page):
    def on_page(url, listed):
        playwright_page.goto(url)
        locators = (eval(code, {"page": playwright_page}) for code, _ in listed)
        return [each.evaluate_all("(all) => all.map((each) => each.isMeant === true)") for each in locators]

    rows = shown["playwright-python"]
    assert_agrees(rows, [on_page(*each) for each in rows.items()])


def test_playwright_for_node_finds_what_the_popup_says(shown):
    rows = shown["playwright-typescript"]
    asked = json.dumps([(url, [code for code, _ in listed]) for url, listed in rows.items()])
    command = ["node", Path(__file__).with_name("count_in_node.mjs"), find_browser(), *OFFLINE_FLAGS]
    done = subprocess.run(command, input=asked, stdout=subprocess.PIPE, text=True, check=True, timeout=300)
    assert_agrees(rows, json.loads(done.stdout))
