"""A check may find its element anew, but never passes on one that means something else."""

import pytest

from surefoot.flows import steps as s
from surefoot.flows.exporting import export_flow
from surefoot.flows.file import load_flow
from surefoot.model.locator import Css, Locator, Text
from tests.flows.replaying.player import css


def banner(classes="alert alert-success", text="Your payment was accepted.", more=""):
    return f"<h1>Checkout</h1><div class='{classes}' role=alert {more}>{text}</div>"


def orders(*numbers):
    rows = "".join(f"<tr><td>{each}</td><td>Open</td><td><button>Void</button></td></tr>" for each in numbers)
    return f"<table>{rows}</table>"


@pytest.mark.parametrize(
    ("first", "now", "status"),
    [
        (Css(".alert-success"), banner("alert alert-danger"), "failed"),
        (Css(".alert-success"), banner("toast toast--success"), "healed"),
        (Css("#result"), banner(), "healed"),
        (Text("Your payment was accepted."), banner(text="Your payment was declined."), "failed"),
        (Css("[role=alert][aria-invalid=false]"), banner(more="aria-invalid=true"), "failed"),
    ],
)
def test_a_later_alternative_stands_in_only_if_the_first_ones_claim_holds(player, first, now, status):
    target = s.Target(locators=[Locator(first), Locator(Css("h1 + div"))])
    assert player.play(now, s.ExpectVisible(target=target)).status == status


@pytest.mark.parametrize(
    ("selector", "then", "now"),
    [
        (".alert-success", banner(), banner("alert alert-danger", "Your payment was declined.")),
        (".alert-success", banner(), banner("alert")),
        ("input:checked", "<label><input type=checkbox checked>Gift</label>", "<label><input type=checkbox>Gift</label>"),
        ("[type=password]", "<label>PIN <input id=pin type=password></label>", "<label>PIN <input id=pin></label>"),
    ],
    ids=["the opposite", "no outcome", "state", "type"],
)  # fmt: skip
def test_update_keeps_what_an_imported_check_claims(player, selector, then, now):
    assert player.play(then, s.ExpectVisible(target=css(selector)), update=True).updated == (2,)
    assert player.again().status == "passed"
    assert selector in export_flow(load_flow(player.path), "playwright-python")
    pinned = player.path.read_bytes()
    player.site.put(now)
    assert (player.again(update=True).status, player.path.read_bytes()) == ("failed", pinned)


def test_the_claim_outlasts_a_second_update(player):
    claim = css(".alert-success")
    player.play(banner(more="data-testid=result"), s.ExpectVisible(target=claim), update=True)
    player.site.put(banner("toast toast--success"))
    assert player.again(update=True).updated == (2,)
    assert load_flow(player.path).steps[1].target.locators == claim.locators


@pytest.mark.parametrize(
    ("then", "now"),
    [
        ("<p id=it>Total: $42.00</p>", "<p id=it>Total: $0.00</p>"),
        ("<p id=it>Total: $42.00</p>", "<p id=it>Total: €42.00</p>"),
        ("<p id=it>3 rows imported</p>", "<p id=it>0 rows imported</p>"),
        ("<p id=it>Moved from Savings to Checking</p>", "<p id=it>Moved from Checking to Savings</p>"),
        ("<button id=it>Pay $1.50</button>", "<button id=it>Pay $150</button>"),
        (banner(more="id=it"), banner("alert alert-danger", more="id=it")),
        (banner("alert alert-danger", more="id=it"), banner(more="id=it")),
        ("<div class=alert-success><p id=it>Done</p></div>", "<div class=alert-danger><p id=it>Done</p></div>"),
        ("<b id=it class=is-paid>INV-1</b>", "<b id=it class=is-unpaid>INV-1</b>"),
    ],
)  # fmt: skip
def test_a_recorded_check_fails_on_other_words_numbers_or_the_opposite_state(player, then, now):
    check = s.ExpectVisible(target=player.record(then, "#it"))
    assert player.play(now, check, timeout=0.2).status == "failed"


def test_the_expected_text_does_not_pass_in_a_banner_of_the_opposite_state(player):
    check = s.ExpectText(target=player.record(banner(text="Done"), "div"), text="Done")
    assert player.play(banner("alert alert-danger", "Done"), check).status == "failed"


def test_a_recorded_check_survives_a_redesign(player):
    message = player.record(banner(more="data-testid=result"), "div")
    steps = s.ExpectVisible(target=message), s.ExpectText(target=message, text="Your payment was accepted.")
    assert player.play(banner("toast toast--success"), *steps).status == "healed"


def test_an_expected_text_may_differ_from_the_recorded_one(player):
    total = player.record("<p>Total: $42.00</p>", "p")
    check = s.ExpectText(target=total, text="Total: $7.00")
    assert player.play("<p>Total: $7.00</p>", check).status != "failed"


@pytest.mark.parametrize(
    ("then", "now"),
    [
        ("<p id=it>Could not save the draft</p>", "<p id=it>Could not save the invoice</p>"),
        ("<p id=it>Your card was declined</p>", "<p id=it>Your card has expired</p>"),
        ("<button id=it>Delete selected</button>", "<button id=it>Delete all</button>"),
        ("<button id=it>Enable alerts</button>", "<button id=it>Disable alerts</button>"),
    ],
)
def test_what_only_changed_a_word_is_not_absent(player, then, now):
    absent = s.ExpectAbsent(target=player.record(f"<h1>Billing</h1>{then}", "#it"))
    assert player.play(f"<h1>Billing</h1>{now}", absent, timeout=0.3).status == "failed"


def test_what_is_only_suggested_is_not_absent(player):
    save = player.record("<button data-testid=save-draft>Save</button>", "button")
    assert (
        player.play("<button>Save</button>", s.ExpectAbsent(target=save), suggest_only=True).status
        == "failed"
    )


@pytest.mark.parametrize("selector", ["button", "td", "tr"])
def test_a_row_is_absent_when_its_twin_has_moved_up(player, selector):
    gone = player.record(orders("INV-1", "INV-2", "INV-3"), selector)
    player.passes(orders("INV-2", "INV-3"), s.ExpectAbsent(target=gone))


@pytest.mark.parametrize(
    ("now", "expected", "status"),
    [
        ("?run=1#/error", "/?run=2#/done", "failed"),
        ("?run=1#/error", "/", "failed"),
        ("?run=1#/done", "/?run=2#/done", "passed"),
        ("#/done?id=1", "/?run=2#/done?id=2", "passed"),
    ],
)
def test_an_address_keeps_its_route_when_the_query_is_ignored(player, now, expected, status):
    page = f"<script>history.pushState(0, '', '{now}')</script>"
    assert player.play(page, s.ExpectUrl(url=expected, ignore_query=True), timeout=0).status == status
