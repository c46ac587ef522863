import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.dialects.links import links_by_frame
from surefoot.dialects.playwright import lookup_as_code
from surefoot.errors import InputError
from surefoot.model.settings import Settings
from surefoot.source.pasted import read_pasted

SAME = {
    ("playwright", 'get_by_role("button", name="Save")'): [
        'page.get_by_role("button", name="Save")',
        'get_by_role("button", name="Save").click()',
        '.getByRole("button", { name: "Save" })',
        "await page.getByRole('button', { name: 'Save' }).click();",
        "const save = this.page.getByRole('button', { name: 'Save' }); // the form's",
        "await expect(page1.getByRole('button', { name: 'Save' })).toBeVisible()",
        '    self.save = self.page.get_by_role("button", name="Save")\n    self.save.click()',
        'Locator save = page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Save"));',
        'await Page.GetByRole(AriaRole.Button, new() { Name = "Save" }).ClickAsync();',
        'GetByRole(AriaRole.Button, new() { Name = "Save" })',
        "page.get_by_role(\u201cbutton\u201d, name=\u201cSave\u201d)",
        "page.getByRole(\u2018button\u2019, { name: \u2018Save\u2019 })",
        '`page.get_by_role("button", name="Save")`',
        "```js\nawait page\n  .getByRole('button', { name: 'Save' })\n  .click();\n```",
    ],
    ("playwright", 'get_by_text("It\u2019s \u201con\u201d")'): ["get_by_text('It\u2019s \u201con\u201d')"],
    ("playwright", 'get_by_text("It\u2019s on")'): ["getByText(\u2018It\u2019s on\u2019)"],
    ("playwright", 'locator("li").filter(has=get_by_text("a")).locator("b")'): [
        'row = page.locator("li").filter(has=page.get_by_text("a"))\nrow.locator("b").click()',
        "locator('li', { has: getByText('a') }).locator('b')",
    ],
    ("playwright", 'locator("#save")'): [
        "#save",
        "css=#save",
        'page.click("#save")',
        "[id=\u201csave\u201d]",
    ],
    ("selenium", 'locator("#save")'): [
        'By.ID, "save"',
        '(By.ID, "save")',
        'SAVE = (By.ID, "save")',
        'By.id("save")',
        'By save = By.id("save");',
        'find_element(By.ID, "save").click()',
        'self.driver.find_element("id", "save").send_keys("a")',
        'WebElement save = driver.findElement(By.id("save"));',
        "await driver.findElement(By.css('#save')).click()",
        'WebDriverWait(driver, 5).until(EC.element_to_be_clickable((By.ID, "save"))).click()',
        '@FindBy(id = "save") WebElement save;',
    ],
    ("selenium", 'locator("#f").content_frame.locator("#save")'): [
        'driver.switchTo().frame(driver.findElement(By.id("f")));\ndriver.findElement(By.id("save"))',
        'f = driver.find_element(By.ID, "f")\ndriver.switch_to.frame(f)\ndriver.find_element(By.ID, "save")\n'
        "driver.switch_to.default_content()",
        'wait.until(EC.frame_to_be_available_and_switch_to_it((By.ID, "f")))\nfind_element(By.ID, "save")',
    ],
    ("selenium", 'locator("li").nth(2)'): ['driver.findElements(By.tagName("li")).get(2).click();'],
}


@pytest.mark.parametrize(
    ("meant", "text"), [(meant, text) for meant, texts in SAME.items() for text in texts]
)
def test_reads_a_locator_however_it_was_copied(meant, text):
    lookup = read_pasted(text).lookup
    assert (lookup.tool, lookup_as_code(lookup)) == meant


@pytest.mark.parametrize("text", ["a >> b", "a:visible", "text=Save", "a:has-text('b')"])
def test_only_plain_css_and_xpath_follow_the_chosen_tool(text):
    assert read_pasted(text, "selenium").lookup.tool == "playwright"
    assert {read_pasted(each, "selenium").lookup.tool for each in ("[a=':visible']", "/html/a")} == {
        "selenium"
    }


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('row.get_by_role("button")', "looks inside row"),
        ('row.find_element(By.ID, "a")', "looks inside row"),
        ('page.frame("pay").locator("a")', "looks inside page.frame"),
        ('driver.find_elements(By.ID, "a")[1].find_element(By.ID, "b")', "looks inside"),
        ('driver.find_elements(By.ID, "a")[i]', "which of the matches"),
        ('page.query_selector("a").query_selector("b")', "element handle"),
        ('page.locator("li").locator(page.locator("a").first)', "inside locator"),
        ("page.get_by_text(name)", "computed at run time"),
        ('page.get_by_text("a"', "quotes and brackets"),
        ('page.goto("/")', "no Playwright or Selenium locator"),
        ('page.click("a")\npage.click("b")', "several locators"),
        ('driver.switch_to.frame(f)\ndriver.find_element(By.ID, "a")', "which frame"),
        ("page.getByText(/a.b/s)", "flags"),
        ('page.get_by_text(re.compile("^a", re.M))', "flags"),
    ],
)
def test_refuses_what_it_could_only_guess(text, reason):
    with pytest.raises(InputError, match=reason):
        read_pasted(text)


PIECES = [
    "page.",
    "locator(",
    "get_by_role(",
    "By.ID",
    '"a"',
    "'",
    ")",
    "(",
    ",",
    " >> ",
    "text=",
    ":has(",
    "/",
]


@given(st.lists(st.sampled_from([*PIECES, "[0]", ".first", "\\", ">", ":", "a", "\n", "nth=", "role="])))
def test_anything_is_read_or_refused_with_a_reason(pieces):
    try:
        pasted = read_pasted("".join(pieces))
        confidence = pasted.ranked(Settings()).confidence
        links_by_frame(pasted.lookup)
    except InputError as error:
        assert str(error)
    else:
        assert 0 <= confidence <= 1
