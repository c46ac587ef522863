"""Steps with plain locators, as imports have them."""

import json

import pytest

from surefoot import history
from surefoot.flows import steps as s
from surefoot.flows.file import load_flow
from surefoot.flows.importing import import_recording
from surefoot.model.locator import Css, Locator
from tests.flows.importing.recordings import on, recorded, recorder, side
from tests.flows.replaying.player import css

LOG = (
    "<script>log = []; onclick = oninput = ({target}) => log.push(target.name || target.textContent)</script>"
)
BUTTONS = LOG + "<button hidden>Zero</button><button id=one>One</button><button id=two><b>Two</b></button>"


@pytest.fixture
def imported(tmp_path):
    def step_of(kind, *selectors):
        is_from_ide = "=" in selectors[0][:6]
        recording = (
            side(recorded(kind, *selectors, value="N"))
            if is_from_ide
            else recorder(on(kind, *selectors, value="N"))
        )
        (path := tmp_path / "recording.json").write_text(json.dumps(recording))
        return import_recording(path)[0].flow.steps[0]

    return step_of


def form(**ids):
    return LOG + "".join(
        f"<p><label for={id_}>{label}</label><input id={id_} name={label}>" for label, id_ in ids.items()
    )


@pytest.mark.parametrize(
    ("selectors", "status"),
    [
        (["#gone", "[[", "#two"], "healed"),
        (["button", "#two"], "passed"),
        (["#two", "b", "#gone", "[hidden]"], "passed"),
    ],
    ids=["the first is gone", "the second narrows the first", "another finds a part of it"],
)
def test_locators_that_agree_on_one_element_find_it(player, selectors, status):
    assert player.play(BUTTONS, s.Click(target=css(*selectors))).status == status
    assert player.read("log") == ["Two"]
    assert history.tallies(player.site.origin, [Locator(Css("#two"))]) == [(1, 0)]


@pytest.mark.parametrize(
    ("selectors", "doubt"),
    [
        (["button"], "button matches 2 elements."),
        (["#one", "#two"], '#two finds the button "Two".'),
        (["#gone", "#one", "#two, b"], "Its locators lead to different elements"),
    ],
)
def test_several_matches_or_locators_that_disagree_are_refused(player, selectors, doubt):
    result = player.play(BUTTONS, s.Click(target=css(*selectors)))
    assert (result.status, player.read("log")) == ("failed", [])
    assert doubt in result.message
    assert result.steps[1].findings[0].suggestions[0].element == 'button "One"'


def test_the_first_of_several_matches_is_taken_only_as_a_suggestion_and_never_stored(player):
    result = player.play(BUTTONS, s.Click(target=css("button")), take_suggestions=True, update=True)
    assert (result.status, player.read("log"), result.updated) == ("healed", ["One"], ())
    assert "TOOK A SUGGESTION" in result.steps[1].warnings[0]


@pytest.mark.parametrize(
    "step",
    [
        ("click", "aria/Carrier", "#f26", 'xpath///*[@id="f26"]'),
        ("change", "aria/Carrier", "#f26", 'xpath///*[@id="f26"]'),
        ("type", "id=f26", "name=Carrier", "css=#f26", "xpath=//input[@id='f26']"),
    ],
    ids=lambda step: step[0],
)
@pytest.mark.parametrize(
    ("now", "status", "touched"),
    [
        (form(Reference="f21", Carrier="f26"), "passed", {"Carrier"}),
        (form(Reference="f26", Carrier="f31"), "healed", {"Carrier"}),
        (form(Reference="f21", Dock="f26"), "failed", set()),
        (form(Dock="f26") + "<h2>Carrier</h2>", "failed", set()),
    ],
    ids=["unchanged", "the ids shifted", "the field is gone", "only a heading has its name"],
)
def test_an_id_never_wins_against_the_name_recorded_beside_it(player, imported, step, now, status, touched):
    result = player.play(now, imported(*step))
    assert (result.status, {*player.read("log")}) == (status, touched), result.message


