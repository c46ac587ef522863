"""Whatever is offered as unique finds its element: through us, and as code run by the real libraries."""

import contextlib
from html import escape

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from selenium.webdriver.common.by import By

import surefoot
from tests.hard_pages import MARKED, PAGES
from tests.page.redrawn import Redrawn

AWKWARD = [*"\"'\\/<>&[](){}#.:,=*+~^$|!@%`; \t\n-_0aZ", ">>", "${x}", "é", "送", "😀", "\xa0", "\u202e"]
HOSTILE = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8"), min_size=1, max_size=8).map(
    "".join
)
ASTRAY = """const [element, {css, xpath}] = arguments;
const byXPath = (path) => {
  const found = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({length: found.snapshotLength}, (_, index) => found.snapshotItem(index));
};
const misses = (found) => found.length !== 1 || found[0] !== element;
return [...css.filter((each) => misses(document.querySelectorAll(each))), ...xpath.filter((each) => misses(byXPath(each)))];"""


@pytest.fixture(scope="module")
def page(page):
    return Redrawn(page)


def unique_locators(chain):
    unique = [each for each in chain.locators if each.matches == 1]
    assert unique[0] is chain.locators[0]
    return unique


def code_of(locators, dialect):
    for each in locators:
        with contextlib.suppress(surefoot.NotExpressible):
            yield each.code(dialect)


def check_with_selenium(driver, element):
    locators = unique_locators(surefoot.capture(driver, element))
    for each in locators:
        assert surefoot.locate(driver, each) == [element], each.locator
    written = list(code_of(locators, "selenium-python"))
    assert written
    for code in written:
        plural = ".find_elements(By".join(code.rsplit(".find_element(By", 1))
        assert eval(plural, {"driver": driver, "By": By}) == [element], code
    selectors = {dialect: list(code_of(locators, dialect)) for dialect in ("css", "xpath")}
    assert driver.execute_script(ASTRAY, element, selectors) == []


def check_with_playwright(page, handle):
    for each in unique_locators(surefoot.capture(page, handle)):
        code = each.code("playwright-python")
        found = eval(code, {"page": page})
        assert found.evaluate_all("(all, wanted) => all.map(each => each === wanted)", handle) == [True], code


@pytest.mark.parametrize("name", PAGES)
def test_selenium_code_leads_back(page, name):
    page.show(PAGES[name])
    for element in page.driver.execute_script(MARKED):
        check_with_selenium(page.driver, element)


@pytest.mark.parametrize("name", PAGES)
def test_playwright_code_leads_back(playwright_page, site, name):
    playwright_page.goto(site.put(PAGES[name]))
    for handle in playwright_page.evaluate_handle(f"() => {{{MARKED}}}").get_properties().values():
        check_with_playwright(playwright_page, handle.as_element())


@settings(max_examples=12)
@given(name=HOSTILE, text=HOSTILE)
@example(name="1 a", text="""it's "both" >> \\""")
@example(name="".join(AWKWARD[:20]), text="".join(AWKWARD[20:]))
@example(name="".join(AWKWARD[20:]), text="".join(AWKWARD[:20]))
@example(name="-", text="a\nb")
def test_hostile_ids_and_text_lead_back(page, playwright_page, site, name, text):
    name, text = escape(name), escape(text)
    html = f"""<ul><li>{text}key <button>Go</button><li>other <button>Go</button></ul><i>decoy</i>
        <button id="{name}" class="{name}" data-testid="{name}" title="{text}">{text}</button>
        <label>{text}<input name="{name}" placeholder="{text}"></label>"""
    page.show(html)
    playwright_page.goto(site.put(html))
    for selector in ("li button", "body > button", "input"):
        check_with_selenium(page.driver, page.element(selector))
        check_with_playwright(playwright_page, playwright_page.query_selector(selector))
