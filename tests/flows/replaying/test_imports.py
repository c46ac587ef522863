"""Recordings of other tools, imported and replayed."""

import json

import pytest

from surefoot.flows.importing import import_recording
from tests.flows.importing.recordings import on, recorded, recorder, side

DAYS = "<select id=days multiple size=4><option selected>Mon<option>Tue<option>Wed<option>Thu</select>"
CHOSEN = "[...days.selectedOptions].map((each) => each.value).join()"
BOXES = "<p><label for=gift>Gift</label><input id=gift type=checkbox><p><input id=fast type=checkbox>"


@pytest.fixture
def replay(player, tmp_path):
    def result_of(html, recording, **options):
        (path := tmp_path / "recording.json").write_text(json.dumps(recording))
        return player.play(html, *import_recording(path)[0].flow.steps, **{"timeout": 5} | options)

    return result_of


def option(number):
    return recorded("click", f"css=option:nth-child({number})")


def test_the_ide_adds_to_and_removes_from_what_a_list_had_chosen(player, replay):
    add = [("addSelection", "id=days", "label=Tue"), option(2), ("addSelection", "id=days", "Thu"), option(4)]
    result = replay(DAYS, side(*add, ("removeSelection", "id=days", "index=1"), option(2)))
    assert (result.status, player.read(CHOSEN)) == ("passed", "Mon,Thu"), result.message


def test_the_recorder_chooses_several_options(player, replay):
    change = on("change", "#days", value="Tue")
    clicks = (on("click", f"option:nth-of-type({number})") for number in (2, 4))
    result = replay(DAYS, recorder(change, next(clicks), change, next(clicks)))
    assert (result.status, player.read(CHOSEN)) == ("passed", "Tue,Thu"), result.message


@pytest.mark.parametrize(
    ("box", "status", "ticks"), [("gift", "passed", [True, False]), ("fast", "failed", [False, False])]
)
def test_the_page_tells_whether_a_box_is_that_of_the_label_clicked_before_it(
    player, replay, box, status, ticks
):
    label = recorded("click", "css=label", "xpath=//label[contains(.,'Gift')]")
    result = replay(
        BOXES, side(label, recorded("click", f"id={box}", f"xpath=//input[@id='{box}']")), timeout=1
    )
    assert (result.status, player.read("[gift.checked, fast.checked]")) == (status, ticks), result.message


def test_a_label_that_only_its_text_gives_away_ticks_its_box_once(player, replay):
    page = "<label id=words><input id=gift type=checkbox> Gift</label>"
    result = replay(page, recorder(on("click", "#words", "text/Gift"), on("click", "aria/Gift", "#gift")))
    assert (result.status, player.read("gift.checked")) == ("passed", True), result.message


def test_the_recorder_s_change_sets_every_kind_of_field(player, replay):
    page = """<input id=r type=range><input id=d type=date><input id=c type=color><div id=e contenteditable>x</div>
        <select id=s><option value=s>Small<option value=m>Medium</select><button id=b onclick="value++" value=0>Go</button>"""
    orders = {
        "r": "change click",
        "d": "click change",
        "c": "click change",
        "e": "click change",
        "s": "click change click",
    }
    values = {"r": "80", "d": "2030-01-02", "c": "#ff0000", "e": "Note", "s": "m"}
    entries = [
        on(kind, f"#{id_}", value=values[id_], offsetX=9, offsetY=9)
        for id_, order in orders.items()
        for kind in order.split()
    ]
    result = replay(page, recorder(*entries, on("click", "#b")))
    assert result.status == "passed", result.message
    assert player.read("[r, d, c, e, s, b].map((each) => each.value ?? each.innerText)") == [
        *values.values(),
        "1",
    ]


def test_the_ide_s_paragraphs_are_typed_into_an_editor(player, replay):
    page = "<div id=note contenteditable><p><br></p></div>"
    result = replay(page, side(("editContent", "id=note", "<p>Fish &amp; chips</p><p>Tea&nbsp;</p>")))
    assert result.status == "passed", result.message
    assert player.read("[...note.children].map((each) => each.textContent.trim())") == ["Fish & chips", "Tea"]
