import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.dialects.conversion import as_locator, selenium_lookup
from surefoot.errors import NotExpressible
from surefoot.model.locator import Css, Label, Locator, Markup, Role, TagText, TestId, Text
from surefoot.source.rewriting import rewrite, rewrite_link, unified_diff
from surefoot.source.scripts import parse_script

SAVE = Locator(Role("button", "Save", exact=False))
NEW_ID = Locator(Markup(id="new"))
TEST_ID = Locator(TestId("go"))
LINK = Locator(TagText("a", "Go"))


def rewritten(language, text, new):
    """Replaces the locator of the script's last use."""
    script = parse_script(text, language)
    return rewrite(script, script.uses[-1].lookup, new)


@pytest.mark.parametrize(
    ("language", "text", "new", "was", "now"),
    [
        ("python", "page.locator('#old').click()", SAVE, "locator('#old')", "get_by_role('button', name='Save')"),
        ("python", '\ufeff# é\r\nself.page.locator("#old").click()  # x\r\n', NEW_ID, "#old", "#new"),
        ("python", 'page.locator("#old").click()\npage.fill("#old", "#older")', NEW_ID, '"#old"', '"#new"'),
        ("python", 'page.locator("tr").first.get_by_text("a").click()', NEW_ID, '"tr").first.get_by_text("a"', '"#new"'),
        ("python", 'page.fill("#old", "a")', Locator(Label("Name", False)), 'fill("#old", ', 'get_by_label("Name").fill('),
        ("python", 'OLD = "#old"\npage.click(OLD)', TEST_ID, "#old", "[data-testid='go']"),
        ("python", 'OLD = "#old"\npage.click(OLD)', LINK, "#old", "//a[normalize-space()='Go']"),
        ("python", 'S = "li"\npage.locator(S).first.click()\npage.click(S)', NEW_ID, "click(S)", 'click("#new")'),
        ("python", 'S = "old"\nprint(S)\nd.find_element(By.ID, S)', NEW_ID, "ID, S", 'ID, "new"'),
        ("python", 'f = page.locator("#f")\nf.get_by_text("a").click()\nf.locator("b").click()', NEW_ID, 'f.locator("b")', 'page.locator("#new")'),
        ("python", 'f = page.locator("#f")\nf.locator("b").click()', Locator(TestId("go"), (Markup(id="f"),)), 'locator("b")', 'get_by_test_id("go")'),
        ("python", 'class P:\n def __init__(self, page):\n  self.f = page.locator("#f")\n def go(self):\n  self.f.locator("b").click()', NEW_ID, 'f.locator("b")', 'f.page.locator("#new")'),
        ("python", 'driver.find_element(By.ID, "old").click()', NEW_ID, "old", "new"),
        ("python", 'driver.find_element(By.CSS_SELECTOR, ".old")', NEW_ID, ".old", "#new"),
        ("python", "driver.find_element('id', 'old')", TEST_ID, "'id', 'old'", "'css selector', '[data-testid=\"go\"]'"),
        ("python", 'driver.find_element_by_name("old")', NEW_ID, 'name("old', 'id("new'),
        ("python", 'GO = (By.ID, "old")\ndriver.find_element(*GO).click()', LINK, 'ID, "old"', "XPATH, \"//a[normalize-space()='Go']\""),
        ("python", 'driver.find_element(By.ID, "f").find_element(By.NAME, "q").click()', NEW_ID, '"f").find_element(By.NAME, "q"', '"new"'),
        ("python", 'f = driver.find_element(By.ID, "f")\nf.find_element(By.NAME, "q").click()', NEW_ID, 'f.find_element(By.NAME, "q")', 'driver.find_element(By.ID, "new")'),
        ("typescript", "await page.locator(`#old`).click();", NEW_ID, "#old", "#new"),
        ("javascript", 'await page.click("#old");', SAVE, 'click("#old")', 'getByRole("button", { name: "Save" }).click()'),
        ("javascript", "const s = { go: '#old' };\nawait page.click(s.go);", NEW_ID, "#old", "#new"),
        ("csharp", 'await Page.Locator("#old").ClickAsync();', SAVE, 'Locator("#old")', 'GetByRole(AriaRole.Button, new() { Name = "Save" })'),
        ("java", 'import com.microsoft.playwright.*;\nclass A { void f() { page.locator("#old").click(); } }', SAVE, 'locator("#old")', 'getByRole(com.microsoft.playwright.options.AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Save"))'),
        ("java", 'class A { By go = By.id("old"); void f() { driver.findElement(go).click(); } }', TEST_ID, 'id("old")', "cssSelector(\"[data-testid='go']\")"),
        ("java", 'class A { @FindBy(id = "old") WebElement go; void f() { go.click(); } }', TEST_ID, 'id = "old"', "css = \"[data-testid='go']\""),
        ("java", 'class A { @FindBy(how = How.ID, using = "old") WebElement go; }', TEST_ID, 'ID, using = "old"', "CSS, using = \"[data-testid='go']\""),
    ],
)  # fmt: skip
def test_changes_only_where_the_locator_is_spelled(language, text, new, was, now):
    assert was in text
    assert rewritten(language, text, new) == text.replace(was, now)


