import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.model.settings import Settings
from surefoot.scoring.selectors import MAX_LENGTH, analyse_selector


def analyse(selector):
    return analyse_selector(selector, Settings())


PLAIN_CSS = [
    "a:not(.b, [c]) > d:has(> e) ~ f",
    "li:nth-child(2n + 1 of .item)",
    "p:lang(de):is(.a):where(.b)",
    "*|a",
    "#отправить",
    r"#\31 23",
    "[a='b' i]",
]
PLAYWRIGHT_CSS = [
    'button:has-text("Save"):visible',
    ':text-matches("a+", "i")',
    ':nth-match(:text("Buy"), 3)',
    "input:right-of(.label)",
    "input:near(.label, 120)",
    "css=a",
]
XPATH = [
    "//a | //b",
    "(//a)[last()]",
    "(//a | //b)/span",
    'id("x")/a',
    "./a/..",
    "//label[text()='x']/following-sibling::input",
    "//*[@id=//label[.='x']/@for]",
    "//*[name()='svg']",
    "//a[b/@c='d' or count(e) > 1]",
]
BAD_CSS = [
    *("###", "a >", "a,", "|", "#1a", "a[", "[a=1]", "a:hovered", "a:contains('x')", "a:has(###)", "a >> b"),
    *("li:nth-child()", "li:nth-child(x)", "li:nth-child(2n+)", "p:lang()", "a:has-text(x)", ":nth-match(a)"),
]
BAD_XPATH = ["//a[", "//", "//a[ends-with(@b, 'c')]", "//a[$b]", "//a/(b)", "//svg:rect", "//a[@b=]"]


@pytest.mark.parametrize("selector", [*PLAIN_CSS, *PLAYWRIGHT_CSS, *XPATH, "xpath=a/b"])
def test_valid_selectors_are_accepted(selector):
    assert analyse(selector).error is None


@pytest.mark.parametrize("selector", ["", "  ", "xpath=", *BAD_CSS, *BAD_XPATH])
def test_an_invalid_selector_says_why(selector):
    analysis = analyse(selector)
    assert not analysis.valid
    assert analysis.error.startswith("Not valid ")
    assert analysis.issues == (analysis.error,)


def test_the_browser_agrees_on_what_is_valid(driver):
    script = """return arguments[0].map(([syntax, selector]) => {
        try { syntax === "css" ? document.querySelector(selector) : document.evaluate(selector, document); }
        catch { return false; }
        return true;
    })"""
    # Chrome reads a variable as empty text, where we refuse it.
    selectors = [each for each in PLAIN_CSS + XPATH + BAD_CSS + BAD_XPATH if each != "//a[$b]"]
    verdicts = driver.execute_script(script, [(analyse(each).syntax, each) for each in selectors])
    assert dict(zip(selectors, verdicts, strict=True)) == {each: analyse(each).valid for each in selectors}


@pytest.mark.parametrize(
    "selector", ["a::before", "a::nothing", "//a/@href", "//a/text()", "xpath=count(//a)"]
)
def test_a_selector_must_give_elements(selector):
    assert "element" in analyse(selector).error


@pytest.mark.parametrize(
    ("selector", "reason"),
    [
        ("a" * (MAX_LENGTH + 1), "longer than 10,000"),
        (":not(" * 1500 + "a" + ")" * 1500, "nested too deeply"),
        ("(" * 4000 + "//a" + ")" * 4000, "nested too deeply"),
        (f"li:nth-child({'9' * 5000})", "number"),
    ],
    ids=["long", "deep CSS", "deep XPath", "huge number"],
)
def test_an_enormous_selector_is_cleanly_invalid(selector, reason):
    assert reason in analyse(selector).error


PIECES = [
    *"/.#[]()@=,|*:>+-$\\ '\"{}1a\0\ud800",
    *("//", "::", ":not(", ":has(", ":nth-child(", ":near(", " of ", "id(", "text()", "concat(", "contains("),
    *("last()", " and ", " div ", "child::", "not(", "@id", '"x"', "[1]", "..", "node()", "name()"),
]


@given(st.sampled_from(["", "a", "//", "//a[", "xpath="]), st.lists(st.sampled_from(PIECES), max_size=8))
def test_any_text_gets_a_verdict_and_printable_reasons(start, pieces):
    analysis = analyse(start + "".join(pieces))
    assert analysis.valid == (analysis.error is None)
    assert all(issue.isprintable() for issue in analysis.issues)


