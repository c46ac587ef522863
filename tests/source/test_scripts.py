import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.dialects import DIALECTS
from surefoot.dialects.conversion import as_locator, selenium_lookup
from surefoot.dialects.playwright import lookup_in_words
from surefoot.errors import InputError
from surefoot.healing.by_words import words_of_lookup
from surefoot.model.locator import Caption, Css, Label, Locator, Markup, Role, TestId, Text
from surefoot.source.scripts import parse_lookup, parse_script, read_script


def uses(text, language="python"):
    script = parse_script(text, language)
    assert script.syntax_error_line is None
    return [(use.lookup and lookup_in_words(use.lookup), use.action) for use in script.uses]


def shapes(text, language="python"):
    return [
        (each.depth, each.shape) for each in parse_script(text, language).statements if each.kind != "binding"
    ]


@pytest.mark.parametrize(
    "spellings",
    [
        ['locator("#a").first', "locator('#a').nth(0)", 'locator("#a >> nth=0")', 'Locator("[id=a]").First'],
        ['get_by_text("a", exact=False)', "getByText('a')", 'GetByText("a", new() { Exact = false })'],
        ['locator("li", has_text="a")', "locator('li').filter({ hasText: 'a' })", 'Locator("li", new() { HasTextString = "a" })'],
        ['frame_locator("#f").locator("b")', 'locator("#f").content_frame.locator("b")', "locator('#f').contentFrame().locator('b')"],
        ['frame_locator("#f").first.locator("b")', 'locator("#f").first.content_frame.locator("b")'],
        ['locator("//a[@b=\'c\']")', 'locator(\'xpath=//a[ @b = "c" ]\')'],
        ['locator("a>b[c=\'d\'],e")', 'locator("css= a  >  b[ c=d ] , e")'],
        ['get_by_role("button", name=re.compile(r"a/b", re.IGNORECASE))', "getByRole('button', { name: /a\\/b/i })",
         'GetByRole(AriaRole.Button, new() { NameRegex = new Regex("a/b", RegexOptions.IgnoreCase) })',
         'getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(Pattern.compile("a/b", Pattern.CASE_INSENSITIVE)))'],
        ['locator("li").filter(has=get_by_text("a"))', "locator('li', { has: getByText('a') })"],
    ],
)  # fmt: skip
def test_spellings_of_one_locator_are_equal(spellings):
    lookups = set(map(parse_lookup, spellings))
    assert len(lookups) == 1 and None not in lookups


def test_different_locators_are_never_equal():
    selectors = ["#user", "#username", "#User", "a b", "a > b", "a.b", "a .b", "[a='b c']", "[a='b  c']", "[a=b i]", "[a=b]", "[a*=b]"]  # fmt: skip
    written = [f'locator("{each}")' for each in selectors] + [
        'get_by_text("a")',
        'get_by_text("a", exact=True)',
    ]
    assert len(set(map(parse_lookup, written)) - {None}) == len(written)


@pytest.mark.parametrize("written", ["", "#:r1:", "locator(", 'locator("a").click()', "locator(name)"])
def test_what_is_no_locator_has_no_lookup(written):
    assert parse_lookup(written) is None


def test_seleniums_strategies_equal_the_css_of_its_messages():
    assert selenium_lookup("id", "save") == selenium_lookup("css selector", '[id="save"]')
    assert selenium_lookup("id", "a.b") == selenium_lookup("By.cssSelector", r"#a\.b")
    assert selenium_lookup("className", "btn") == selenium_lookup("css selector", ".btn")


def test_a_lookup_gives_its_words():
    assert words_of_lookup(parse_lookup('locator("div#saveOrder.btn-main").get_by_text("Go on")')) == "save order btn main go on"  # fmt: skip


@pytest.mark.parametrize(
    "written", ["locator(\"a:has-text('b')\")", 'get_by_role("heading", level=2)', "getByText(/a/)"]
)
def test_what_the_page_script_cannot_evaluate_is_no_locator(written):
    assert as_locator(parse_lookup(written)) is None


