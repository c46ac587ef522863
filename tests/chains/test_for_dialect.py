import json
from pathlib import Path

import pytest
from selenium.webdriver.common.by import By

import surefoot
from surefoot.dialects import DIALECTS
from tests.hard_pages import PAGES

IN_A_ROOT = "<x-a><template shadowrootmode=open><button id=go class=b>Go</button></template></x-a>"
HARD = PAGES | {
    "twins in shadow roots": f"<button id=go class=b>Go</button><button class=b>Stop</button>{IN_A_ROOT}",
    "a title that repeats a text": "<title>Plans</title><h1>Plans</h1><a href=/a>About</a>",
}


def run_by_selenium(driver, ranked):
    code = "find_elements(".join(ranked.code("selenium-python").rsplit("find_element(", 1))
    return eval(code, {"driver": driver, "By": By})


@pytest.mark.parametrize("name", HARD)
def test_each_selenium_row_has_the_count_that_selenium_gives(page, name):
    page.show(HARD[name])
    for element in page.driver.find_elements("css selector", "body *")[:12]:
        rows = surefoot.capture(page.driver, element).for_dialect("selenium-python")
        assert rows[0].matches == 1
        for ranked in rows:
            found = run_by_selenium(page.driver, ranked)
            assert (len(found), element in found) == (ranked.matches, True), ranked.code("selenium-python")
            assert surefoot.locate(page.driver, ranked) == found


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_begins_with_a_unique_locator_and_repeats_none(page, dialect):
    page.show(PAGES["table"])
    chain = surefoot.Chain.from_json(surefoot.capture(page.driver, page.element("tbody button")).to_json())
    rows = chain.for_dialect(dialect)
    confidences = [each.confidence for each in rows if each.matches == 1]
    assert rows[0].matches == 1
    assert confidences == sorted(confidences, reverse=True)
    assert len({each.code(dialect) for each in rows}) == len(rows)


def test_selenium_has_locators_by_label_and_in_a_row(page):
    page.show(f"<label for=:r1:>Email</label><input id=:r1:><input>{PAGES['table']}")
    field, button = (
        surefoot.capture(page.driver, page.element(each)).for_dialect("selenium-python")[0].code("xpath")
        for each in ("input", "tbody button")
    )
    assert field == '//input[@id=//label[normalize-space()="Email"]/@for]'
    assert button.startswith('//tr[.//text()[normalize-space()="INV-1"]]//')


def test_a_chain_of_an_earlier_release_has_seleniums_locators_too():
    stored = Path(__file__).parents[1] / "compatibility" / "stored" / "0.2.0" / "chain.json"
    assert "markup" not in json.loads(stored.read_bytes())
    chain = surefoot.Chain.from_json(stored.read_bytes())
    first = chain.for_dialect("selenium-python")[0]
    assert (first.matches, first.strategy == "cdp_semantic") == (1, False)


def test_an_unknown_dialect_is_named(page):
    page.show("<button>Go</button>")
    with pytest.raises(surefoot.InputError, match="cobol"):
        surefoot.capture(page.driver, page.element("button")).for_dialect("cobol")
