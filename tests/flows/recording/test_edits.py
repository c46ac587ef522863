"""Edits of recordings and saved flows. Each test also reads the journal anew, as the next host would."""

import json
from itertools import count
from pathlib import Path

import msgspec
import pytest

from surefoot.chains.ranking import build_chain
from surefoot.errors import InputError
from surefoot.flows import steps as s
from surefoot.flows.file import load_flow, save_flow
from surefoot.flows.flow import Flow, target_for
from surefoot.flows.recording import edits, events, saved
from surefoot.flows.recording.journal import Journal, drop_unchanged, opened_from, unfinished
from surefoot.messaging.framing import MAX_OUTGOING_BYTES
from surefoot.messaging.step_forms import step_form
from surefoot.model.facts import Capture
from surefoot.model.locator import Css, Locator
from surefoot.model.settings import Settings

SITE = "https://shop.example"
FIELD = s.Target(words="the field")
HOME = s.Navigate(url="/")
RELEASES = Path(__file__).parents[2] / "compatibility/stored"
_ids = count()


def secret(name):
    return s.Variable(variable=name, secret=True)


def chain_of(name, **described):
    element = {
        "facts": [
            {"query": {"by": "role", "role": "button", "name": name}, "count": 1},
            {"query": {"by": "markup", "id": "it"}, "count": 1},
        ],
        "fingerprint": {"element": {"tag": "button", "role": "button", "name": name, **described}},
    }
    return target_for(build_chain(msgspec.convert({"element": element}, Capture), Settings())).chain


def button(name):
    return s.Target(chain=chain_of(name))


def stored(*steps, name="flow", **fields):
    save_flow(Flow(name=name, base_url=SITE, steps=steps, **fields), saved.path_of(name))
    return saved.path_of(name)


def opened(*steps, **fields):
    stored(*steps, **fields)
    journal = Journal("one")
    journal.open("flow")
    return journal


def add(journal, kind, **fields):
    """Twice, as after a host that died before it answered. A number stands for the step at that place."""
    if isinstance(fields.get("step"), int):
        fields["step"] = journal.draft.entries[fields["step"]].event.id
    event = kind(id=str(next(_ids)), **fields)
    journal.add(event)
    journal.add(event)


def flow_of(journal):
    assert Journal("one").draft.flow("flow") == journal.draft.flow("flow")
    return journal.draft.flow("flow")


def steps_of(journal):
    return list(flow_of(journal).steps)


def on_disk(home):
    return "".join(path.read_text("utf-8") for path in home.rglob("*.json*"))


def test_undo_goes_back_through_steps_and_edits_and_stops_at_the_saved_flow():
    journal = opened(HOME, s.Press(key="a"), s.Press(key="b"))
    states = []
    for kind, fields in [
        (edits.Moved, {"step": 2, "by": -1}),
        (events.Typed, {"ref": 1, "chain": chain_of("PIN"), "value": events.Secret("PIN")}),
        (edits.VariableRenamed, {"variable": "PIN", "to": "CODE"}),
        (events.Pressed, {"ref": 2, "chain": chain_of("Go")}),
        (edits.MadePlain, {"variable": "CODE", "text": "1234"}),
        (edits.Deleted, {"step": 3}),
        (edits.Changed, {"step": 0, "slot": "url", "value": "/other"}),
    ]:
        states.append(flow_of(journal))
        add(journal, kind, **fields)
        assert flow_of(journal) != states[-1]
    for state in [*reversed(states), states[0]]:
        add(journal, edits.Undone)
        assert flow_of(journal) == state
    assert not journal.editor.is_changed


def test_undoing_an_edit_keeps_the_typing_that_went_on_after_it():
    journal = opened(HOME, s.Press(key="a"))
    add(journal, events.Typed, ref=1, chain=chain_of("Name"), value="ad")
    add(journal, edits.Deleted, step=1)
    add(journal, events.Typed, ref=1, value="ada")
    add(journal, edits.Undone)
    _, press, fill = steps_of(journal)
    assert (press.key, fill.value) == ("a", "ada")


