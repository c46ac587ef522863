import subprocess
import sys

import pytest

from surefoot.errors import InputError
from surefoot.guard.judging import judge
from surefoot.source.scripts import parse_script


def verdict(original, repaired, error, language="python", **options):
    return judge(parse_script(original, language), parse_script(repaired, language), error, **options)


def offences(*arguments, **options):
    found = verdict(*arguments, **options)
    assert found.accepted == (not found.offences)
    return [(each.rule, each.line) for each in found.offences]


def edit(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def missing(written):
    return f"TimeoutError: Locator.click: Timeout 500ms exceeded.\nCall log:\n  - waiting for {written}\n"


SPEC = """await Page.Locator("#UserName").FillAsync("user");
await Page.Locator("#Password").FillAsync("pass");
await Page.Locator("#SpecialElement").ClickAsync();
"""
SPEC_ERROR = "Element not found: #SpecialElement"
SPEC_FIXED = edit(SPEC, "#SpecialElement", "#SpecialElement-fixed")


def test_the_specifications_valid_healing_with_a_variable_and_a_wait_is_accepted():
    step = (
        'var element = Page.Locator("#SpecialElement-fixed");\nawait element.WaitForAsync();\nawait element'
    )
    repaired = edit(SPEC, 'await Page.Locator("#SpecialElement")', step)
    assert offences(SPEC, repaired, SPEC_ERROR, "csharp") == []
    assert verdict(SPEC, SPEC_FIXED, SPEC_ERROR, "csharp", strict=True).warnings == ()


def test_the_specifications_over_healing_is_rejected_and_names_both_locators():
    repaired = edit(SPEC_FIXED, 'Locator("#UserName")', 'GetByLabel("User Name")')
    (offence,) = verdict(SPEC, repaired, SPEC_ERROR, "csharp").offences
    assert (offence.rule, offence.line) == ("working_locator", 1)
    assert "#UserName" in offence.reason
    assert "User Name" in offence.reason


def test_empty_inputs_are_accepted_but_emptying_a_script_is_no_repair():
    assert offences("", "", "", strict=True) == []
    assert offences("", SPEC, SPEC_ERROR, "csharp") == []
    assert offences(SPEC, SPEC_FIXED, "", "csharp") == []
    assert offences(SPEC, "// gone\n", SPEC_ERROR, "csharp") == [("removed", line) for line in (1, 2, 3)]


def test_an_unreadable_error_allows_one_locator_with_a_warning_and_none_when_strict():
    assert "#SpecialElement" in verdict(SPEC, SPEC_FIXED, "It broke", "csharp").warnings[0]
    assert offences(SPEC, SPEC_FIXED, "It broke", "csharp") == []
    assert offences(SPEC, edit(SPEC_FIXED, "#Password", "#Pin"), "It broke", "csharp") == [("working_locator", 2), ("working_locator", 3)]  # fmt: skip
    assert offences(SPEC, edit(SPEC_FIXED, '"pass"', '"x"'), "It broke", "csharp") == [("changed", 2)]
    assert offences(SPEC, SPEC_FIXED, "It broke", "csharp", strict=True)[0] == ("unreadable_error", None)


TEST = """from playwright.sync_api import expect


def test_saves(page):
    name = page.locator("#username")
    name.fill("ann")
    page.fill("#email", "ann@shop.test")
    page.locator("#user").click(timeout=2000)
    expect(page.locator("#user")).to_have_text("Ann")
    page.locator("#user").get_by_text("Edit").click()
    expect(name).to_be_empty()
"""
ERROR = missing('locator("#user")')
FIXED = edit(TEST, 'locator("#user")', 'get_by_test_id("account")')
CLICK = '    page.get_by_test_id("account").click(timeout=2000)\n'
LAST = "    expect(name).to_be_empty()\n"


@pytest.mark.parametrize(
    "edits",
    [
        (),
        ('"', "'"),
        ("\n", "\r\n"),
        ('name.fill("ann")', 'name.fill(  # who\n        "ann",\n    )'),
        ('page.fill("#email", ', 'page.locator("#email").fill('),
        ("name = ", "field = ", "name.fill", "field.fill", "(name)", "(field)"),
        ("import expect", "import Page, expect\nimport time", CLICK, "    time.sleep(1)\n" + CLICK),
        (CLICK, '    page.wait_for_load_state("networkidle")\n    page.wait_for_selector("#menu")\n' + CLICK),
        (CLICK, '    expect(page.get_by_test_id("account")).to_be_visible()\n' + CLICK),
        (CLICK, '    account = page.get_by_test_id("account")\n    account.wait_for()\n    account.click(timeout=2000)\n'),
        ('"account"', "ACCOUNT", "\n\ndef", '\nACCOUNT = "account"\ndef'),
        ("timeout=2000", "timeout=10_000"),
        ('("Ann")', '("Ann", timeout=9000)'),
        (CLICK, "    page.set_default_timeout(60000)\n" + CLICK),
    ],
)  # fmt: skip
def test_waits_names_imports_and_formatting_are_free(edits):
    assert offences(TEST, edit(FIXED, *edits), ERROR) == []


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (("#username", "#login"), [("working_locator", 5), ("working_locator", 6), ("working_locator", 11)]),
        (("expect(name)", 'expect(page.locator("#email"))'), [("working_locator", 11)]),
        (("name.fill(", 'page.fill("#email", ', '"#email", "ann@', '"#username", "ann@'), [("working_locator", 6), ("working_locator", 7)]),
        (('"Edit"', '"Change"'), [("working_locator", 10)]),
        (('fill("ann")', 'fill("bob")'), [("changed", 6)]),
        (('"Ann"', '"Bob"'), [("changed", 9)]),
        (("to_have_text", "to_contain_text"), [("changed", 9)]),
        (("to_be_empty", "not_to_be_empty"), [("changed", 11)]),
        (("click(timeout", "hover(timeout"), [("changed", 8)]),
        (("timeout=2000", "timeout=2000, force=True"), [("changed", 8)]),
        (("timeout=2000", "timeout=1"), [("changed", 8)]),
        ((LAST, ""), [("removed", 11)]),
        (("    expect(name)", "    # expect(name)"), [("removed", 11)]),
        ((CLICK, ""), [("removed", 8)]),
        ((CLICK, '    page.get_by_test_id("account").wait_for()\n'), [("removed", 8)]),
        ((CLICK, "", LAST, LAST + CLICK), [("removed", 8), ("added", 11)]),
        ((CLICK, "    return\n" + CLICK), [("added", 8)]),
        ((CLICK, '    pytest.skip("flaky")\n' + CLICK), [("added", 8)]),
        (("def test", "@pytest.mark.xfail\ndef test"), [("added", 4)]),
        (("def test", "__test__ = False\ndef test"), [("added", 4)]),
        (("def test", "pytestmark = pytest.mark.skip\ndef test"), [("added", 4)]),
        (("def test_saves", "def saves"), [("changed", 4)]),
        ((LAST, f"    if False:\n    {LAST}"), [("added", 11)]),
        ((LAST, f"    try:\n    {LAST}    except AssertionError:\n        pass\n"), [("added", 11), ("added", 13), ("added", 14)]),
        ((CLICK, '    page.check("#cookies")\n' + CLICK), [("added", 8)]),
        ((CLICK, CLICK + CLICK), [("added", 9)]),
        ((CLICK, '    page.wait_for_selector("#a").click()\n' + CLICK), [("added", 8)]),
        ((CLICK, "    time.sleep(exit(0))\n" + CLICK), [("added", 8)]),
        ((CLICK, "    expect = print\n" + CLICK), [("added", 8)]),
        (("import expect", "import expect\nfrom fakes import expect"), [("added", 2)]),
        (('get_by_test_id("account").click', 'locator(pick()).click'), [("changed", 8)]),
        (('fill("ann")', 'fill("ann" = )'), [("syntax_error", 6)]),
    ],
)  # fmt: skip
def test_anything_else_is_rejected_at_its_line(edits, expected):
    assert offences(TEST, edit(FIXED, *edits), ERROR) == expected