def test_other_calls_comments_and_strings_are_not_locators():
    python = '''# page.click("#a")
"""page.locator("#b")"""
"a".find("b"); d.get("#c"); element.fill("text"); page.keyboard.press("Enter"); q.filter(a=1).first()
login_page.fill("user", "secret"); page.goto("/a"); pair = ("name", "Ada")
page = LoginPage(driver)
page.click("Save")
'''
    assert uses(python) == []
    assert (
        uses("a.filter(x => x).find('b'); screen.getByText('c'); /* page.click('d') */", "javascript") == []
    )


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", 'def test(page):\n page.click(f"#{A}-" "b")\nA = "a"'),
        ("python", 'S = {"go": "#a-b"}\npage.click(S["go"])'),
        ("python", 's = "#x"\ns = "#a" + "-b"\npage.click(s, timeout=5)'),
        ("python", 'class A:\n S = "#a-b"\nclass B(A):\n def go(self):\n  self.page.click(self.S)'),
        ("python", 'def test(tab: Page):\n tab.click("#a-b")'),
        ("python", 'page.click(selector="#a-b")'),
        ("python", 'self.click(By.ID, "a-b")'),
        ("python", 'driver.find_element(by=By.ID, value="a-b").click()'),
        ("python", 'GO = ("id", "a-b")\ndriver.find_element(*GO).click()'),
        ("python", 'class P:\n def go(self): self.b.click()\n def __init__(self, page): self.b = page.locator("#a-b")'),
        ("python", 'class P:\n def __init__(self, page): self.b = page.locator("#a-b")\ndef test(page):\n P(page).b.click()'),
        ("typescript", "const a = 'a' as const; test('t', async ({ page }) => { await page.click(`#${a}-b`); });"),
        ("typescript", "class P { get b() { return this.page.locator('#a-b'); } go() { this.b!.click(); } }"),
        ("typescript", "class P { b = () => this.page.locator('#a-b'); go() { this.b().click(); } }"),
        ("javascript", "let b; test('t', () => { b.click(); }); test.beforeEach(({page}) => { b = page.locator('#a-b'); });"),
        ("csharp", 'class P { const string A = "a"; async Task Go() { await _page.ClickAsync($"#{A}-b"); } }'),
        ("csharp", 'class P { void Go() { _b.ClickAsync(); } ILocator _b; P(IPage p) { _b = p.Locator(@"#a-b"); } }'),
        ("java", 'class P { void go() { b().click(); } WebElement b() { return driver.findElement(B); } By B = By.id("a-b"); }'),
        ("java", 'class P { @FindBy(css = "#a-b") @CacheLookup WebElement b; void go() { this.b.click(); } }'),
        ("java", 'class P { void go() { wait.until(ExpectedConditions.elementToBeClickable(By.id("a-b"))).click(); } }'),
    ],
)  # fmt: skip
def test_follows_a_selector_to_its_action(language, text):
    assert ("#a-b", "click") in uses(text, language)


@pytest.mark.parametrize(
    "text",
    [
        'page.click(f"#row-{number}")',
        'S = "#a"\ndef test(S):\n page.click(S)',
        'S = "#a"\nfor S in them:\n page.click(S)',
        'S = "#a"\n[page.click(S) for S in them]',
        's = "#a"\nif x:\n s = "#b"\npage.click(s)',
        's = "#a"\ns += " b"\npage.click(s)',
        'page.click("#%s" % name)',
        'page.get_by_role("button", **options).click()',
        "driver.find_element(*locator).click()",
        'A = "a"\npage.click(f"#{A!r}")',
    ],
)
def test_a_selector_that_is_made_at_run_time_is_computed(text):
    assert uses(text) == [(None, "click")]


def test_a_use_knows_its_lines_function_and_whether_it_is_a_list():
    text = 'ROWS = (By.TAG_NAME, "tr")\ndef test_rows(driver):\n    assert len(driver.find_elements(*ROWS))'
    use = parse_script(text, "python").uses[-1]
    assert (use.line, use.defined_line, use.function, use.is_list) == (3, 1, "test_rows", True)