def fill(value, shown=None):
    return s.Fill(target=FIELD, value=value, effect=s.Effect(shows="value", text=shown))


def select(*options):
    return s.Select(target=FIELD, options=options)


@pytest.mark.parametrize(
    ("step", "slot", "value", "expected"),
    [
        (fill("5551", "(555) 1"), "value", "777", fill("777")),
        (fill("5551", "(555) 1"), "effect.text", "555-1", fill("5551", "555-1")),
        (fill("tag,", ""), "value", "other,", fill("other,", "")),
        (s.Press(key="End", effect=s.Effect(shows="value", text="9")), "key", "Home", s.Press(key="Home")),
        (s.Navigate(url=("/a?t=", secret("T"))), "url.0", "/b?", s.Navigate(url=("/b?", secret("T")))),
        (select("S", "M"), "options.1", "L", select("S", "L")),
        (select("S", "M"), "options.0", "", select("M")),
        (select("S"), "options.1", "L", select("S", "L")),
        (s.Upload(target=FIELD, files=("a",)), "files.0", "b", s.Upload(target=FIELD, files=("b",))),
        (s.Check(target=FIELD), "checked", False, s.Check(target=FIELD, checked=False)),
        (s.ExpectText(target=FIELD, text="a"), "text", "", s.ExpectText(target=FIELD, text="")),
        (s.AnswerDialog(), "text", "yes", s.AnswerDialog(text="yes")),
    ],
)
def test_a_part_of_a_step_is_changed(step, slot, value, expected):
    assert slot in [each.slot for each in step_form(step).slots]
    journal = opened(step)
    add(journal, edits.Changed, step=0, slot=slot, value=value)
    assert steps_of(journal) == [expected]


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        (edits.Changed, {"step": 0, "slot": "key", "value": ""}, "Key cannot be empty"),
        (edits.Changed, {"step": 0, "slot": "key", "value": True}, "takes text"),
        (edits.Changed, {"step": 0, "slot": "kind", "value": "click"}, "no such part"),
        (edits.Changed, {"step": 1, "slot": "files.0", "value": ""}, "File cannot be empty"),
        (edits.Changed, {"step": 0, "slot": "key", "value": "c", "was": "b"}, "changed meanwhile"),
        (edits.VariableRenamed, {"variable": "GONE", "to": "C"}, "changed meanwhile"),
        (edits.MadePlain, {"variable": "GONE", "text": "c"}, "changed meanwhile"),
        (edits.Repicked, {"step": 0, "ref": 0, "chain": chain_of("New")}, "no element to pick"),
        (edits.Repicked, {"step": 1, "ref": 0}, "No locator finds"),
        (edits.VariableRenamed, {"variable": "A", "to": "1 a"}, "cannot name a variable"),
        (edits.VariableRenamed, {"variable": "A", "to": "B"}, "already has a variable"),
        (edits.VariableRenamed, {"variable": "A", "to": "USER"}, "The system sets"),
        (edits.SetupChosen, {"setup": "flow.json"}, "circle"),
        (edits.SetupChosen, {"setup": "gone.json"}, "cannot be read"),
        (edits.MadeSecret, {"step": 0, "slot": "key"}, "no text"),
        (edits.MadeSecret, {"step": 3, "slot": "value"}, "Step 2 finds its element only by that text"),
    ],
)
def test_an_edit_that_cannot_be_used_is_refused_and_leaves_no_trace(kind, fields, cause, home):
    upload = s.Upload(target=FIELD, files=("a",))
    journal = opened(s.Press(key="a"), upload, fill(secret("A")), fill("field"), variables={"B": "b"})
    before = on_disk(home)
    with pytest.raises(InputError, match=cause):
        add(journal, kind, **fields)
    assert (on_disk(home), journal.editor.is_changed) == (before, False)