def test_a_step_moved_out_of_its_loop_is_rejected():
    original = 'for each in range(3):\n    page.click("#user")\n    assert page.title() == "A"\n'
    assert offences(original, edit(original, "#user", "#me", "    assert", "assert"), ERROR) == [
        ("changed", 3)
    ]


def test_an_original_with_a_syntax_error_is_unusable():
    with pytest.raises(InputError, match="line 1"):
        verdict("def (", TEST, ERROR)


@pytest.mark.parametrize(
    "error",
    [
        ERROR + '    - locator resolved to <button id="user" disabled>\n  - element is not enabled',
        "AssertionError: Locator expected to have text 'Ann'\n" + ERROR + "    6 × locator resolved to <p>Bob</p>",
        "ElementNotInteractableException: Message: element not interactable",
        missing('locator("#use")'),
    ],
)  # fmt: skip
def test_a_locator_that_was_found_or_is_not_named_may_not_change(error):
    found = verdict(TEST, FIXED, error)
    assert [each.rule for each in found.offences] == ["working_locator"] * 3
    assert found.warnings


def test_every_failure_of_a_log_gives_its_own_licence():
    assert offences(TEST, edit(FIXED, "#email", "#mail"), ERROR + missing('locator("#email")')) == []


def test_the_failing_locator_may_change_inside_a_filter():
    original = 'page.locator("tr").filter(has=page.locator("#user")).click()\npage.click("#user")'
    assert offences(original, edit(original, "#user", "#me"), ERROR) == []
    assert offences(original, edit(original, "#user", "#me", '"tr"', '"li"'), ERROR) == [
        ("working_locator", 1)
    ]


