"""What a locator claims, tested on the element `#it` that a heal would take."""

import pytest

from surefoot.browsers.locating import matches_in
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.claims.from_locator import claims_of
from surefoot.model.fingerprint import Description
from surefoot.model.locator import Css, Label, Locator, Role, TestId, Text, XPath
from surefoot.resolving.claim_checks import changed_outcome, first_unmet

ROWS = "<table><tr><td>Paid</td><td><a {}>View</a></td></tr><tr class=selected><td>Due</td><td><a {}>View</a></td></tr></table>"
FIRST_ROW, SECOND_ROW = ROWS.format("id=it", ""), ROWS.format("", "id=it")
CARDS = "<div><div class=tile><h3>Slate</h3><button {}>Add</button></div><div class=tile><h3>Tempo</h3><button {}>Add</button></div></div>"
CARD = Locator(Role("button"), (Css(".card", holding=Text("slate", exact=False)),))


def locator(written):
    if isinstance(written, str):
        written = XPath(written) if written.startswith(("/", "(")) else Css(written)
    return written if isinstance(written, Locator) else Locator(written)


def unmet(page, written, html, is_acted_on=False, **options):
    page.show(f'<meta charset="utf-8">{html}')
    frame = SeleniumFrame(page.driver)
    (ref,) = matches_in(frame, Locator(Css("#it")))
    return first_unmet(frame, ref, claims_of(locator(written)), is_acted_on=is_acted_on, **options)


@pytest.mark.parametrize(
    "written",
    [
        "#send", ".btn.btn-success", "div.notice", "form > div:nth-child(2) a:first-child", "input[name=email]",
        "#delete-selected", "#open-menu", "#status", ".status-bar", "[data-cy=save]", "li:has(.icon-trash)",
        ".rounded.table-striped", "//div[@id='main']/ul/li[2]/a", "(//button[contains(@class, 'primary')])[last()]",
        "//*[self::a or self::button][position() < 3]", "//div[.//img]/..", "#show-password", TestId("cart"), Role("button"),
    ],
    ids=str,
)  # fmt: skip
def test_an_address_claims_nothing(written):
    assert claims_of(locator(written)) == ()


@pytest.mark.parametrize(
    ("written", "holds", "fails"),
    [
        (".alert-success", "<p id=it class=toast--success>", "<p id=it class='alert alert-danger'>"),
        ("#tabs .active", "<p id=it class=Tab_active__x1Y2z>", "<p id=it class='inactive not-active'>"),
        ("input.is-invalid", "<input id=it class=ng-invalid>", "<input id=it class='is-valid invalid:ring'>"),
        (".status-paid", "<p id=it data-status=paid>", "<p id=it class=status-unpaid>Paid"),
        (".status-transit", "<p id=it class=state-transit>", "<p id=it class=status-lost>"),
        (TestId("toast-success"), "<p id=it data-qa=success>", "<p id=it data-testid=toast-error>"),
        ("//li[@class='tab']", "<li id=it class=item>", "<li id=it class='tab disabled'>"),
        (".theme-dark", "<p id=it class=mode-dark>", "<p id=it class=theme-light>"),
        ("i.fa-check", "<i id=it class=icon-check>", "<i id=it class=fa-xmark>"),
        ("#old:checked", "<input id=it type=checkbox checked>", "<input id=it type=checkbox>"),
        ("#old:not(:disabled)", "<input id=it>", "<input id=it disabled>"),
        ("#old:enabled", "<input id=it>", "<input id=it disabled>"),
        ("li:not(.d-none)", "<li id=it>", "<li id=it class=d-none>"),
        ("#old[aria-expanded]", "<p id=it aria-expanded=true>", "<p id=it>"),
        ("#old[data-state=open]", "<p id=it data-state=open>", "<p id=it data-state=closed>"),
        ("[data-order-id='7']", "<p id=it data-order-id=7>", "<p id=it data-order-id=8>"),
        ("#old[type=password]", "<input id=it type=password>", "<input id=it>"),
        ("#old[value='5']", "<input id=it value=5>", "<input id=it value=50>"),
        ("div[role=alert]", "<p id=it role=alert>", "<p id=it role=status>"),
        (".a.error, .b.warning", "<p id=it class=warn>", "<p id=it class=success>"),
        (".toast:has-text('saved')", "<p id=it>All Saved", "<p id=it>Failed"),
        ("p:text-matches('^\\\\d+ rows$')", "<p id=it>3 rows", "<p id=it>No rows"),
        ("form:has(.error)", "<form id=it><b class=error></b></form>", "<form id=it></form><b class=error>"),
        ("tr.selected a.old", SECOND_ROW, FIRST_ROW),
        ("#old:checked + label", "<p><input type=radio checked><label id=it>A</label></p>", "<p><input type=radio><label id=it>A</label></p><p><input type=radio checked>B</p>"),
        ("//p[text()='Saved']", "<div id=it><b>Saved</b></div>", "<p id=it>Not saved"),
        ("//p[contains(translate(., 'SAVED', 'saved'), 'saved')]", "<div id=it>SAVED</div>", "<p id=it>Lost"),
        ("//p[text()[contains(., 'Saved')]]", "<div id=it>Saved</div>", "<p id=it>Lost"),
        ("//p[not(@hidden) and @id='old']", "<p id=it>", "<p id=it hidden>"),
        ("//p[.!='0']", "<p id=it>1", "<p id=it>0"),
        ("//ul[count(li)=2]", "<ol id=it><li><li></ol>", "<ul id=it><li></ul>"),
        ("//p[contains(concat(' ', @class, ' '), ' done ')]", "<p id=it class=is-done>", "<p id=it>"),
        ("//tr[td='Paid']//a[@class='old']", FIRST_ROW, SECOND_ROW),
        ("//td[.='Paid']/following-sibling::td/button", FIRST_ROW, SECOND_ROW),
        ("//td[.='Paid']/ancestor::tr//button", FIRST_ROW, SECOND_ROW),
        ("//span[.='Go']/parent::button", "<a id=it>Go</a>", "<a id=it>Stop</a><span>Go</span>"),
        ("//input[@id=//label[.='City']/@for]", "<label>City <input id=it></label>", "<label>Town <input id=it></label>"),
        (CARD, CARDS.format("id=it", ""), CARDS.format("", "id=it")),
        (Role("button", "Sign in"), "<a id=it href=/>Sign in</a>", "<button id=it>Log in</button>"),
    ],
    ids=lambda each: str(each)[:40],
)  # fmt: skip
def test_a_claim_holds_under_another_address_but_not_in_another_state(page, written, holds, fails):
    assert unmet(page, written, holds) is None
    assert "does not hold" in unmet(page, written, fails)