def test_a_new_pick_drops_what_described_the_old_element_and_keeps_the_read_back():
    spot, effect = s.Spot(x=1, y=1), s.Effect(shows="tick", text="true")
    journal = opened(
        s.Click(target=FIELD, spot=spot, control="Old", effect=effect, tab=1),
        s.Drag(target=FIELD, to=FIELD, spot=spot, to_spot=spot),
    )
    add(journal, edits.Repicked, step=0, ref=0, chain=chain_of("New"))
    add(journal, edits.Repicked, step=1, part="to", ref=0, chain=chain_of("New"))
    assert steps_of(journal) == [
        s.Click(target=button("New"), effect=effect, tab=1),
        s.Drag(target=FIELD, to=button("New"), spot=spot),
    ]
    add(journal, edits.EffectDropped, step=0)
    assert steps_of(journal)[0].effect is None


@pytest.mark.parametrize(
    ("described", "effect", "stays"),
    [
        ({"tag": "canvas", "box": (0, 0, 900, 500)}, None, True),
        ({"tag": "div", "box": (0, 0, 900, 8)}, s.Effect(shows="value", text="80"), True),
        ({"tag": "div", "box": (7, 7, 300, 100)}, None, True),
        ({"tag": "div", "box": (7, 7, 80, 30)}, None, False),
    ],
    ids=["a canvas", "a slider", "the same size", "another size"],
)
def test_a_new_pick_keeps_the_spot_only_where_it_still_means_something(described, effect, stays):
    spot = s.Spot(x=240, y=5, size=(300.4, 100))
    journal = opened(s.Click(target=FIELD, spot=spot, effect=effect))
    add(journal, edits.Repicked, step=0, ref=0, chain=chain_of("New", **described))
    assert (steps_of(journal)[0].spot, steps_of(journal)[0].effect) == (spot if stays else None, effect)


@pytest.mark.parametrize(("shown", "expected"), [("Small", "Large"), ("Small, Red", "Small, Red")])
def test_a_list_must_show_the_option_that_was_picked_in_the_place_of_another(shown, expected):
    journal = opened(s.Click(target=button("Small"), effect=s.Effect(shows="choice", text=shown)))
    add(journal, edits.Repicked, step=0, ref=0, chain=chain_of("Large"))
    assert steps_of(journal)[0].effect == s.Effect(shows="choice", text=expected)


@pytest.mark.parametrize(
    "stored_flow", sorted(RELEASES.glob("*/flow.json")), ids=lambda path: path.parent.name
)
def test_the_flow_of_an_earlier_release_opens_whole_and_survives_an_edit(stored_flow):
    path = saved.path_of("flow")
    path.parent.mkdir(parents=True)
    path.write_bytes(stored_flow.read_bytes())
    flow, journal = load_flow(stored_flow), Journal("one")
    journal.open("flow")
    add(journal, edits.Moved, step=0, by=1)
    assert journal.finish() == "flow"
    first, second, *rest = flow.steps
    assert load_flow(path) == flow.model_copy(update={"steps": (second, first, *rest)})


def test_an_edit_that_a_crash_cut_short_is_taken_when_it_is_sent_again(home):
    journal, path = opened(fill("old")), home / "recordings/one.jsonl"
    edit = edits.Changed(id="edit", step="saved-0", slot="value", value="new", was="old")
    journal.add(edit)
    path.write_bytes(path.read_bytes()[:-9])
    journal = Journal("one")
    assert steps_of(journal) == [fill("old")]
    journal.add(edit)
    assert steps_of(journal) == [fill("new")]