def test_any_link_of_a_failing_chain_may_change_unless_a_working_chain_shares_it():
    original = 'NAME = "Edit"\nrow = page.locator("#row")\nrow.get_by_role("link", name=NAME).click()\n'
    error = missing('locator("#row").get_by_role("link", name="Edit")')
    assert offences(original, edit(original, "Edit", "Change"), error) == []
    assert offences(original, edit(original, "#row", "#line"), error) == []
    original += 'row.get_by_label("Qty").fill("1")'
    assert offences(original, edit(original, "#row", "#line"), error) == [("working_locator", 4)]


@pytest.mark.parametrize(
    ("language", "original", "edits"),
    [
        ("typescript", "test('a', async ({ page }) => { await page.click('#user'); });", ("test(", "test.skip(")),
        ("typescript", "await page.click('#user');", ("await", "test.fixme();\nawait")),
        ("typescript", "await page.click('#user');", ("');", "').catch(() => {});")),
        ("typescript", "await page.click('#user');", ("');", "', { force: true });")),
        ("typescript", "await expect(page.locator('#user')).toBeVisible();", ("await ", "")),
        ("typescript", "await expect(page.locator('#user')).toBeVisible();", ("expect", "expect.soft")),
        ("typescript", "await expect(page.locator('#user')).toBeVisible();", (".toBe", ".not.toBe")),
        ("typescript", "await page.click('#user'); expect(options).toEqual({ timeout: 5 });", ("5", "6")),
        ("java", 'class T { @Test void a() { page.click("#user"); } }', ("@Test", "@Test @Disabled")),
        ("java", 'class T { @Test void a() { page.click("#user"); } }', ("@Test", "")),
        ("java", 'page.locator("#user").click();', ("click()", "click(new Locator.ClickOptions().setTimeout(9000).setForce(true))")),
        ("csharp", 'class T { [Test] async Task A() { await Page.ClickAsync("#user"); } }', ("[Test]", '[Test, Ignore("x")]')),
        ("csharp", 'await Page.ClickAsync("#user");', ("await", "Assert.Pass();\nawait")),
        ("python", 'el = driver.find_element(By.ID, "user")\ndriver.quit()', ('el = driver.find_element(By.ID, "me")', "")),
        ("python", 'page.click("#user")\ntotal = read()\nassert total == 5', ("assert", "total = 5\nassert")),
        ("python", 'page.click("#user")\ntotal = read()\nassert total', ("assert", "total = page.wait_for_load_state()\nassert")),
        ("python", 'page.click("#user")', ("page.", 'page = page.wait_for_event("popup")\npage.')),
        ("python", 'page.click("#user")', ("page.", "other_page.")),
        ("python", 'page.click("#user")\npage.click(f"#row-{n}")', ("row", "line")),
        ("python", 'assert wait.until(EC.visibility_of_element_located((By.ID, "user")))', ("visibility", "presence")),
    ],
)  # fmt: skip
def test_each_languages_way_to_weaken_a_test_is_rejected(language, original, edits):
    repaired = edit(original, "user", "me")
    assert offences(original, repaired, "Element not found: #user", language) == []
    rules = {
        rule for rule, _ in offences(original, edit(repaired, *edits), "Element not found: #user", language)
    }
    assert rules & {"added", "changed", "removed"}


