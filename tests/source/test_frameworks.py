"""Cypress and SeleniumBase: the audit reads them, and the guard and `repair` leave them alone."""

from pathlib import Path

import pytest

from surefoot.audit import findings_in
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.errors import NotExpressible
from surefoot.guard.judging import judge
from surefoot.model.locator import Locator, Role
from surefoot.settings import load_settings
from surefoot.source.failures import failing_lookups, read_failures
from surefoot.source.rewriting import rewrite
from surefoot.source.scripts import parse_script

BASE_CASE = "from seleniumbase import BaseCase\nclass T(BaseCase):\n    def test_it(self):\n        "


def audited(code, language):
    return findings_in(parse_script(code, language, for_scoring=True), load_settings())


def selectors(code):
    uses = parse_script(code, "python", for_scoring=True).uses
    calls = dict.fromkeys(use.lookup and use.lookup.calls[-1] for use in uses)
    return [each and f"{each.method} {each.arguments[0]}".removeprefix("locator ") for each in calls]


@pytest.mark.parametrize("language", ["javascript", "typescript"])
@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("cy.get('#a').type('secret')", {"cy.get('#a')": "markup"}),
        ("cy.get('.row', { timeout: 9 })\n  .eq(i).click()", {"cy.get('.row', { timeout: 9 }).eq(i)": "position"}),
        ("cy.get('#a').find('td').last()", {"cy.get('#a').find('td').last()": "position"}),
        ("cy.contains('button', /save/i).click()", {"cy.contains('button', /save/i)": "wording"}),
        ("cy.contains('Save', { matchCase: false })", {"cy.contains('Save', { matchCase: false })": "wording"}),
        ("cy.get('[title=\" //\"]') // a\n// b\n.eq(1)", {"cy.get('[title=\" //\"]').eq(1)": "position"}),
        ("cy.xpath('/html/body/div/a')", {"cy.xpath('/html/body/div/a')": "absolute"}),
        ("cy.findByRole('button')", {"cy.findByRole('button')": "vague"}),
        ("cy.findByRole('link', { name: 'A' })", {"cy.findByRole('link', { name: 'A' })": "wording"}),
        ("cy.findByLabelText('Name')", {"cy.findByLabelText('Name')": "wording"}),
        ("cy.findAllByTestId('row')", {"cy.findAllByTestId('row')": None}),
        ("cy.get('li:eq(2)')", {"cy.get('li:eq(2)')": "position"}),
        ("cy.get('a:contains(Log in)')", {"cy.get('a:contains(Log in)')": "wording"}),
        ("cy.get('[tabindex=1]:checkbox')", {"cy.get('[tabindex=1]:checkbox')": "markup"}),
        ("cy.get('body').type('a'); Cypress.$('<p>'); Cypress.$('.a').length", {"Cypress.$('.a')": "styling"}),
        ("cy.get('#a').find('> .b')", {"cy.get('#a').find('> .b')": "styling"}),
        ("cy.get('a[')", {"cy.get('a[')": "invalid"}),
        ("cy.get(`#${id}`).click()", {"cy.get(`#${id}`)": "computed"}),
        ("cy.get('#a').as('a'); cy.get('@a').click(); cy.get(`@${b}`)", {"cy.get('#a')": "markup"}),
        ("cy.get('@a').find('.css-1x2y3z4')", {".find('.css-1x2y3z4')": "generated"}),
        ("cy.get('#a').type('secret').get('.b')", {"cy.get('#a')": "markup", ".get('.b')": "styling"}),
        ("cy.visit('/'); login.form().find('.b')", {".find('.b')": "styling"}),
        ("cy.visit('/'); expect(a).to.contains('b'); expect(a).to.eq(1); map.get('a'); f().find(x => x)", {}),
    ],
)  # fmt: skip
def test_reads_cypress(code, expected, language):
    found = audited(f"it('works', () => {{ {code} }})", language)
    assert {each.written: "computed" if each.confidence is None else each.fault for each in found} == expected


def test_a_cypress_page_object_is_scored_once_where_it_is_spelled():
    code = """class Login {
      user = '.user';
      elements = { form: () => cy.get('#form') };
      get save() { return cy.get('#save'); }
      run() {
        cy.get(this.user).type('a'); this.save.click(); this.save.click();
        this.elements.form().within(() => { cy.get(this.user).clear(); });
      }
    }"""
    found = [(each.line, each.written) for each in audited(code, "typescript")]
    assert found == [(2, "'.user'"), (3, "cy.get('#form')"), (4, "cy.get('#save')")]


