"""What Try finds is what the pasted code's own tool finds, element for element."""

import re

import pytest
from selenium.webdriver.common.by import By

from surefoot.browsers.drivers import driver_for
from surefoot.dialects.links import links_by_frame
from surefoot.errors import SurefootError
from surefoot.messaging.trials import find_by_links
from surefoot.source.pasted import read_pasted

BODY = """<h1>Orders</h1><h2>Open orders</h2><div role=heading aria-level=2>Closed</div>
<form id=f class="a b"><div><label> Email
  <input name=email placeholder="you@example.com"></label></div>
  <label><input type=checkbox checked> Gift</label><label><input type=checkbox> Express</label>
  <div role=checkbox aria-checked=mixed>All</div><input type=submit value=Save>
  <button disabled>Save draft</button><button hidden>Save</button><button aria-pressed=true>Bold</button>
  <div aria-disabled=true><button aria-expanded=false>More <b>options</b></button></div>
  <select><option>S<option selected>M</select></form>
<ul><li data-testid=row-1>Apple <button>Buy</button><li data-testid=row-2>Pear <a href=#p title=Ripe>Buy now</a>
  <li style="display: contents">Plum <!-- -->tree<li style="visibility: hidden">Fig <a href=#f>Buy now</a></ul>
<a href=#u style="text-transform: uppercase">help&nbsp;me</a><img alt="Company logo"><span></span>
<x-box><template shadowrootmode=open><div><button>Save</button></div><slot></slot></template><button>Late</button></x-box>"""

PLAYWRIGHT_SELECTORS = [
    *("button", "x-box button", "x-box > div", "form > div input", "li + li", "h1 ~ h2, h1", "#nope"),
    *("li:has-text('PEAR')", "button:visible", "li:visible", "span:visible", "li:not(:has-text('apple'))"),
    *(":text('save')", ":text-is('More')", ":text-matches('^b', 'i')", "li:has(> a):visible", ":is(h1, h2)"),
    *("text=save", 'text="Save"', "'Plum tree'", 'text="More"', "text=/^Buy$/", "text=orders >> nth=1"),
    *("li >> text=Buy", "form >> form input", "form >> :scope > div", "form >> > button", "li >> //a"),
    *("button >> nth=-1", "button >> nth=99", "button >> visible=false", "id=f", "data-testid=row-1"),
    *("role=button[name='Save']", "role=heading[level=2]", "role=checkbox[checked=mixed]", "li >> .."),
    *("xpath=//li[2]/a", "x-box:has(div button)", "li:nth-child(2n + 1)", "body > *:has-text('Pear')"),
]
PLAYWRIGHT_CODE = [
    *(f"page.locator({each!r})" for each in PLAYWRIGHT_SELECTORS),
    'page.get_by_role("button", name="save")',
    'page.get_by_role("button", name=re.compile("^s.*e$", re.I))',
    'page.get_by_role("button", include_hidden=True)',
    'page.get_by_role("button", disabled=True)',
    'page.get_by_role("button", pressed=False)',
    'page.get_by_role("button", expanded=False)',
    'page.get_by_role("heading", level=2, name="open")',
    'page.get_by_role("checkbox", checked=True)',
    'page.get_by_role("checkbox", checked=False)',
    'page.get_by_role("option", selected=True)',
    'page.get_by_text("Save", exact=True).last',
    'page.get_by_text(re.compile(r"Buy\\s"))',
    'page.get_by_label("email")',
    'page.get_by_label(re.compile("^Email"))',
    'page.get_by_label(re.compile("Gift|Express"))',
    'page.get_by_placeholder(re.compile("@"))',
    'page.get_by_alt_text("logo")',
    'page.get_by_title("Ripe", exact=True)',
    'page.get_by_test_id("row-2")',
    'page.get_by_test_id(re.compile("row"))',
    'page.locator("li", has_text="p").filter(has_not_text=re.compile("Pear"))',
    'page.locator("li").filter(has=page.get_by_role("link")).first',
    'page.locator("li").filter(has_not=page.locator("a"), visible=True)',
    'page.locator("li").nth(1).filter(has_text="apple")',
    'page.locator("h2").or_(page.locator("h1")).first',
    'page.get_by_role("button").and_(page.locator("[disabled]"))',
]
IN_A_FRAME = [
    'page.frame_locator("#inner").get_by_text("Buy")',
    'page.locator("iframe").first.content_frame.locator("li:has-text(\'Pear\') >> a")',
    'page.frame_locator("#inner").locator("li").filter(has=page.frame_locator("#inner").locator("a"))',
]
SELENIUM_CODE = [
    'driver.find_elements(By.TAG_NAME, "button")',
    'driver.find_elements(By.CSS_SELECTOR, "x-box button")',
    'driver.find_elements(By.CLASS_NAME, "b")',
    'driver.find_elements(By.NAME, "email")',
    'driver.find_elements(By.LINK_TEXT, "Buy now")',
    'driver.find_elements(By.LINK_TEXT, "HELP ME")',
    'driver.find_elements(By.PARTIAL_LINK_TEXT, "help")',
    'driver.find_element(By.TAG_NAME, "li").find_elements(By.CSS_SELECTOR, "ul *")',
    'driver.find_element(By.TAG_NAME, "li").find_elements(By.XPATH, "//a")',
    'driver.find_element(By.TAG_NAME, "x-box").shadow_root.find_elements(By.CSS_SELECTOR, "button")',
    'driver.find_elements(By.TAG_NAME, "li")[1]',
    'driver.switch_to.frame("inner")\ndriver.find_elements(By.TAG_NAME, "h1")',
    'driver.switch_to.frame(1)\ndriver.find_elements(By.TAG_NAME, "p")',
    'driver.switch_to.frame(driver.find_element(By.TAG_NAME, "iframe"))\ndriver.find_elements(By.ID, "f")',
    'driver.switch_to.frame(1)\ndriver.switch_to.parent_frame()\ndriver.find_elements(By.TAG_NAME, "p")',
]
MARK = "(element) => element.mark ??= `${element.localName} ${Math.random()}`"