@pytest.mark.parametrize(
    ("text", "new", "reason"),
    [
        ('OLD = "#old"\npage.click(OLD)', SAVE, "only CSS or XPath"),
        ('page.wait_for_selector("#old")', SAVE, "only CSS or XPath"),
        ('driver.find_element(By.ID, "old")', SAVE, "Selenium"),
        ('GO = (By.ID, "old")', Locator(Markup(id="a"), hosts=(Markup(tag="x-y"),)), "several look-ups"),
        ('rows = page.locator("tr")\nrows.nth(2).click()\nrows.click()', NEW_ID, "Line 2 picks"),
    ],
)
def test_says_why_a_locator_cannot_stand_there(text, new, reason):
    with pytest.raises(NotExpressible, match=reason):
        rewritten("python", text, new)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", 'row = driver.find_element(By.ID, name())\nrow.find_element(By.ID, "old").click()'),
        ("java", 'class A { void f() { driver.findElement(By.id(name())).findElement(By.id("old")).click(); } }'),
    ],
)  # fmt: skip
def test_one_link_is_rewritten_under_a_computed_parent(language, text):
    written = rewrite_link(parse_script(text, language), selenium_lookup("id", "old"), NEW_ID)
    assert written == text.replace("old", "new")


def test_a_link_is_left_alone_if_another_locator_shares_its_constant():
    text = 'S = "old"\nd.find_element(By.ID, name()).find_element(By.ID, S)\nd.find_element(By.NAME, S)'
    with pytest.raises(NotExpressible, match="same constant"):
        rewrite_link(parse_script(text, "python"), selenium_lookup("id", "old"), NEW_ID)


@settings(max_examples=60, deadline=None)
@given(
    st.sampled_from(
        [
            ("python", "'"),
            ("python", '"'),
            ("javascript", "`"),
            ("typescript", "'"),
            ("java", '"'),
            ("csharp", '"'),
        ]
    ),
    st.text(st.sampled_from("'\"`\\${}\n\r\u2028 aé😀\0\x1b\u202e")),
)
def test_hostile_text_stays_text_in_any_quotes(style, text):
    language, quote = style
    new = Locator(Text(text))
    old = f"page.locator({quote}#old{quote}).click();"
    written = rewritten(language, 'Page.Locator("#old").ClickAsync();' if language == "csharp" else old, new)
    assert written.isprintable()
    after = parse_script(written, language)
    assert [as_locator(use.lookup) for use in after.uses] == [new]


def test_a_selector_with_both_quotes_is_kept_whole():
    new = Locator(Css('[title="it\'s"]'))
    after = parse_script(rewritten("python", 'page.click("#old")', new), "python")
    assert as_locator(after.uses[0].lookup) == new


@pytest.mark.parametrize("name", ["a.py", "my tests é.py", 'a"b.py'])
@pytest.mark.parametrize("before", ["a\nold\n", "a\r\nold\r\nb\r\n", "a\nold", "\ufeffold\x0c\u2028b\rc\n"])
def test_git_applies_the_diff(tmp_path, name, before):
    after = before.replace("old", "new")
    (tmp_path / name).write_bytes(before.encode())
    subprocess.run(
        ["git", "apply"], input=unified_diff(name, before, after).encode(), cwd=tmp_path, check=True
    )
    assert (tmp_path / name).read_bytes() == after.encode()
