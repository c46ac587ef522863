"""Each failure is repaired, suggested, or named as no fault of a locator."""

import pytest

from surefoot.healing.selection import Selection

FORM = """<h1>Profile</h1><form><label>City <input id="{0}city" name="city"></label>
<label>Street <input id="{0}street" name="street"></label><button type="button" id="{0}save">Save</button></form>"""
OLD, NEW = FORM.format(""), FORM.format("x-")
FILL = """
page.locator("#city").fill("Oslo")
page.locator("#street").fill("Storgata")
page.locator("#save").click()
"""


def kinds(entries):
    return [each.kind for each in entries]


def said(entries):
    return "\n".join(f"{each.title}\n{each.reason}\n{each.obstacle}" for each in entries)


def test_one_round_mends_the_later_locators_of_the_page(traced):
    assert kinds(traced.round(FILL, OLD, NEW)) == ["heal"] * 3
    assert traced.record(NEW)[0]


def test_a_locator_whose_element_comes_only_later_is_not_tried(traced):
    steps = """<h1>Sign up</h1><div id="one"><button id="{}" onclick="this.parentNode.outerHTML =
        '<div id=two><button class=next>Next</button></div>'">Next</button></div>"""
    body = 'page.locator("#first").click()\npage.locator("#two .next").click()'
    assert kinds(traced.round(body, steps.format("first"), steps.format("go"))) == ["heal"]
    assert '"#two .next"' in traced.read("test_it.py")


def test_only_takes_one_heal(traced):
    traced.script(FILL)
    traced.learn(OLD)
    failure = traced.fail(NEW)
    street = next(each for each in traced.repair(failure) if "street" in each.old)
    traced.script(FILL)
    traced.repair(failure, selection=Selection(only=frozenset([street.id])))
    assert [each in traced.read("test_it.py") for each in ('"#city"', '"#street"', '"#save"')] == [
        True,
        False,
        True,
    ]