@pytest.mark.parametrize(
    ("step", "item"),
    [
        (("change", "aria/Carrier", "#f2"), "<input id={} placeholder={name} name={name}>"),
        (
            ("click", ["aria/Carrier", 'aria/[role="generic"]'], "#f2 > span"),
            "<a href=# id={}><span>{name}</span></a> ",
        ),
        (("click", "id=f2", "xpath=//li[contains(.,'Carrier')]"), "<li id={}>{name}</li>"),
    ],
    ids=["a placeholder", "the link around it", "the IDE's text"],
)
def test_other_kinds_of_name_win_against_an_id_too(player, imported, step, item):
    dock = LOG + item.format("f2", name="Dock")
    assert (player.play(dock, imported(*step)).status, player.read("log")) == ("failed", [])
    result = player.play(dock + item.format("f3", name="Carrier"), imported(*step))
    assert (result.status, player.read("log")) == ("healed", ["Carrier"]), result.message


@pytest.mark.parametrize(
    ("page", "selectors"),
    [
        ("<a href=#><span>Go</span></a>", [["aria/Go", 'aria/[role="generic"]']]),
        ("<p role=tab><b>Go</b> on", [["aria/Go on", 'aria/[role="generic"]'], "b"]),
        (
            "<a href=# aria-label=Go><svg width=9 height=9></svg></a>",
            [["aria/Go", 'aria/[role="image"]'], "svg"],
        ),
        (
            "<button><svg width=9 height=9 role=none></svg>Go</button>",
            [['aria/Go[role="button"]', 'aria/[role="image"]'], "svg"],
        ),
        ("<dialog open aria-label=Ask><button>Go</button></dialog>", [["aria/Ask", "aria/Go"], "button"]),
        ("<details><summary>Go</summary></details>", ['aria/Go[role="DisclosureTriangle"]', "summary"]),
        ("<a href=#>Go</a>", ["aria/Go"]),
    ],
    ids=[
        "a span",
        "a part of a tab",
        "an image",
        "no image to us",
        "in a dialog",
        "a role of Chrome's",
        "a name alone",
    ],
)
def test_the_recorder_s_names_and_their_parts_are_no_heal_on_an_unchanged_page(
    player, imported, page, selectors
):
    player.passes(LOG + page, imported("click", *selectors))
    assert len(player.read("log")) == 1


@pytest.mark.parametrize(
    "page",
    ["<button id=go>Sign in</button>", "<button id=go>Log in</button>", "<h1>LOG IN</h1><button id=go>LOG IN</button>"],
    ids=["a synonym", "another case", "a heading with its name"],
)  # fmt: skip
def test_a_name_binds_no_more_than_it_says(player, imported, page):
    player.passes(LOG + page, imported("click", "aria/LOG IN", "#go"))
    assert len(player.read("log")) == 1


def test_a_recorded_value_of_a_field_is_no_vote_for_a_text_that_resembles_it(player, imported):
    player.passes("<h1>Admin area</h1>" + form(User="user"), imported("change", "#user", "text/admin"))
    assert player.read("log") == ["User"]


def test_update_keeps_only_the_claims_of_the_locators_that_were_needed(player):
    check = s.ExpectVisible(target=css("#one", ".alert-success"))
    assert player.play(BUTTONS, check, update=True).updated == (2,)
    assert load_flow(player.path).steps[1].target.locators == ()


def test_locators_may_be_of_different_frames_but_only_one_frame_may_match(player):
    page = BUTTONS + "<iframe srcdoc='<button id=in onclick=top.log.push(id)>In</button>'></iframe>"
    inside = Locator(Css("#in"), frames=(Locator(Css("iframe")),))
    player.passes(page, s.Click(target=s.Target(locators=[inside, Locator(Css("#gone"))])))
    assert player.read("log") == ["in"]
    result = player.play(page, s.Click(target=s.Target(locators=[inside, Locator(Css("#one"))])))
    assert ("in different frames" in result.message, player.read("log")) == (True, [])


def test_a_row_in_the_recorded_place_must_hold_the_recorded_text(player, imported):
    click = imported("click", "#rows > div:nth-of-type(2)", "text/Order 203")
    rows = "<div id=rows><div>Order {}</div><div>Order {}, paid</div></div>"
    assert 'is not named "Order 203"' in player.play(LOG + rows.format(2, 3), click).message
    assert player.read("log") == []
    player.passes(LOG + rows.format(202, 203), click)