def test_statements_have_kinds():
    text = 'import a\nb = page.locator("b")\nif c:\n b.click()\nb.wait_for()\nexpect(b).to_be_visible()\nassert d\ne()'
    kinds = [each.kind for each in parse_script(text, "python").statements]
    assert kinds == ["import", "binding", "control", "action", "wait", "assertion", "assertion", "other"]


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("python", 'page.fill("#a", "b")', "B = 'b'\nit = page.locator('#a')\n(it).fill(  # c\n  B,\n)"),
        ("python", 'driver.find_element(By.ID, "a").click()', 'A = (By.CSS_SELECTOR, "#a")\ndriver.find_element(*A).click()'),
        ("javascript", "if (a) await page.click('#a');", 'if ((a)) {\n  await page.locator("#a").click()\n}'),
        ("javascript", "f(a => a, [1])", "f((a) => a, [1,],);"),
    ],
)  # fmt: skip
def test_statements_that_do_the_same_have_one_shape(language, one, other):
    assert shapes(one, language) == shapes(other, language)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("python", 'page.fill("#a", "b")', 'page.fill("#a", "c")'),
        ("python", 'page.click("#a")', 'popup.click("#a")'),
        ("python", "assert (a or b) and c", "assert a or b and c"),
        ("python", 'f("1")', "f(1)"),
        ("python", 'f(f"{a}")', "f(a)"),
        ("python", 'driver.find_element(By.ID, "a").x', 'driver.find_elements(By.ID, "a").x'),
        ("python", 'Select(driver.find_element(By.ID, "a")).select_by_value("b")', 'Select(driver.find_element(By.ID, "a")).select_by_index("b")'),
        ("python", 'def t(): f(g())\ndef g():\n h()\n return 1', 'def t(): f(1)\ndef g():\n h()\n return 1'),
        ("javascript", "expect(a).toBe(1)", "expect(a).not.toBe(1)"),
        ("java", "if (a) { b(); c(); } else { d(); }", "if (a) { b(); } else { c(); d(); }"),
    ],
)  # fmt: skip
def test_statements_that_differ_have_different_shapes(language, one, other):
    assert shapes(one, language) != shapes(other, language)


def test_a_file_keeps_its_form_and_its_line_numbers(tmp_path):
    text = '\ufeff# é\r\npage.click("#é")\r\ndef (:\r\n'
    (tmp_path / "a.py").write_bytes(text.encode())
    script = read_script(tmp_path / "a.py")
    assert (script.text, script.uses[0].line, script.syntax_error_line) == (text, 2, 3)


def test_a_script_that_is_nested_too_deeply_is_refused():
    with pytest.raises(InputError, match="nested too deeply"):
        parse_script("[" * 3000 + "]" * 3000, "python")


hostile = st.text(st.sampled_from("'\"`\\${}>/\n\r\t\u2028\x7f\U000e0001 au0é😀") | st.characters(codec="utf-8", min_codepoint=1), min_size=1)  # fmt: skip
queries = st.one_of(
    st.builds(
        Role, st.just("button"), hostile, st.booleans(), holding=st.none(), nth=st.none(), stand_in=st.none()
    ),
    hostile.map(Label),
    hostile.map(TestId),
    hostile.map(lambda text: Caption("alt", text)),
    hostile.map(lambda text: Role("row", holding=Text(text), nth=1)),
)


@pytest.mark.parametrize("language", ["python", "typescript", "csharp", "java"])
@settings(max_examples=60, deadline=None)
@given(target=queries, scope=queries)
def test_written_playwright_reads_back(language, target, scope):
    locator = Locator(target, (scope,), frames=(Locator(Css("#f")),))
    code = DIALECTS[f"playwright-{language}"].write(locator)
    assert [as_locator(use.lookup) for use in parse_script(f"x = {code};", language).uses] == [locator]


@pytest.mark.parametrize("dialect", [name for name in DIALECTS if "-" in name])
@settings(max_examples=60, deadline=None)
@given(text=hostile)
def test_written_markup_reads_back(dialect, text):
    code = DIALECTS[dialect].write(Locator(Markup(id=text)))
    (use,) = parse_script(f"x = {code};", dialect.partition("-")[2]).uses
    assert use.lookup.calls == selenium_lookup("id", text).calls
