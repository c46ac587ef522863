"""A step fails where its control ends otherwise than it did when recorded."""

import pytest

from surefoot.flows import steps as s
from tests.flows.replaying.player import css

SLIDER = "<div role=slider aria-label=Volume aria-valuenow=0 tabindex=0 style='width:400px; height:20px' onclick='ariaValueNow = {}' onkeydown='ariaValueNow++'></div>"
LIST = """<div role=combobox id=size aria-label=Size aria-controls=list onclick='list.hidden = false'>Small</div>
<ul id=list role=listbox hidden><li role=option onclick='size.textContent = `{}`; list.remove()'>Large</ul>"""


def value(text=None):
    return s.Effect(shows="value", text=text)


def test_a_slider_that_ends_elsewhere_fails_with_both_values(player):
    click = s.Click(target=css("div"), effect=value("80"))
    player.passes(SLIDER.format(80), click, s.Press(key="ArrowUp", target=css("div"), effect=value("81")))
    message = player.play(SLIDER.format(50), click).message
    assert '"Volume" showed "80" when recorded, but now it shows "50"' in message


def test_an_option_is_read_in_the_field_that_opened_its_list(player):
    chosen = s.Effect(shows="choice", text="Large")
    steps = s.Click(target=css("#size")), s.Click(target=css("li"), effect=chosen)
    player.passes(LIST.format("Large"), *steps)
    assert 'now it shows "Large box"' in player.play(LIST.format("Large box"), *steps).message
    healed = steps[0], s.Click(target=css("#gone", "li"), effect=chosen)
    assert player.play(LIST.format("Size: Large"), *healed, timeout=5).status == "healed"
    assert player.play(LIST.format("Larger"), *healed, timeout=1).status == "failed"


def test_a_tick_that_the_server_takes_back_fails(player, site):
    site.put("", "/save")
    page = "<label><input type=checkbox onchange='fetch(`/save?delay=0.4`).then(() => checked = {})'>Done</label>"
    click = s.Click(target=css("input"), effect=s.Effect(shows="tick", text="true"))
    player.passes(page.format("true"), click, patience=3)
    message = player.play(page.format("false"), click, patience=2, timeout=2).message
    assert '"Done" was checked when recorded, but now it is unchecked' in message


def test_there_is_nothing_to_read_once_the_page_has_left_or_asks(player):
    click = s.Click(target=css("div"), effect=value("80"))
    player.passes(SLIDER.format("(location = `/?next`, 0)"), click)
    player.passes(SLIDER.format("confirm()"), click, s.AnswerDialog())


def test_a_control_of_another_kind_gets_a_warning(player):
    result = player.play(
        "<button>Loud</button>", s.Click(target=css("button"), effect=value("80")), timeout=5
    )
    assert (result.status, "not checked" in result.steps[1].warnings[0]) == ("passed", True)


def test_a_list_that_goes_back_to_another_option_fails(player):
    page = "<select aria-label=Size onchange='{}'><option>S<option>M</select>"
    select = s.Select(target=css("select"), options=["M"], effect=s.Effect(shows="choice"))
    player.passes(page.format(""), select)
    assert (
        'should have "M" chosen, but now it shows "S"'
        in player.play(page.format("value = `S`"), select).message
    )


@pytest.mark.parametrize("field", ["type=password", "type=text"])
def test_a_secret_that_is_cut_short_fails_unseen(player, field):
    fill = s.Fill(target=css("input"), value=s.Variable(variable="KEY", secret=True), effect=value())
    result = player.play(f"<input {field} maxlength=9>", fill, variables={"KEY": "plum-crumble"})
    assert (result.status, "plum" in repr(result)) == ("failed", False)