@pytest.mark.parametrize(
    ("locator_type", "selectors"),
    [
        ("id", ["#a", "input#a", '[id="a"]']),
        ("aria", ['[role="tab"]', 'a[aria-label="Home"]']),
        ("name", ['input[name="q"]', '[name="size"][value="s"]']),
        ("css", ["#a b", "[data-testid=a]", "a.b[c]", "li:first-child", "a, b", '[id^="a"]', "a:hover"]),
        ("class", [".a", "b.a.c"]),
        ("xpath", ["//a", '//*[@id="a"]']),
        ("tag", ["button"]),
    ],
)
def test_the_locator_type_follows_from_the_parts(locator_type, selectors):
    assert {analyse(selector).locator_type for selector in selectors} == {locator_type}


@pytest.mark.parametrize(
    "selector",
    [
        r'FORM#log\.in .field[name="q"]:has-text("Go")',
        '//form[@id="log.in"]//*[contains(concat(" ", @class, " "), " field ")][@name="q" and .="Go"]',
    ],
)
def test_both_syntaxes_give_the_same_parts(selector):
    found = analyse(selector)
    assert (found.tags, found.ids, found.classes) == (("form",), ("log.in",), ("field",))
    assert (found.attributes, found.texts, found.target_id) == ((("name", "q"),), ("Go",), "")


def test_xpath_text_with_both_quotes_is_put_back_together():
    assert analyse("""//a[normalize-space()=concat("it's ", '"x"')]""").texts == ('it\'s "x"',)


@pytest.mark.parametrize(
    ("selector", "value"),
    [
        (r"#\:r1\:", ":r1:"),
        (r"#\65mber12", "ember12"),
        ("nav a:not(.css-1a2b3c4d)", "css-1a2b3c4d"),
        ('[data-testid="row-17"]', "row-17"),
        ('[aria-labelledby="title :r2:"]', ":r2:"),
        ("[data-v-7ba5bd90]", "data-v-7ba5bd90"),
        ("//label[@for='mat-input-3']", "mat-input-3"),
        ('[href="/f/5f4dcc3b5aa765d6/x"]', "/f/5f4dcc3b5aa765d6/x"),
        ("#order-2", "order-2"),
    ],
)
def test_each_name_is_judged_with_its_escapes_undone(selector, value):
    assert [found for found, _ in analyse(selector).generated] == [value]


@pytest.mark.parametrize(
    "selector",
    [
        *(
            "#username",
            "#register",
            "#product-list",
            "#user_email",
            "#feedback",
            '[data-testid="primary-cta"]',
        ),
        *('[aria-label="Open ember123"]', '[value="12345"]', '[href="/products/4211"]', ".order-2.col-md-6"),
        *('[aria-level="2"]', "//td[.='INV-2041']"),
    ],
)
def test_words_prose_and_plain_links_are_not_generated(selector):
    assert analyse(selector).generated == ()


def test_positions_are_found_in_both_syntaxes():
    css = ["li:first-child", "li:only-of-type", "li:nth-last-child(2)", "a:not(:last-child)"]
    xpath = ["//li[2]", "(//li)[1]", "//li[last()-1]", "//li[position()<3]", "//ul[li[(2)]]"]
    assert all(analyse(selector).positional for selector in css + xpath)
    assert not any(
        analyse(each).positional for each in ('[title=":nth-child(2)"]', "//a[@b=2]", "//a[.='[2]']")
    )


def test_only_a_full_path_from_the_root_is_absolute():
    assert all(analyse(each).absolute for each in ("/html/body/div", "html > body > p", ":root > body"))
    assert not any(analyse(each).absolute for each in ("//div/p", "/html//p", "body p", "body", "./p"))


@pytest.mark.parametrize(
    ("selector", "complexity"),
    [
        ("a", 1),
        ("div > a", 2),
        ('[title="a. b: c > d"]', 2),
        (".a.b.c", 3),
        ("//div/a[@b]", 3),
        ("a " * 40, 10),
    ],
)
def test_complexity_counts_parsed_parts(selector, complexity):
    assert analyse(selector).complexity == complexity


@pytest.mark.parametrize(
    ("selector", "estimate"),
    [("#a", 0.95), ("[data-cy=a]", 0.95), ("a b c", 0.8), ("#a b", 0.7), ("main", 0.7), ("div", 0.2)],
)
def test_uniqueness_is_estimated_without_a_page(selector, estimate):
    assert analyse(selector).estimated_uniqueness == estimate


def test_css_needs_neither_the_xpath_parser_nor_pydantic(tmp_path):
    code = """import sys
from surefoot.scoring.selectors import analyse_selector
from surefoot.settings import load_settings
analyse_selector("a", load_settings())
print({"elementpath", "pydantic"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip() == "set()"
