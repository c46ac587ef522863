"""A repair keeps what the test means, also for the uses of a locator that the failing trace never reached."""

import pytest

from tests.traces.test_sorting import kinds, said


def inbox(kind, *subjects):
    items = (f'<li><a class="{kind}" href="#{each}">{each} report</a></li>' for each in subjects)
    return f"<h1>Inbox</h1><ul>{''.join(items)}</ul>"


@pytest.mark.parametrize("end", ["first", "last"])
def test_the_first_or_last_of_a_list_that_changed_its_order_is_only_suggested(traced, end):
    body = f'page.locator(".msg").{end}.click()'
    entries = traced.round(body, inbox("msg", "Newest", "Oldest"), inbox("mail", "Oldest", "Newest"))
    assert "heal" not in kinds(entries)
    assert f"no longer the {end}" in said(entries)


@pytest.mark.parametrize(
    ("selector", "name"),
    [
        (".rank li:first-child .who", "Ana Ruiz"),
        (".rank li:last-of-type .who", "Di Wong"),
        ("//ol[@class='rank']/li[last()]/span", "Di Wong"),
        (".rank li:nth-child(2) .who", "Bo Chen"),
        (".who >> nth=2", "Cy Diaz"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_check_of_a_place_is_repaired_only_in_the_same_order(traced, selector, name, order):
    names = ["Ana Ruiz", "Bo Chen", "Cy Diaz", "Di Wong"]
    before = "".join(f'<li><span class="who">{each}</span></li>' for each in names)
    after = "".join(f'<div class="entry"><span class="nm">{each}</span></div>' for each in names[::order])
    body = f"expect(page.locator({selector!r})).to_have_text({name!r})"
    entries = traced.round(
        body, f'<h1>Top</h1><ol class="rank">{before}</ol>', f"<h1>Top</h1><main>{after}</main>"
    )
    assert ("heal" in kinds(entries)) == (order == 1)


def test_the_first_of_a_list_stays_the_first(traced):
    body = 'page.locator(".msg").first.click()'
    traced.round(body, inbox("msg", "Newest", "Oldest"), inbox("mail", "Newest", "Oldest"))
    assert 'page.locator(".mail").first.click()' in traced.read("test_it.py")


def test_a_locator_that_an_absence_check_shares_is_not_narrowed_to_one_text(traced):
    body = """
    def problem():
        return page.locator("#problem")
    expect(problem()).to_be_visible()
    page.goto(page.url + "saved")
    expect(problem()).to_be_hidden()
    """
    traced.site.put("<h1>Saved</h1>", "/saved")
    (entry,) = traced.round(
        body, '<h1>Name</h1><p id="problem">Name is required</p>', "<h1>Name</h1><p>Name is required</p>"
    )
    assert "absence check" in entry.obstacle
    assert '"#problem"' in traced.read("test_it.py")


def test_one_rows_words_are_not_written_into_a_link_that_serves_every_row(traced):
    body = """
    for name in ("Bob", "Cara"):
        page.get_by_role("row").filter(has_text=name).locator(".toggle").click()
        page.reload()
    """
    table = "<h1>Users</h1><table><tr><td>Bob<td><button{0}>Activate</button><tr><td>Cara<td><button{0}>Suspend</button></table>"
    traced.round(body, table.format(' class="toggle"'), table.format(""))
    assert "Activate" not in traced.read("test_it.py")


def test_the_report_shows_the_selector_that_is_written(traced):
    body = 'GO = ".go"\npage.click(GO)\npage.click(GO)'
    (entry,) = traced.round(
        body, '<h1>Hi</h1><button class="go">Log in</button>', "<h1>Hi</h1><button>Log in</button>"
    )
    assert "//button[" in entry.new
    assert "//button[" in traced.read("test_it.py")