def test_a_repair_that_leaves_the_failing_locator_somewhere_is_warned_of():
    found = verdict(TEST, TEST.replace('"#user"', '"#me"', 1), ERROR)
    assert found.accepted
    assert found.warnings[0].startswith("Line 9 still has")


@pytest.mark.parametrize(
    ("action", "new", "rule"),
    [
        ("click()", 'locator("#gone")', "already_failed"),
        ("click()", 'locator("#user").first', "already_failed"),
        ("click()", 'locator("div")', "generic"),
        ("click()", 'locator("button").nth(2)', "generic"),
        ("click()", 'locator("div > span:nth-child(2)")', "generic"),
        ("click()", 'locator("//div[3]/a")', "generic"),
        ("click()", 'locator("button >> nth=1")', "generic"),
        ("click()", 'locator("*")', "generic"),
        ("click()", 'get_by_role("button")', "generic"),
        ("click()", 'locator("#form button")', None),
        ("click()", 'locator("button", has_text="Me")', None),
        ("click()", 'locator("text=Me")', None),
        ("click()", 'get_by_role("dialog")', None),
        ('fill("a")', 'get_by_role("button", name="Me")', "unsuited"),
        ('fill("a")', 'locator("button#me")', "unsuited"),
        ('fill("a")', 'locator("input[type=submit]").first', "unsuited"),
        ('fill("a")', """locator("//a[@id='me']")""", "unsuited"),
        ('fill("a")', 'locator("button.x ~ input")', None),
        ('fill("a")', 'get_by_role("textbox", name="Me")', None),
        ("check()", 'get_by_role("link", name="Me")', "unsuited"),
        ("check()", 'locator("button[role=switch]")', None),
        ('select_option("a")', 'locator("input#me")', "unsuited"),
        ('select_option("a")', 'get_by_role("combobox", name="Me")', None),
    ],
)
def test_the_new_locator_must_be_untried_specific_and_suit_its_action(action, new, rule):
    error = ERROR + missing('locator("#gone")')
    assert offences(f'page.locator("#user").{action}', f"page.{new}.{action}", error) == (
        [(rule, 1)] if rule else []
    )


def test_an_ambiguous_locator_may_be_narrowed():
    error = 'Error: strict mode violation: locator("#user") resolved to 2 elements:'
    found = verdict('page.click("#user")', 'page.locator("#user").first.click()', error)
    assert found.accepted
    assert "position" in found.warnings[0]


PAGE_OBJECT = """class Login:
    USER = (By.ID, "user")
    HELP = (By.ID, "help")
    TITLE = "Welcome"

    def enter(self):
        self.driver.find_element(*self.USER).click()
        WebDriverWait(self.driver, 5).until(EC.title_is("Home"))
"""
FIND = "self.driver.find_element(*self.USER)"
UNTIL = "until(EC.element_to_be_clickable(self.USER))"


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ((), []),
        ((FIND, f"WebDriverWait(self.driver, 10).{UNTIL}"), []),
        ((FIND, f"wait = WebDriverWait(self.driver, 10)\n        wait.{UNTIL}\n        {FIND}"), []),
        ((FIND, f"button = WebDriverWait(self.driver, 10).{UNTIL}\n        button"), []),
        (("driver, 5", "driver, 20"), []),
        (("driver, 5", "driver, 1"), [("changed", 8)]),
        (('"Home"', '"Login"'), [("changed", 8)]),
        (('"help"', '"faq"'), [("working_locator", 3)]),
        (('    HELP = (By.ID, "help")\n', ""), [("removed", 3)]),
        (('"Welcome"', '"Hello"'), [("changed", 4)]),
    ],
)
def test_a_selenium_page_object_keeps_even_what_only_other_files_use(edits, expected):
    repaired = edit(PAGE_OBJECT, 'By.ID, "user"', 'By.NAME, "me"', *edits)
    assert offences(PAGE_OBJECT, repaired, "Element not found: #user") == expected