@pytest.fixture(scope="module")
def url(site):
    frames = f'<iframe id=inner src="{site.put(BODY, "/tried")}"></iframe><iframe srcdoc="<p>Two"></iframe>'
    return site.put(BODY + frames, "/trials")


@pytest.fixture(scope="module")
def playwright(playwright_page, url):
    playwright_page.goto(url)
    return playwright_page


def tried(driver, code):
    frame, refs = find_by_links(driver_for(driver), links_by_frame(read_pasted(code).lookup))
    return frame.elements(refs)


@pytest.mark.parametrize("code", PLAYWRIGHT_CODE + IN_A_FRAME)
def test_playwright_code_finds_what_playwright_finds(playwright, code):
    real = eval(code, {"page": playwright, "re": re}).element_handles()
    assert [each.evaluate(MARK) for each in tried(playwright, code)] == [each.evaluate(MARK) for each in real]


@pytest.mark.parametrize("code", SELENIUM_CODE)
def test_selenium_code_finds_what_selenium_finds(driver, url, code):
    driver.get(url)
    *switches, last = code.splitlines()
    names = {"driver": driver, "By": By}
    exec("\n".join(switches), names)
    real = eval(last, names)
    driver.switch_to.default_content()
    assert tried(driver, code) == (real if isinstance(real, list) else [real])


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ('page.frame_locator("iframe").locator("p")', "matches 2 elements"),
        ('page.frame_locator("h1").locator("p")', "not a frame"),
        ('page.frame_locator("#inner")', "ends at a frame"),
        ('page.get_by_role("button", checked=True)', "Playwright refuses"),
        ('page.get_by_role("button", description="x")', "cannot count"),
        ("role=button[name='save' i]", "cannot count"),
        (":nth-match(li, 2)", "cannot count"),
        ("li:has-text(Pear)", "quoted text"),
        ('driver.find_element(By.XPATH, "//li/text()")', "gives text"),
        ('driver.find_element(By.XPATH, "count(//li)")', "must give elements"),
    ],
)
def test_what_has_no_count_has_a_reason(playwright, code, reason):
    with pytest.raises(SurefootError, match=reason):
        tried(playwright, code)