@pytest.mark.parametrize(
    ("written", "html", "is_met"),
    [
        (Role("button", "Sign in"), "<button id=it>Log in</button>", True),
        ("input[type=submit][value='Sign in']", "<button id=it>Log in</button>", True),
        ("[placeholder=Email]", "<label>E-mail <input id=it></label>", True),
        ("a[href='/cart']", "<a id=it href=/basket>Cart</a>", True),
        ("a[href='/orders/7']", "<a id=it href=/orders/8>Order</a>", False),
        (Role("button", "Pay $1.50"), "<button id=it>Pay $150</button>", False),
        (Role("button", "Pay $1.50"), "<button id=it>Pay €1.50</button>", False),
        (Role("button", "+"), "<button id=it>−</button>", False),
        (Label("Billing city"), "<label>Shipping city <input id=it></label>", False),
        ("//tr[td='Remove']//a", "<table><tr><td>Delete</td><td><a id=it>Go</a></table>", False),
    ],
    ids=str,
)
def test_a_control_that_is_acted_on_may_have_a_synonym_but_no_other_number(page, written, html, is_met):
    assert (unmet(page, written, html, is_acted_on=True) is None) == is_met


def test_a_name_that_was_always_there_does_not_stand_in_for_a_lost_state(page):
    learnt = Description("p", classes=("active", "active-marker"))
    assert unmet(page, ".active", "<p id=it class=active-marker>", learnt=learnt)


@pytest.mark.parametrize(
    "written", ["p:contains('x')", "//p[", "p:not(:near(:bogus))", "p:text-matches('(?<x>a)')"]
)
def test_what_cannot_be_read_or_tested_is_unmet(page, written):
    assert "cannot be" in unmet(page, written, "<p id=it>x")


@pytest.mark.parametrize(
    ("now", "has_changed"),
    [
        (Description("p", text="Total: 7", attributes={"id": "sum"}), False),
        (Description("p", text="Total: 5", attributes={"id": "load-error"}), True),
        (Description("p", text="Total: 5", classes=("alert-danger",)), True),
        (Description("p", text="Total couldn't load"), True),
    ],
)
def test_an_element_that_now_tells_of_trouble_is_not_what_a_mere_address_meant(now, has_changed):
    learnt = Description("p", text="Total: 5", attributes={"id": "total"})
    assert bool(changed_outcome(learnt, now)) == has_changed