def test_with_nothing_learnt_it_only_suggests_and_the_suggestion_can_be_accepted(traced, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    traced.script('page.locator("#street").fill("Storgata")')
    failure = traced.fail(NEW)
    entries = traced.repair(failure)
    assert set(kinds(entries)) == {"suggestion"}
    assert '"#street"' in traced.read("test_it.py")
    street = next(each for each in entries if "Street" in each.title)
    traced.repair(failure, selection=Selection(accept=frozenset([street.id])))
    assert traced.record(NEW)[0]


def test_a_new_test_uses_what_another_learnt(traced):
    traced.script(FILL)
    traced.learn(OLD)
    traced.script('page.locator("#save").click()', "test_new.py")
    assert kinds(traced.repair(traced.fail(NEW, "test_new.py"))) == ["heal"]
    assert traced.record(NEW, "test_new.py")[0]


@pytest.mark.parametrize(
    ("body", "before", "after", "words"),
    [
        ('expect(page.locator("#sum")).to_have_text("$5")', '<p id="sum">$5</p>', '<p id="sum">$0</p>', 'The text differs: the test expects "$5"'),
        ('page.locator("#go").click()', '<button id="go">Go</button>', '<button id="go" disabled>Go</button>', "it is not enabled"),
        ('expect(page.locator("#ok")).to_be_checked()', '<input type="checkbox" id="ok" checked>', '<input type="checkbox" id="ok">', "The state differs"),
        ('expect(page.locator("li")).to_have_count(2)', "<li>a<li>b", "<li>a", "the test expects 2, and finds 1"),
        ('expect(page.locator("#spin")).to_be_hidden()', "<p>Done", '<p id="spin">Loading', "expects hidden"),
        ('page.get_by_text("Payment successful").wait_for()', '<h1>Pay</h1><p id="s">Payment successful</p>', '<h1>Pay</h1><p id="s">Payment failed</p>', "Payment failed"),
        ('page.get_by_role("button", name="Pay $1.50").click()', '<h1>Cart</h1><button id="p">Pay $1.50</button>', '<h1>Cart</h1><button id="p">Pay $150</button>', "Pay $150"),
        ('expect(page.locator(".alert-success")).to_be_visible()', '<h1>Me</h1><p class="alert alert-success">Saved</p>', '<h1>Me</h1><p class="alert alert-danger">Saved</p>', "danger"),
        ('expect(page.locator("#news:checked")).to_be_visible()', '<label><input type="checkbox" id="news" checked> News</label>', '<label><input type="checkbox" id="news"> News</label>', "checked"),
        ('expect(page.locator("#sum")).to_have_text("Total: $5")', '<h1>Cart</h1><p id="sum">Total: $5</p>', '<h1>Cart</h1><p id="total">Total: $9</p>', "Total: $9"),
        ('page.locator("#go").click()', '<h1>Cart</h1><button id="go">Checkout</button>', '<h1>Sign in</h1><p role="alert">Your session has ended</p>', 'It says "Your session has ended"'),
        ('expect(page.locator(".toast")).to_be_visible()', '<p class="toast">Saved</p>', '<p class="toast">Saved</p>' * 2, "several elements with one text"),
    ],
)  # fmt: skip
def test_a_bug_is_named_and_nothing_is_written(traced, body, before, after, words):
    entries = traced.round(body, before, after)
    assert words in said(entries)
    assert "heal" not in kinds(entries)
    assert body in traced.read("test_it.py")


def test_an_error_page_is_never_repaired_though_it_has_the_element(traced):
    traced.script('page.goto(page.url + "orders")\npage.locator("#save").click()')
    traced.site.put(OLD, "/orders")
    traced.learn("")
    context = traced.browser.new_context

    def failing_context():
        opened = context()
        opened.route("**/orders", lambda route: route.fulfill(status=503, content_type="text/html", body=NEW))
        return opened

    traced.browser = type("Browser", (), {"new_context": staticmethod(failing_context)})
    entries = traced.repair(traced.fail(""))
    assert kinds(entries) == ["other"]
    assert "its status is 503" in said(entries)


def test_a_checks_address_is_repaired_where_all_that_it_expects_holds(traced):
    page = '<h1>Cart</h1><p class="{}" data-testid="sum">Total: $5</p>'
    body = 'expect(page.locator("p.sum")).to_have_text("Total: $5")'
    assert kinds(traced.round(body, page.format("sum"), page.format("css-1x2y"))) == ["heal"]
    assert 'get_by_test_id("sum")).to_have_text("Total: $5")' in traced.read("test_it.py")


def test_a_failure_that_the_test_catches_is_only_suggested(traced):
    body = """
    try:
        page.locator("#city").fill("Oslo")
    except Error:
        pass
    expect(page.locator("[name=city]")).to_have_value("Oslo")
    """
    entries = traced.round(body, OLD, NEW)
    assert kinds(entries) == ["suggestion", "other"]
    assert "catches this failure" in said(entries)


def test_a_spelling_that_still_works_in_another_trace_stays(traced):
    traced.write("saving.py", 'def save(page):\n    page.locator("#save").click()\n')
    for name in ("test_it.py", "test_other.py"):
        traced.script(
            f'import runpy\nrunpy.run_path({str(traced.folder / "saving.py")!r})["save"](page)', name
        )
    traced.learn(OLD)
    (entry,) = traced.repair(traced.fail(NEW), traced.record(OLD, "test_other.py")[1])
    assert "still works" in entry.obstacle
    assert '"#save"' in traced.read("saving.py")


def test_elements_in_a_frame_of_another_origin_and_in_a_shadow_root(traced, other_site):
    host = '<h1>Pay</h1><iframe id="card" title="Card" src="{}"></iframe>'
    widget = """<pay-box><template shadowrootmode="open"><label>Holder <input id="{0}holder" name="holder"></label>
        <button id="{0}go">Confirm</button></template></pay-box>"""
    body = """
    page.frame_locator("#card").locator("#holder").fill("Ada")
    page.frame_locator("#card").locator("#go").click()
    """
    before, after = (host.format(other_site.put(widget.format(each), f"/{each}")) for each in ("", "x"))
    assert kinds(traced.round(body, before, after)) == ["heal", "heal"]
    assert traced.read("test_it.py").count('page.frame_locator("#card")') == 2
    assert traced.record(after)[0]


def test_a_test_that_holds_the_frame_gets_no_way_into_it(traced):
    pages = [
        f'<iframe name="f" src="{traced.site.put(each, f"/f{at}")}"></iframe>'
        for at, each in enumerate((OLD, NEW))
    ]
    assert kinds(traced.round('page.frame("f").locator("#save").click()', *pages)) == ["heal"]
    assert traced.record(pages[1])[0]


def cards(card, button, names=("Kettle", "Toaster")):
    items = (
        f'<li class="{card}"><h2>{each}</h2><button class="{button}" onclick="document.title=\'{each}\'">Add</button><button>Compare</button></li>'
        for each in names
    )
    return f"<h1>Shop</h1><ul>{''.join(items)}</ul>"


COMPUTED = """
name = "".join(["Toas", "ter"])
page.locator(".card").filter(has_text=name).locator(".add").click()
assert page.title() == name
"""


def test_the_literal_links_of_a_computed_locator_are_repaired(traced):
    after = cards("css-1a2b3c", "css-9z8y7x")
    assert kinds(traced.round(COMPUTED, cards("card", "add"), after)) == ["heal", "heal"]
    assert ".filter(has_text=name)" in traced.read("test_it.py")
    traced.write("test_it.py", traced.read("test_it.py").replace('"Toas", "ter"', '"Kettle"'))
    assert traced.record(after)[0]


def test_a_new_link_does_not_reach_into_another_list(traced):
    wished = "<aside><ol><li>Blender <button>Add</button></li></ol></aside>"
    after = cards("css-1a2b3c", "add") + wished
    traced.round(COMPUTED, cards("card", "add") + wished, after)
    assert 'get_by_role("listitem")' not in traced.read("test_it.py")
    assert 'locator("li")' not in traced.read("test_it.py")


def test_a_row_that_is_gone_is_not_replaced_by_its_neighbour(traced):
    entries = traced.round(COMPUTED, cards("card", "add"), cards("css-1a2b3c", "css-9z8y7x", ["Kettle"]))
    assert "heal" not in kinds(entries)
    assert COMPUTED.split("\n")[2] in traced.read("test_it.py")
