import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot import InputError, NotExpressible
from surefoot.dialects import DIALECTS, dialect_named, literals
from surefoot.dialects.wording import in_words
from surefoot.model.locator import (
    Caption,
    Css,
    Evidence,
    Label,
    LabelTarget,
    Locator,
    Markup,
    Path,
    Point,
    Role,
    ScreenText,
    TagText,
    TestId,
    Text,
    XPath,
)

DELETE_IN_ROW = Locator(
    Role("button", "Delete", stand_in=TagText("button", "Delete")),
    scope=(Role("row", holding=Text("INV-2041"), stand_in=Markup("tr", holding=TagText("td", "INV-2041"))),),
)
IN_FRAME_AND_ROOT = Locator(
    Markup(id="card"), hosts=(Markup("pay-form"),), frames=(Locator(Caption("title", "Payment")),)
)


def code(locator, dialect):
    return DIALECTS[dialect].write(locator if isinstance(locator, Locator) else Locator(locator))


@pytest.mark.parametrize(
    ("dialect", "expected"),
    {
        "playwright-python": 'page.get_by_role("row").filter(has=page.get_by_text("INV-2041", exact=True))'
        '.get_by_role("button", name="Delete", exact=True)',
        "playwright-typescript": "page.getByRole('row').filter({ has: page.getByText('INV-2041', { exact: true }) })"
        ".getByRole('button', { name: 'Delete', exact: true })",
        "playwright-csharp": "Page.GetByRole(AriaRole.Row)"
        '.Filter(new() { Has = Page.GetByText("INV-2041", new() { Exact = true }) })'
        '.GetByRole(AriaRole.Button, new() { Name = "Delete", Exact = true })',
        "playwright-java": "page.getByRole(AriaRole.ROW).filter(new Locator.FilterOptions()"
        '.setHas(page.getByText("INV-2041", new Page.GetByTextOptions().setExact(true))))'
        '.getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName("Delete").setExact(true))',
        "selenium-python": "driver.find_element(By.XPATH, "
        """'//tr[.//td[normalize-space()="INV-2041"]]//button[normalize-space()="Delete"]')""",
        "selenium-java": "driver.findElement(By.xpath("
        r""""//tr[.//td[normalize-space()=\"INV-2041\"]]//button[normalize-space()=\"Delete\"]"))""",
        "xpath": '//tr[.//td[normalize-space()="INV-2041"]]//button[normalize-space()="Delete"]',
    }.items(),
)
def test_writes_a_button_in_a_row(dialect, expected):
    assert code(DELETE_IN_ROW, dialect) == expected


@pytest.mark.parametrize(
    ("dialect", "expected"),
    {
        "playwright-python": 'page.get_by_title("Payment", exact=True).content_frame.locator("pay-form").locator("#card")',
        "playwright-csharp": 'Page.GetByTitle("Payment", new() { Exact = true }).ContentFrame'
        '.Locator("pay-form").Locator("#card")',
        "selenium-python": """driver.switch_to.frame(driver.find_element(By.CSS_SELECTOR, '[title="Payment"]'))\n"""
        'driver.find_element(By.CSS_SELECTOR, "pay-form").shadow_root.find_element(By.CSS_SELECTOR, "#card")',
        "selenium-java": 'driver.switchTo().frame(driver.findElement(By.cssSelector("[title=\\"Payment\\"]")));\n'
        'driver.findElement(By.cssSelector("pay-form")).getShadowRoot().findElement(By.cssSelector("#card"))',
    }.items(),
)
def test_enters_frames_and_shadow_roots(dialect, expected):
    assert code(IN_FRAME_AND_ROOT, dialect) == expected