def test_within_and_lists_need_less_to_be_unique():
    code = """it('a', () => {
      cy.get('li').click()
      cy.get('#a').within(() => { cy.get('li').click() })
      cy.get('li').should('have.length', 2)
    })"""
    alone, _, scoped, listed = (each.confidence for each in audited(code, "javascript"))
    assert min(scoped, listed) > 2 * alone


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('self.type("#a", "#text")', ["css=#a"]),
        ('self.assert_text("#text", "h1"); self.assert_text("Hi"); self.assert_text("Hi", "body")', ["css=h1"]),
        ('self.assert_exact_text("Hi", selector="#a", timeout=1)', ["css=#a"]),
        ('self.click("//a"); self.click("(//a)[2]"); self.click_xpath("//b")', ["xpath=//a", "xpath=(//a)[2]", "xpath=//b"]),
        ('self.click("link=A"); self.click("partial_link=B"); self.click_link("C")', ["link_text A", "partial_link_text B", "link_text C"]),
        ('self.click("name=q")', ['css=[name="q"]']),
        ("self.click('a:contains(\"Go\")')", ['css=a:has-text("Go")']),
        ('self.click("a", by="id"); self.click("b", By.ID); self.find_element(By.ID, "c")', ["css=#a", "css=#b", "css=#c"]),
        ('self.type("a", "text", by=By.ID)', ["css=#a"]),
        ('self.drag_and_drop("#a", "#b"); self.click_chain(["#c", "#d"])', ["css=#a", "css=#b", "css=#c", "css=#d"]),
        ('self.select_option_by_text("#a", "#text"); self.switch_to_frame(0)', ["css=#a"]),
        ('a = self.find_element("#a"); self.highlight(a); a.send_keys("#text")', ["css=#a"]),
        ('self.driver.find_element(By.ID, "a").send_keys("#text")', ["css=#a"]),
        ("self.click(Page.save)", [None]),
        ('self.open("/a"); self.assert_title("a"); self.assert_equal("a", "b"); file.write("a")', []),
    ],
)  # fmt: skip
def test_reads_seleniumbase(code, expected):
    assert selectors(BASE_CASE + code) == expected


@pytest.mark.parametrize(
    "code",
    [
        'def test_it(sb):\n    sb.click("#a")',
        'from seleniumbase import SB\nwith SB(uc=True) as browser:\n    browser.click("#a")',
        'from seleniumbase import SB\nwith SB() as sb:\n    sb.cdp.click("#a")',
        'from seleniumbase import Driver\nd = Driver()\nd.click("#a")',
        'from seleniumbase import BaseCase\ndef log_in(test: BaseCase):\n    test.click("#a")',
        'from base import Base\nclass T(Base):\n    def test_it(self):\n        self.assert_element("#a")',
    ],
)
def test_finds_seleniumbase_however_it_is_started(code):
    assert selectors(code) == ["css=#a"]


def test_a_class_of_ones_own_is_not_taken_for_seleniumbase():
    assert selectors('class A(Base):\n    def run(self):\n        self.type("a", "b")') == []
    assert selectors(BASE_CASE + 'self.write("a", "b")\n    def write(self, a, b): pass') == []


SCRIPTS = {
    "a.cy.js": "it('a', () => { cy.get('#old').click() })",
    "chained.cy.js": "it('a', () => { cy.visit('/'); form().locator('#old').click() })",
    "page_object.cy.js": "it('a', () => { cy.visit('/'); page.click('#old') })",
    "test_a.py": BASE_CASE + 'self.click("#old")',
    "test_locator.py": BASE_CASE + 'self.locator("#old").click()',
    "test_page_object.py": 'def test_it(sb, page):\n    sb.open("/")\n    page.click("#old")',
}
ERROR = "Element not found: #old"


def script_of(name, text):
    return parse_script(text, "python" if name.endswith(".py") else "javascript", Path(name))


@pytest.mark.parametrize("name", SCRIPTS)
def test_repair_writes_no_other_tools_code_into_them(name):
    script = script_of(name, SCRIPTS[name])
    assert failing_lookups(script, read_failures(ERROR)) == ()
    with pytest.raises(NotExpressible):
        rewrite(script, playwright_lookup("#old"), Locator(Role("button", "Save")))


@pytest.mark.parametrize("error", [ERROR, "unreadable"])
@pytest.mark.parametrize("name", SCRIPTS)
def test_the_guard_accepts_no_change_to_their_locators(name, error):
    old = SCRIPTS[name]
    assert judge(script_of(name, old), script_of(name, old), error).accepted
    assert not judge(script_of(name, old), script_of(name, old.replace("#old", "#new")), error).accepted


@pytest.mark.parametrize(
    ("name", "added"),
    [
        ("a.cy.js", "cy.get('#b').click()"),
        ("a.cy.js", "cy.get('#b').click().wait(1)"),
        ("a.cy.js", "page.locator('#b').click().waitFor()"),
        ("a.cy.js", "const b = cy.get('#b')"),
        ("test_a.py", 'self.click("#b")'),
        ("test_a.py", 'self.wait(self.locator("#b").click())'),
    ],
)
def test_the_guard_accepts_no_added_step(name, added):
    old = SCRIPTS[name]
    new = old.replace("cy.get", f"{added}; cy.get").replace(
        "self.click", f"{added}; self.click", name == "test_a.py"
    )
    assert not judge(script_of(name, old), script_of(name, new), ERROR).accepted


@pytest.mark.parametrize(
    "code",
    [
        'class A(Base):\n    def run(self):\n        self.page.click("#a")\n        self.update_text("a", "b")',
        'def test_it(page):\n    sb = page.locator("#a")\n    sb.click()',
    ],
)
def test_playwright_with_alike_names_stays_playwright(code):
    assert [each.tool for each in audited(code, "python")] == ["playwright"]


def test_a_script_that_also_imports_playwright_keeps_its_locators():
    code = 'from seleniumbase import SB\nfrom playwright.sync_api import Page\npage.click("#a")'
    assert [each.tool for each in audited(code, "python")] == ["playwright"]