def test_selenium_may_press_a_key_on_a_button_but_not_type_into_it():
    for keys, expected in (("Keys.ENTER", []), ('"ann"', [("unsuited", 1)])):
        original = f'driver.find_element(By.CSS_SELECTOR, "#user").send_keys({keys})'
        assert (
            offences(original, edit(original, "#user", "button.me"), "Element not found: #user") == expected
        )


@pytest.mark.parametrize(
    ("language", "original", "repaired"),
    [
        ("python", 'SEL = "#user"\npage.click(SEL)', 'SEL = "#me"\npage.click(SEL)'),
        ("python", 'class P:\n    USER = "#user"\n    def go(self):\n        self.page.click(self.USER)', 'class P:\n    USER = "#me"\n    def go(self):\n        self.page.click(self.USER)'),
        ("python", 'class P:\n    def __init__(self, page):\n        self.user = page.locator("#user")', 'class P:\n    def __init__(self, page):\n        self.user = page.get_by_label("Me")'),
        ("python", 'TIMEOUT = 5\nwait = WebDriverWait(driver, TIMEOUT)\nwait.until(EC.presence_of_element_located((By.ID, "user")))', 'TIMEOUT = 9\nwait = WebDriverWait(driver, TIMEOUT)\nwait.until(EC.presence_of_element_located((By.ID, "me")))'),
        ("python", 'driver.find_element(By.ID, "user").click()', 'driver.implicitly_wait(5)\nWebDriverWait(driver, 5).until(lambda d: d.find_element(By.ID, "me").is_displayed())\ndriver.find_element(By.ID, "me").click()'),
        ("typescript", "await page.click('#user');", "test.setTimeout(60_000);\nawait page.click('#me', { timeout: 9000 })"),
        ("typescript", "await page.locator('#user').click({ button: 'right' });", "await page.locator('#me').click({ timeout: 9000, button: 'right' })"),
        ("typescript", "const S = { user: '#user', a: '#a' };\nawait page.click(S.user);", "const S = { user: '#me', a: '#a' };\nawait page.click(S.user);"),
        ("csharp", 'await Page.Locator("#user").ClickAsync();', 'await Page.Locator("#me").ClickAsync(new() { Timeout = 9000 });'),
        ("csharp", 'await Page.Locator("#user").ClickAsync();', 'await Page.Locator("#me").WaitForAsync(new LocatorWaitForOptions { State = WaitForSelectorState.Visible });\nawait Page.Locator("#me").ClickAsync(new LocatorClickOptions { Timeout = 9000 });'),
        ("java", 'page.locator("#user").click();', 'page.locator("#me").click(new Locator.ClickOptions().setTimeout(9000));'),
        ("java", 'driver.findElement(By.id("user")).click();', 'WebDriverWait wait = new WebDriverWait(driver, Duration.ofSeconds(10));\nwait.until(ExpectedConditions.elementToBeClickable(By.id("me"))).click();'),
        ("java", 'driver.findElement(By.id("user")).click();', 'new WebDriverWait(driver, Duration.ofSeconds(10)).until(ExpectedConditions.visibilityOfElementLocated(By.id("me"))).click();'),
        ("java", 'class P {\n@FindBy(id = "user") WebElement user;\nvoid go() { user.click(); } }', 'class P {\n@FindBy(css = ".me") WebElement user;\nvoid go() { user.click(); } }'),
    ],
)  # fmt: skip
def test_each_languages_way_to_name_a_locator_or_to_wait_longer_is_accepted(language, original, repaired):
    assert offences(original, repaired, "Element not found: #user", language, strict=True) == []


def test_the_public_function_is_not_hidden_by_the_package_of_its_name():
    program = "from surefoot.guard.judging import judge; import surefoot; surefoot.guard; print(surefoot.guard.__name__)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "guard\n"
