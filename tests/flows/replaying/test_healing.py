import pytest

from surefoot import history
from surefoot.flows import steps as s
from surefoot.flows.file import load_flow
from tests.flows.replaying.player import css, write_flow

LOG = "<script>log = []; onclick = (event) => log.push(event.target.textContent)</script>"
OLD = LOG + "<h1>Draft</h1><button data-testid=save-draft>Save</button> <button>Delete</button>"
NEW = LOG + "<h1>Draft</h1><div><button>Delete</button> <button class=primary>Save</button></div>"


def invoices(*numbers):
    rows = "".join(f"<tr><td>{each}</td><td><button>Void</button></td></tr>" for each in numbers)
    return f"<table>{rows}</table>"


def test_a_broken_locator_heals_without_waiting_for_the_timeout(player):
    save = player.record(OLD, "button")
    result = player.play(NEW, s.Click(target=save), timeout=3600)
    assert (result.status, player.read("log")) == ("healed", ["Save"])
    (finding,) = result.steps[1].findings
    assert finding.found == 'button "Save" under "Draft"'
    best, *others = history.tallies(player.site.origin, [each.locator for each in save.chain.locators])
    assert best == (0, 1)
    assert (1, 0) in others


def test_a_page_that_is_busy_gets_more_patience(player):
    save = player.record(OLD, "button")
    late = "<script>setTimeout(() => {document.querySelector('.primary').dataset.testid = 'save-draft'}, 700)</script><p aria-busy=true>Wait</p>"
    player.passes(NEW + late, s.Click(target=save))


def test_a_refusal_clicks_nothing(player):
    save = player.record(OLD, "button")
    result = player.play(OLD.replace("Save", "Discard"), s.Click(target=save))
    assert (result.status, player.read("log")) == ("failed", [])
    assert result.message.startswith('Step 2 (click "Save"): No element is safely the same')


def test_clicks_text_that_moved_onto_a_canvas(player):
    save = player.record("<button>Publish</button>", "button")
    result = player.play(
        "<canvas id=c width=400 height=200 onclick='spot = [event.offsetX, event.offsetY]'></canvas><script>pen = c.getContext('2d'); pen.font = '20px sans-serif'; pen.fillText('Publish', 280, 160)</script>",
        s.Click(target=save),
    )
    x, y = player.read("spot")
    assert (result.status, 280 < x < 360, 140 < y < 165) == ("healed", True, True)


def test_update_rewrites_only_the_healed_step_which_then_passes(player):
    save, heading = player.record(OLD, "button", "h1")
    write_flow(player.path, player.site, s.Click(target=save), s.ExpectVisible(target=heading))
    player.path.write_text(
        before := player.path.read_text().replace('"expect_visible",', '"expect_visible"  ,')
    )
    player.site.put(NEW)
    assert player.again(update=True).updated == (2,)
    assert player.path.read_text().endswith(before[before.index('"expect_visible"') :])
    assert player.again().status == "passed"


def test_update_writes_nothing_if_a_later_step_fails(player):
    save = player.record(OLD, "button")
    result = player.play(NEW, s.Click(target=save), s.ExpectUrl(url="/saved"), update=True)
    assert [each.status for each in result.steps] == ["passed", "healed", "failed"]
    assert load_flow(player.path).steps[1].target == save


def test_update_pins_imported_locators_as_the_element_was_before_the_click(player):
    page = "<button id=go onclick='textContent = `Done`'>Go</button>"
    assert player.play(page, s.Click(target=css("#go")), update=True).updated == (2,)
    assert load_flow(player.path).steps[1].target.chain.description == 'button "Go"'


@pytest.mark.parametrize(
    "now",
    [
        "<h1>Order</h1><p id=order-total>Total: $12</p>",
        "<h1>Order</h1><div><b class=sum>Total: $12</b></div>",
        "<h1>Order</h1><p>Total: $10</p><footer><span id=order-total>Payment error</span></footer>",
    ],
)
def test_expected_text_is_never_healed(player, now):
    total = player.record("<h1>Order</h1><p id=order-total>Total: $10</p>", "p")
    assert player.play(now, s.ExpectText(target=total, text="Total: $10")).status == "failed"


@pytest.mark.parametrize(
    ("now", "status"),
    [
        (LOG + "<h1>Draft</h1><button>Delete</button>", "passed"),
        (OLD.replace("data-testid", "hidden data-testid"), "passed"),
        (OLD, "failed"),
        (NEW, "failed"),
        ("<h1>Draft</h1><p><button>Save</button></p><p><button>Save</button></p>", "failed"),
        ("<h1>Draft</h1><p aria-busy=true>Wait</p>", "failed"),
        (
            "<h1>Draft</h1><script>setTimeout(() => document.body.innerHTML += '<button>Save</button>', 200)</script>",
            "failed",
        ),
    ],
    ids=["gone", "hidden", "there", "its locator broke", "doubled", "loading", "drawn late"],
)
def test_absence_is_about_the_recorded_element(player, now, status):
    save = player.record(OLD, "button")
    assert player.play(now, s.ExpectAbsent(target=save), patience=0.5, timeout=0.8).status == status


def test_a_twin_that_took_the_place_of_a_row_is_not_that_row(player):
    void = player.record(invoices("INV-1", "INV-2"), "button")
    player.passes(invoices("INV-2"), s.ExpectAbsent(target=void))
    assert player.play(invoices("INV-2", "INV-1"), s.ExpectAbsent(target=void)).status == "failed"


def test_an_imported_absence_ignores_alternatives_that_only_count(player):
    absent = s.ExpectAbsent(target=css("#first", "li:nth-child(1)", ".first"))
    player.passes("<ul><li>Second</ul>", absent)
    assert player.play("<ul><li class=first>First</ul>", absent).status == "failed"
