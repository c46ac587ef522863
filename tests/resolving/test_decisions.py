"""Small pages before and after. The element is marked `t` in both.

No mark afterwards means a refusal, and `s` a refusal that suggests the marked element first.
"""

import pytest

import surefoot
from tests.page.redrawn import Redrawn


def rows(*names, mark="", cell="<button{}>Delete</button>"):
    body = "".join(f"<tr><td>{name}<td>Open<td>{cell.format(' t' * (name == mark))}" for name in names)
    return f"<h1>Records</h1><table>{body}</table>"


def cards(*names, mark="", heading="h3"):
    card = "<div class=card><{0}>{1}</{0}><p>$10</p><button{2}>Add to cart</button></div>"
    return "<main>" + "".join(card.format(heading, name, " t" * (name == mark)) for name in names) + "</main>"


def form(actions):
    return f"<h1>Profile</h1><form><label>Name <input name=n></label><p>{actions}</p></form><a href=/help>Help</a>"


def dialog(title, mark=""):
    return f"<h1>Files</h1><div role=dialog aria-label='{title}'><h2>{title}</h2><button {mark}>Confirm</button></div>"


MANY = [f"Customer {letter}" for letter in "ABCDEFGHIJKL"]
CASES = {
    "the only row is now another": (rows("INV-1", mark="INV-1"), rows("INV-2")),
    "the only row has another name": (rows("Milk", mark="Milk"), rows("Bread")),
    "a new row took its place": (rows("Ann", "Bob", mark="Ann"), rows("Cy", "Bob")),
    "a row whose name only begins the same": (rows("Ann", "Bob", mark="Ann"), rows("Ann Lee", "Bob")),
    "a row far down a long table is gone": (rows(*MANY, mark=MANY[9]), rows(*MANY[:9], *MANY[10:])),
    "a row moved through a long table": (rows(*MANY, mark=MANY[9]), rows(*MANY[::-1], mark=MANY[9])),
    "its row gained twins": (rows("Ann", mark="Ann"), rows("Bob", "Ann", "Cy", mark="Ann")),
    "a row's button became a link": (
        rows("Ann", "Bob", mark="Bob"),
        rows("Bob", "Ann", mark="Bob", cell="<a href=#{}>Remove</a>"),
    ),
    "the last card is another's": (cards("Phone", "Laptop", mark="Phone"), cards("Laptop")),
    "the last card is its own": (cards("Phone", "Laptop", mark="Laptop"), cards("Laptop", mark="Laptop")),
    "the last card has no heading": (
        cards("Phone", "Laptop", mark="Phone", heading="b"),
        cards("Laptop", heading="b"),
    ),
    "the only card is another's": (cards("Phone", mark="Phone"), cards("Laptop")),
    "the only card is another's, and has no heading": (
        cards("Phone", mark="Phone", heading="b"),
        cards("Laptop", heading="b"),
    ),
    "the only card has company now": (cards("Phone", mark="Phone"), cards("Laptop", "Phone", mark="Phone")),
    "a field is gone and its label stays": (
        form("<label for=a>Coupon</label><input id=a t>"),
        form("<label for=a>Coupon</label>"),
    ),
    "a button is gone and its wrapper stays": (
        form("<span class=slot><button t>Publish</button></span>"),
        form("<span class=slot>Publish</span>"),
    ),
    "a copy for measuring came before it": (
        "<h1>Files</h1><div><button t>Share</button></div>",
        "<h1>Files</h1><div style='position:absolute;opacity:0'><button>Share</button></div><div><button t>Share</button></div>",
    ),
    "only the copy for measuring is left": (
        "<h1>Files</h1><div><button t>Share</button></div>",
        "<h1>Files</h1><p style='height:0;overflow:hidden'><span><button>Share</button></span></p>",
    ),
    "it shows only under the pointer": (
        rows("Ann", "Bob", mark="Bob"),
        rows("Ann", "Bob", mark="Bob", cell="<button{} style='opacity:0'>Delete</button>"),
    ),
    "a row like its own, but for the date, is far down": (
        rows("Backup 2031-01-05", *MANY, "Backup 2031-02-05", mark="Backup 2031-01-05"),
        rows(*MANY, "Backup 2031-02-05"),
    ),
    "an unrelated field took its place": (
        form("<input t placeholder=Fax>"),
        form("<input placeholder=Budget>"),
    ),
    "reworded, with a telling id kept": (
        form("<button id=checkout t>Proceed</button>"),
        form("<button id=checkout s>Place order</button>"),
    ),
    "the dialog is another": (dialog("Export data", "t"), dialog("Delete account")),
    "archive became unarchive": (
        form("<button id=a t>Archive</button>"),
        form("<button id=a>Unarchive</button>"),
    ),
    "enable became disable": (
        form("<button id=a t>Enable sync</button>"),
        form("<button id=a>Disable sync</button>"),
    ),
    "follow became unfollow": (
        form("<button id=a t>Follow</button>"),
        form("<button id=a>Unfollow</button>"),
    ),
    "a test id went to another action": (
        form("<button data-testid=main t>Publish</button>"),
        form("<button data-testid=main>Print</button>"),
    ),
    "save is gone and save draft stays": (
        form("<button t>Save</button><button>Save draft</button>"),
        form("<button>Save draft</button>"),
    ),
    "the link is gone and its heading stays": (
        "<nav><a href=/ >Home</a> <a t href=/plans>Plans</a></nav><h1>Plans</h1>",
        "<nav><a href=/ >Home</a></nav><h1>Plans</h1>",
    ),
    "it is hidden now": (form("<button id=a t>Save</button>"), form("<button id=a hidden>Save</button>")),
    "a word was added": (
        form("<button t>Pay now</button>"),
        form("<button class=x t>Pay now securely</button>"),
    ),
    "a synonym": (form("<button t>Log in</button>"), form("<button t>Sign in</button>")),
    "it moved far": (
        form("<button t>Save</button>"),
        "<p style='height:900px'>Intro</p>" + form("<button t>Save</button>"),
    ),
    "words became an icon": (
        form("<button t>Search</button>"),
        form("<button t aria-label=Search><svg width=9 height=9></svg></button>"),
    ),
    "translated, with its name kept": (
        "<form><label>City <input name=city id=city t></label><label>Street <input name=street></label></form>",
        "<form><label>Stadt <input name=city id=city s></label><label>Straße <input name=street></label></form>",
    ),
    "a value changed": (
        "<h1>Cart</h1><p>Total <b id=total t>$10.00</b>",
        "<h1>Cart</h1><p>Total <b id=total t>$25.50</b>",
    ),
    "a column moved": (
        "<table><tr><th>Job<th>Passed<th>Failed<tr><td>Lint<td>0<td t>0<tr><td>Test<td>0<td>0</table>",
        "<table><tr><th>Job<th>Failed<th>Passed<tr><td>Lint<td t>0<td>0<tr><td>Test<td>0<td>0</table>",
    ),
    "a field's help text changed": (
        "<ul><li><label>Username <input name=u t></label> Up to 30 letters<li><label>Email <input></label></ul>",
        "<ul><li><label>Email <input></label><li><label>Username <input name=u t></label> Required</ul>",
    ),
    "a form's introduction was reworded": (
        "<h1>Add user</h1><form><p>First, enter a name.</p><label>Name <input name=n t></label></form>",
        "<h1>Add user</h1><form><p>You can edit more later.</p><label>Name <input name=n t></label></form>",
    ),
    "a form's introduction was reworded over its button": (
        "<form><p>First, enter a name. Then you will be able to edit more options.</p><button name=save t>Save</button></form>",
        "<form><p>After making a user you will be able to edit more options.</p><button name=save t>Save</button></form>",
    ),
    "the site's name is a heading no more": (
        "<div><h1><a href=/admin/>Admin</a></h1></div><main><p t>Ann was deleted.</p><h1>Users</h1></main>",
        "<div><b><a href=/admin/>Admin</a></b></div><main><p t>Ann was deleted.</p><h1>Users</h1></main>",
    ),
    "a field and its button read the same": (
        "<form><div><input aria-label=Search name=q t><input type=submit value=Search></div><div>Filters</div></form>",
        "<form><p><input aria-label=Search name=q t class=wide><button aria-label=Search></button></p></form>",
    ),
    "a link became the button of a form": (
        "<h1>Your basket</h1><a href=/ >Shop</a> <a href=/pay t>Checkout</a>",
        "<h1>Shopping basket</h1><a href=/ >Shop</a><form action=/pay><button t>Go to checkout</button></form>",
    ),
    "delete became restore and kept its id": (
        form("<button id=delete t>Delete</button>"),
        form("<button id=delete>Restore</button>"),
    ),
    "a message changed": (
        "<h1>Order</h1><p id=status role=status t>Saved</p>",
        "<h1>Order</h1><p id=status role=status>Could not reach the server</p>",
    ),
}


@pytest.fixture(scope="module")
def page(page):
    return Redrawn(page)


@pytest.mark.parametrize(("before", "after"), CASES.values(), ids=CASES)
def test_takes_the_marked_element_or_refuses(page, before, after):
    page.show(before)
    chain = surefoot.capture(page.driver, page.element("[t]"))
    page.show(after)
    try:
        found, suggested = [surefoot.resolve(page.driver, chain, timeout=0).element], []
    except surefoot.ElementNotFound as refusal:
        found, suggested = [], [each.element for each in refusal.suggestions[:1]]
    assert found == page.driver.find_elements("css selector", "[t]")
    if doubtful := page.driver.find_elements("css selector", "[s]"):
        assert suggested == doubtful