def test_saving_keeps_what_a_person_wrote_and_an_unchanged_file_keeps_its_bytes():
    claim = Locator(Css("#it"))
    worded = s.ExpectVisible(target=s.Target(words="it", chain=chain_of("It"), locators=(claim,)))
    steps = (fill(s.Variable(variable="WHO")), s.Hover(target=s.Target(locators=(claim,))), worded, HOME)
    path = stored(*steps, variables={"WHO": "ada"}, setup="../in.json", viewport={"width": 9, "height": 9})
    written = {"$schema": "flow.schema.json", **json.loads(path.read_text("utf-8")), "name": "By hand"}
    path.write_bytes(text := json.dumps(written, indent=4).replace("\n", "\r\n").encode())
    journal = Journal("one")
    journal.open("flow")
    assert (journal.finish(), path.read_bytes()) == ("flow", text)

    journal.open("flow")
    add(journal, edits.Deleted, step=3)
    assert journal.finish() == "flow"
    assert json.loads(path.read_bytes()) == written | {"steps": written["steps"][:3]}
    assert path.read_bytes().endswith(b"\r\n")

    journal.open("flow")
    add(journal, edits.Promoted, step=2, place=1)
    target = steps_of(journal)[2].target
    assert (target.words, target.locators, target.chain != worded.target.chain) == ("it", (claim,), True)


@pytest.mark.parametrize("changes_meanwhile", [False, True])
def test_saving_twice_makes_one_file_and_never_replaces_a_change_on_disk(changes_meanwhile, home):
    journal = opened(HOME, s.Press(key="a"))
    add(journal, edits.Deleted, step=1)
    if changes_meanwhile:
        stored(s.Press(key="theirs"))
    left = (home / "recordings/one.jsonl").read_bytes()
    name = journal.finish()
    (home / "recordings/one.jsonl").write_bytes(left)
    assert Journal("one").finish() == name == ("flow (edited)" if changes_meanwhile else "flow")
    assert load_flow(saved.path_of(name)).steps == (HOME,)
    assert set(saved.names()) == {"flow", name}
    assert (load_flow(saved.path_of("flow")).steps == (s.Press(key="theirs"),)) == changes_meanwhile


def test_a_flow_is_not_saved_without_steps_and_discarding_leaves_it_as_it_was(home):
    journal = opened(HOME)
    add(journal, edits.Deleted, step=0)
    with pytest.raises(InputError, match="needs a step"):
        journal.finish()
    journal.discard()
    journal.discard()
    assert load_flow(saved.path_of("flow")).steps == (HOME,)
    assert not [*(home / "recordings").iterdir()]


def test_of_the_flows_that_were_left_open_only_the_changed_ones_are_offered():
    add(opened(HOME, HOME), edits.Deleted, step=0)
    Journal("two").open("flow")
    drop_unchanged()
    assert [(each, opened_from(each)) for each in unfinished()] == [("one", "flow")]


def test_the_flows_that_need_a_set_up_flow_follow_its_new_name():
    stored(HOME, name="sign in")
    path = stored(HOME, setup="sign in.json")
    saved.rename("sign in", "log in")
    assert (load_flow(path).setup, saved.setups()) == ("log in.json", {"flow": "log in"})


@pytest.mark.parametrize(
    ("url", "started", "added"),
    [
        (f"{SITE}/cart", 1, []),
        (f"{SITE}/cart", 9, [s.Navigate(url="/cart")]),
        ("https://other.example/", 1, [s.Navigate(url="https://other.example/")]),
    ],
    ids=["already on the site", "typed in afterwards", "on another site"],
)
def test_recording_on_navigates_only_where_it_has_to(url, started, added):
    journal = opened(HOME)
    add(journal, edits.Resumed, tab=70, at=5)
    add(journal, events.Arrived, url=(url,), how="reload", referred=True, started=started, tab=70)
    assert steps_of(journal) == [HOME, *added]


def test_recording_on_counts_on_from_the_tabs_and_variables_of_the_flow():
    steps = (fill(secret("PIN")), s.OpenTab(tab=1), s.OpenTab(tab=2), s.CloseTab(tab=2))
    journal = opened(*steps, variables={"PIN_2": "0"})
    add(journal, edits.Resumed, tab=70, at=5)
    add(journal, events.Typed, ref=1, chain=chain_of("PIN"), value=events.Secret("PIN"), tab=70)
    add(journal, events.Arrived, url=(f"{SITE}/",), how="push", tab=71)
    typed, *rest = steps_of(journal)[len(steps) :]
    assert (typed.tab, typed.value) == (1, secret("PIN_3"))
    assert rest == [s.OpenTab(tab=3), s.Navigate(url="/", tab=3)]


