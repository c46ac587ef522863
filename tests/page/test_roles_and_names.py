import pytest

import surefoot
from surefoot.model.locator import Role
from tests.page.redrawn import Redrawn

# Markup, role and name. Chromium, Playwright and the page script agree on all of these.
AGREED = [
    ("<button id=t> Save \n now </button>", "button", "Save now"),
    ("<button id=t aria-label=Close>×</button>", "button", "Close"),
    (
        "<i id=a>One</i><i id=b hidden>Two</i><button id=t aria-labelledby='b a'>x</button>",
        "button",
        "Two One",
    ),
    ("<button id=t aria-labelledby='t n'>Delete</button><i id=n>photo</i>", "button", "Delete photo"),
    ("<button id=t aria-labelledby=missing>Own</button>", "button", "Own"),
    ("<button id=t>A<span hidden>B</span><span aria-hidden=true>C</span></button>", "button", "A"),
    ("<button id=t><div>Two</div><div>lines</div></button>", "button", "Two lines"),
    ("<button id=t>In<b>line</b><br>break</button>", "button", "Inline break"),
    ("<button id=t title=Tip></button>", "button", "Tip"),
    ("<button id=t><svg width=9 height=9><title>Zoom</title></svg></button>", "button", "Zoom"),
    ("<style>#t::before{content:'Go '}</style><a id=t href=#>home</a>", "link", "Go home"),
    ("<style>#t::before{content:'★' / ''}</style><a id=t href=#>Stars</a>", "link", "Stars"),
    ("<a id=t href=#><img alt=Logo width=9 height=9></a>", "link", "Logo"),
    ("<a id=t href=#><span style='display:contents'>Flat</span></a>", "link", "Flat"),
    ("<a id=t href=# role=button>Act</a>", "button", "Act"),
    ("<div id=t role='unknown tab'>First</div>", "tab", "First"),
    ("<button id=t role=presentation>Still</button>", "button", "Still"),
    ("<label for=t>A</label><label for=t>B</label><input id=t>", "textbox", "A B"),
    ("<label>Wrapped <input id=t type=checkbox></label>", "checkbox", "Wrapped"),
    ("<label>Units <select id=t><option>Metric</select></label>", "combobox", "Units"),
    ("<select id=t multiple aria-label=Many></select>", "listbox", "Many"),
    ("<input id=t placeholder=Find type=search>", "searchbox", "Find"),
    ("<input id=t title=Title placeholder=Hint>", "textbox", "Title"),
    ("<input id=t list=l aria-label=Pick><datalist id=l><option>a</datalist>", "combobox", "Pick"),
    ("<input id=t type=number aria-label=Count>", "spinbutton", "Count"),
    ("<input id=t type=range aria-label=Level>", "slider", "Level"),
    ("<input id=t type=submit>", "button", "Submit"),
    ("<input id=t type=button value=Run>", "button", "Run"),
    ("<fieldset id=t><legend>Billing</legend></fieldset>", "group", "Billing"),
    ("<table id=t><caption>Sums</caption><tr><th>A<td>1</table>", "table", "Sums"),
    ("<table><tr><th id=t>A<th>B<tr><td>1<td>2</table>", "columnheader", "A"),
    ("<table><tr><th>H<th>I<tr><th id=t>A<td>1</table>", "rowheader", "A"),
    ("<h2 id=t>送信する</h2>", "heading", "送信する"),
    ("<nav id=t aria-label=Pages>x</nav>", "navigation", "Pages"),
    ("<section id=t aria-label=News>x</section>", "region", "News"),
    ("<header id=t>x</header>", "banner", ""),
    ("<dialog id=t open aria-label=Export>x</dialog>", "dialog", "Export"),
    ("<ul><li id=t>x</ul>", "listitem", ""),
    (
        "<x-b id=t role=button><template shadowrootmode=open>Hi <slot></slot></template>you</x-b>",
        "button",
        "Hi you",
    ),
]
# Where Chromium differs, generated code has to work, so Playwright decides.
AS_PLAYWRIGHT = [
    ("<button id=t style='text-transform:uppercase'>Save</button>", "button", "Save"),
    ("<img id=t alt=Logo width=9 height=9>", "img", "Logo"),
    ("<input id=t type=date aria-label=Day>", "textbox", "Day"),
]

# Where Playwright departs from the standard, the description keeps the browser's name.
AS_THE_BROWSER = [
    ("<i id=e></i><label for=t>Town</label><input id=t aria-labelledby=e>", "textbox", "Town"),
    ("<i id=e> </i><button id=t aria-labelledby=e aria-label=Shut>x</button>", "button", "Shut"),
    ("<dl><dt id=t aria-label=Word>x</dl>", "term", "Word"),
]


@pytest.fixture(scope="module")
def page(page):
    return Redrawn(page)


@pytest.fixture(scope="module")
def blank_page(playwright_page):
    playwright_page.goto("about:blank")
    return playwright_page


def described(page, markup):
    page.show(markup)
    return surefoot.capture(page.driver, page.element("#t"))


@pytest.mark.parametrize(("markup", "role", "name"), AGREED + AS_THE_BROWSER)
def test_role_and_name_are_the_browsers(page, markup, role, name):
    ours = described(page, markup).fingerprint.element
    theirs = page.element("#t")
    assert (
        (ours.role, ours.name) == (role, name) == (theirs.aria_role, " ".join(theirs.accessible_name.split()))
    )


@pytest.mark.parametrize(("markup", "role", "name"), AGREED + AS_PLAYWRIGHT)
def test_role_and_name_are_playwrights(blank_page, markup, role, name):
    blank_page.set_content(f"<!doctype html>{markup}")
    ours = surefoot.capture(blank_page, blank_page.locator("#t")).fingerprint.element
    assert (ours.role, ours.name) == (role, name)
    assert blank_page.get_by_role(role, name=name, exact=True).get_attribute("id", timeout=1000) == "t"


def test_a_name_has_what_is_visible_inside_a_hidden_part(page):
    markup = "<h2 id=t>A <i style=visibility:hidden>B <b style=visibility:visible>C</b></i></h2>"
    assert described(page, markup).fingerprint.element.name == "A C"


@pytest.mark.parametrize(
    "markup",
    [
        "<a id=t>No address</a>",
        "<article><header id=t>x</header></article>",
        "<section id=t>x</section>",
        "<table role=presentation><tr><td id=t>x</table>",
    ],
)
def test_offers_no_role_where_there_is_none(page, markup):
    assert not any(isinstance(each.locator.target, Role) for each in described(page, markup).locators)