@pytest.mark.parametrize(
    ("query", "dialect", "expected"),
    [
        (Markup(id="email"), "selenium-python", 'driver.find_element(By.ID, "email")'),
        (Markup(id="a.b"), "css", '[id="a.b"]'),
        (Markup(classes=("w-1/2", "btn")), "css", '[class~="w-1/2"].btn'),
        (Markup("button", holding=Markup(classes=("fa-pen",))), "css", "button:has(.fa-pen)"),
        (TestId("pay"), "playwright-python", 'page.get_by_test_id("pay")'),
        (TestId("pay", "data-cy"), "playwright-python", """page.locator('[data-cy="pay"]')"""),
        (Role("button", "Cart", exact=False), "playwright-python", 'page.get_by_role("button", name="Cart")'),
        (Path((("html", 0), ("div", 2), ("*", 3))), "css", "html > div:nth-of-type(2) > :nth-child(3)"),
        (Path((("html", 0), ("div", 2), ("*", 3))), "xpath", "/html/div[2]/*[3]"),
        (Markup("li", nth=1), "xpath", "(//li)[2]"),
        (LabelTarget("input", "Email"), "xpath", '//input[@id=//label[normalize-space()="Email"]/@for]'),
        (
            TagText("a", """it's "x\""""),
            "xpath",
            """//a[normalize-space()=concat("it's ", '"', "x", '"', "")]""",
        ),
    ],
)
def test_writes_each_kind_of_query(query, dialect, expected):
    assert code(query, dialect) == expected


@pytest.mark.parametrize(
    ("locator", "dialect", "reason"),
    [
        (DELETE_IN_ROW, "css", "CSS cannot match by text"),
        (Label("Email"), "selenium-python", "XPath cannot match by label"),
        (Locator(Label("Email"), hosts=(Markup("x-a"),)), "selenium-java", "Inside a shadow root"),
        (IN_FRAME_AND_ROOT, "xpath", "cannot enter a frame"),
        (Locator(Markup("b"), hosts=(Markup("x-a"),)), "css", "cannot enter a shadow root"),
        (
            Locator(Markup("b"), hosts=(Markup("x-a"),), closed_root=True),
            "playwright-java",
            "closed shadow root",
        ),
        (Locator(Markup("b"), hosts=(Markup("x-a"),), closed_root=True), "css", "Use a Selenium dialect"),
        (XPath("//b[1]"), "css", "cannot run an XPath"),
        (Css("b"), "xpath", "cannot run a CSS"),
        (Markup("li", nth=1), "css", "one of several"),
        (Evidence(), "playwright-python", "surefoot.resolve"),
        (ScreenText("Pay"), "selenium-python", "screenshot"),
        (Point(1, 2), "css", "position"),
    ],
)
def test_says_why_a_dialect_cannot_write_a_locator(locator, dialect, reason):
    with pytest.raises(NotExpressible, match=reason):
        code(locator, dialect)


@pytest.mark.parametrize(
    "dialect", ["playwright-python", "playwright-typescript", "playwright-csharp", "playwright-java"]
)
@pytest.mark.parametrize("role", ["mark", "button); run("])
def test_a_role_that_playwright_lacks_does_not_become_code(dialect, role):
    with pytest.raises(NotExpressible, match="no such role"):
        dialect_named(dialect).write(Locator(Role(role)))


def test_an_unknown_dialect_lists_the_known_ones():
    with pytest.raises(InputError, match=r"'cypress'.*playwright-python"):
        dialect_named("cypress")


def test_puts_a_locator_in_words():
    assert in_words(DELETE_IN_ROW) == 'button "Delete" in row with text "INV-2041"'
    assert in_words(IN_FRAME_AND_ROOT) == '#card in the shadow root of pay-form in the frame title "Payment"'


@given(st.text())
def test_any_text_survives_a_python_literal_on_one_printable_line(text):
    literal = literals.python(text)
    assert ast.literal_eval(literal) == text
    assert literal.isprintable()


@given(st.text(), st.sampled_from([literals.typescript, literals.double_quoted]))
def test_any_text_survives_a_javascript_literal(page, text, write):
    assert page.driver.execute_script(f"return [...{write(text)}].map(c => c.codePointAt(0))") == [
        *map(ord, text)
    ]