def test_a_text_that_is_made_secret_is_left_nowhere(home):
    journal, text = Journal("one"), "zq wx@77"
    add(journal, events.Arrived, url=(f"{SITE}/",), how="push")
    add(journal, events.Resized, width=800, height=600)
    for length in range(1, len(text) + 1):
        add(journal, events.Typed, ref=1, chain=chain_of("Hint"), value=text[:length])
    add(journal, events.Settled, action=journal.draft.entries[-1].action, shows="value", text="ZQ-WX-77")
    add(journal, events.Picked, ref=2, chain=chain_of(f"Hi {text}"), purpose="text", value=f"Hi {text}!")
    add(journal, events.UrlExpected, url=(f"{SITE}/?q=zq+wx%4077",))
    add(journal, edits.MadeSecret, step=1, slot="value")
    add(journal, edits.VariableRenamed, variable="HINT", to="CLUE")
    add(journal, events.Typed, ref=3, chain=chain_of("Again ZQ-WX-77"), value=text)
    add(journal, events.Typed, ref=3, value=f"{text}!")
    _, typed, check, address, again = steps_of(journal)
    clue = secret("CLUE")
    assert (typed.value, typed.effect, again.value) == (clue, None, (clue, "!"))
    assert (check.text, address.url) == (("Hi ", clue, "!"), ("/?q=", clue))
    assert check.target.chain.locators[0].code() == 'page.locator("#it")'
    assert "zq" not in on_disk(home).lower()
    journal.finish()
    assert "zq" not in on_disk(home).lower()


@pytest.mark.parametrize(("text", "other"), [("1", "item 1"), ("ada", "Canada"), ("button", "buttons")])
def test_a_short_secret_leaves_the_texts_that_only_happen_to_hold_it(text, other):
    kept = s.Fill(target=button(other), value=other)
    journal = opened(fill(text), kept)
    add(journal, edits.MadeSecret, step=0, slot="value")
    assert steps_of(journal) == [fill(secret("SECRET")), kept]


def test_a_variable_keeps_its_default_when_renamed_and_loses_it_when_made_secret(home):
    journal = opened(fill(s.Variable(variable="WHO")), variables={"WHO": "lovelace"})
    add(journal, edits.VariableRenamed, variable="WHO", to="NAME")
    assert flow_of(journal).variables == {"NAME": "lovelace"}
    add(journal, edits.MadeSecret, step=0, slot="value")
    assert steps_of(journal) == [fill(secret("NAME"))]
    journal.finish()
    assert "lovelace" not in on_disk(home)


def test_the_form_of_a_huge_step_fits_in_a_reply():
    form = step_form(select(*["\0" * 30_000] * 500))
    assert (form.is_cut, len(msgspec.json.encode(form)) < MAX_OUTGOING_BYTES) == (True, True)


def test_a_journal_of_release_0_2_is_read(home):
    chain = msgspec.to_builtins(chain_of("Go"))
    lines = [
        {"kind": "arrived", "id": "a", "url": [f"{SITE}/"], "how": "push"},
        {"kind": "picked", "id": "b", "ref": 1, "chain": chain, "purpose": "absent"},
        {"kind": "pressed", "id": "c", "ref": 1, "chain": chain, "beside_control": True},
        {"kind": "pressed", "id": "d", "ref": 1},
        {"kind": "deleted", "id": "e", "step": "d"},
        {"kind": "postponed", "id": "f", "step": "b"},
        {"kind": "promoted", "id": "g", "step": "c", "place": 1},
    ]
    (home / "recordings").mkdir(parents=True)
    (home / "recordings/one.jsonl").write_text("".join(f"\n{json.dumps(each)}" for each in lines))
    steps = steps_of(Journal("one"))
    assert [each.kind for each in steps] == ["navigate", "click", "expect_absent"]
    assert steps[1].target.chain.locators[0] == chain_of("Go").locators[1]
