"""The first locator is one that an expert would have written."""

import pytest

import surefoot
from surefoot.chains.ranking import rank_selector
from surefoot.model.settings import Settings

INVOICES = """<table><thead><tr><th>Invoice <i class=sort></i><th><span>Client</span><i class=sort></i><th>Sum</thead>
<tr><td>INV-1<td>Acme<td>$10.00<tr><td>INV-2<td>Birch<td>$25.00</table>"""
CARDS = "".join(f"<div class=card><p>New</p><h3>{name}</h3></div>" for name in ("Phone", "Laptop"))
LIGATURE = "<i class=material-icons>{}</i>"

# The page, the element, what both tools' first locators hold, and what they do not.
CASES = {
    "a total": ("<p>Total: <b id=total>$42.00</b></p><b>Sale</b>", "#total", "total", "42"),
    "a total with no id": ("<p>Tax: <b>$2.00</b></p><p>Total: <b>$42.00</b></p>", "p + p b", "Total", "42"),
    "a count": ("<p><b>Orders</b><b>17</b></p><p><b>Users</b><b>4</b></p>", "b + b", "Orders", "17"),
    "a price in a cell": (INVOICES, "tr + tr td:nth-child(3)", "INV-2", "25"),
    "a name in a cell": (INVOICES, "tr + tr td:nth-child(2)", "INV-2", "Birch"),
    "the cell that names its row": (INVOICES, "tr + tr td", "INV-2", "Birch"),
    "a price on a button": ("<button>Pay $24.00</button><button>Back</button>", "button", "Pay", "24"),
    "one amount among several": ("<button>Give $10</button><button>Give $25</button>", "button", "$10", "nth"),
    "a select": ("<label>Size <select><option>Large</select></label><select></select>", "select", "Size", "Large"),
    "a drawn select": (
        "<div class=size role=combobox aria-labelledby=v><span id=v>Large</span></div>", ".size", "", "Large"
    ),
    "a link to nowhere": ("<a href=#>Help</a><a href=/plans>Plans</a>", "a", "Help", "href"),
    "a button with a title": ("<button title=Close><svg width=9 height=9></svg></button>", "button", "Close", "nth"),
    "a card": (CARDS, ".card + .card", "Laptop", "nth"),
    "a sort icon": (INVOICES, "th i", "Invoice", "Client"),
    "a sort icon beside a span": (INVOICES, "th + th i", "Client", "Invoice"),
    "a ligature beside a name": (
        f"<button>{LIGATURE.format('shopping_cart')} Buy now</button><button>Back</button>", "button", "Buy now", "shopping"
    ),
    "a ligature under a title": (
        f"<button title=Remove>{LIGATURE.format('delete')}</button><button>Back</button>", "button", "Remove", "delete"
    ),
    "a ligature alone": (
        f"<button>{LIGATURE.format('edit')}</button><button>{LIGATURE.format('delete')}</button>", "button", "edit", "nth"
    ),
    "a link whose text stands elsewhere too": (
        "<h1>Plans</h1><main><a href=#>Plans</a></main>", "a", "Plans", "main"
    ),
    "a record's number in a value": (
        "<table><tr><td><input type=checkbox name=row value=3><td>Ann<tr><td><input type=checkbox name=row value=4><td>Bo</table>",
        "input", "Ann", "value"
    ),
    "styling classes": ("<div class='mt-4 flex' id=checkout></div><div></div>", "div", "checkout", "mt-4"),
    "a record's key in a value": (
        "<ul><li><input type=checkbox value=fe54efd7-ce63-46da-90c8-bb867e042d13> <b>Backups</b>"
        "<li><input type=checkbox> <b>Reports</b></ul>", "input", "Backups", "fe54"
    ),
}  # fmt: skip


@pytest.mark.parametrize(("html", "selector", "held", "left_out"), CASES.values(), ids=CASES)
def test_the_first_locator(page, html, selector, held, left_out):
    page.show(f"<style>.sort {{ display: inline-block; width: 9px; height: 9px }}</style>{html}")
    element = page.element(selector)
    chain = surefoot.capture(page.driver, element)
    for dialect in ("playwright-python", "selenium-python"):
        first = chain.for_dialect(dialect)[0]
        assert held in first.code(dialect)
        assert left_out not in first.code(dialect)
        assert surefoot.locate(page.driver, first) == [element]


def test_a_message_is_not_found_inside_its_opposite(page):
    page.show("<p>Saved changes</p><p>Help</p>")
    chain = surefoot.capture(page.driver, page.element("p"))
    page.show("<p>Unsaved changes</p><p>Help</p>")
    for dialect in ("playwright-python", "selenium-python"):
        assert not surefoot.locate(page.driver, chain.for_dialect(dialect)[0])


@pytest.mark.parametrize("styling", [".mt-4", ".flex", ".btn-primary", ".card--wide", 'a[href="#"]'])
@pytest.mark.parametrize("matches", [None, 1])
def test_a_written_id_scores_above_styling(styling, matches):
    by_id, other = (rank_selector(each, Settings(), matches) for each in ("#checkout", styling))
    assert by_id.confidence > other.confidence + 0.1
