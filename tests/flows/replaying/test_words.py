import json
from threading import Event

import pytest

import surefoot
from surefoot.flows.exporting import EXPORTERS, export_flow
from surefoot.flows.file import load_flow
from surefoot.flows.replaying.plan import Options, plans_for
from surefoot.flows.replaying.runner import replay_flow
from surefoot.flows.steps import Click, ExpectAbsent, ExpectUrl, Fill, Target
from surefoot.search.encoding import hashed_encoder
from surefoot.settings import load_settings
from tests.cli.command import run
from tests.flows.replaying.player import write_flow
from tests.plain_words import NONSENSE, SHOP, TWINS, shop, without_a_model

BUY_PHONE = Click(target=Target(words="add phone to cart"))


@pytest.fixture
def flow(player, site):
    site.put(SHOP)
    return write_flow(player.path, site, BUY_PHONE)


def test_the_first_passing_replay_pins_the_words_and_the_next_needs_no_search(player, monkeypatch):
    result = player.play(SHOP, Fill(target=Target(words="email"), value="a@b.test"), BUY_PHONE)
    assert (result.status, result.pinned, result.updated) == ("passed", (2, 3), (2, 3))
    assert player.read("[bought, document.querySelector('input').value]") == ["Phone", "a@b.test"]
    assert "Phone" in result.steps[2].message
    target = load_flow(player.path).steps[2].target
    assert (target.words, target.chain.description) == ("add phone to cart", 'button "Add to cart"')

    pinned = player.path.read_bytes()
    monkeypatch.delattr("surefoot.search.finding.search")
    player.site.put(shop("Phone", "Camera", "Laptop"))
    result = player.again()
    assert (result.status, result.pinned, player.read("bought")) == ("passed", (), "Phone")
    assert player.path.read_bytes() == pinned


def test_a_heal_that_is_written_back_keeps_the_words(player):
    player.play(
        "<h1>Note</h1><button id=keep data-testid=keep>Save</button>", Click(target=Target(words="save"))
    )
    player.site.put("<h1>Note</h1><a href=#>Save</a>")
    result = player.again(update=True)
    assert (result.status, result.updated, result.pinned) == ("healed", (2,), ())
    assert load_flow(player.path).steps[1].target.words == "save"


@pytest.mark.parametrize(
    ("words", "said"),
    [("download", 'too close to call:\n  button "Download"'), (NONSENSE, "Nothing on the page fits")],
)
def test_a_doubt_fails_the_step_and_nothing_is_clicked(player, words, said):
    result = player.play(TWINS, Click(target=Target(words=words)))
    assert (result.status, player.read("window.bought")) == ("failed", None)
    assert said in result.message


def test_a_match_that_is_only_likely_is_named_and_not_acted_on(player):
    form = "<h1>Join</h1><label>Email address <input></label><label>Password <input type=password></label>"
    result = player.play(form, Fill(target=Target(words="backup email address"), value="a@b.test"))
    assert (result.status, player.read("document.querySelector('input').value")) == ("failed", "")
    assert 'sure enough to act on:\n  textbox "Email address"' in result.message


def test_it_waits_for_a_page_that_is_still_drawing_the_right_element(player):
    late = f"<script>setTimeout(() => {{ document.body.innerHTML = {json.dumps(SHOP)}; document.body.ariaBusy = null }}, 700)</script>"
    player.passes(f"<body aria-busy=true><button>Add to cart</button> Phone accessories{late}", BUY_PHONE)
    assert player.read("bought") == "Phone"


def test_a_replay_that_fails_later_pins_nothing(player):
    result = player.play(SHOP, BUY_PHONE, ExpectUrl(url="/elsewhere"))
    assert [each.status for each in result.steps] == ["passed", "passed", "failed"]
    assert load_flow(player.path).steps[1] == BUY_PHONE


def test_a_file_that_changed_meanwhile_is_left_alone(player, flow):
    (plan,) = plans_for([flow], Options(patience=0))
    flow.write_text(edited := flow.read_text() + "\n")
    result = replay_flow(player.session, plan, load_settings(), Event(), lambda *_: None)
    assert (result.status, result.pinned, flow.read_text()) == ("passed", (), edited)
    assert "changed during the replay" in result.warnings[0]


def test_a_read_only_file_passes_with_a_warning(player, flow):
    flow.chmod(0o444)
    result = player.again()
    assert (result.status, load_flow(flow).steps[1]) == ("passed", BUY_PHONE)
    assert "read-only" in result.warnings[0]


def test_an_absence_check_means_what_its_words_meant_earlier(player):
    dismiss = Target(words="accept cookies")
    steps = Click(target=dismiss), ExpectAbsent(target=dismiss)
    assert "still visible" in player.play("<button>Accept cookies</button>", *steps).message
    assert player.play("<button onclick='this.remove()'>Accept cookies</button>", *steps).pinned == (2, 3)
    assert load_flow(player.path).steps[2].target.chain.description == 'button "Accept cookies"'
    with pytest.raises(surefoot.InputError, match=r"step 2 .* words alone cannot show"):
        player.play(SHOP, ExpectAbsent(target=dismiss))


@pytest.mark.parametrize(
    ("words", "cause"),
    [(" ", "field target.words"), ("a " * 999, "step 1 .* at most")],
    ids=["blank", "long"],
)
def test_unusable_words_are_refused_before_a_browser_starts(tmp_path, words, cause):
    path, step = tmp_path / "flow.json", {"kind": "click", "target": {"words": words}}
    path.write_text(json.dumps({"version": 1, "name": "", "steps": [step]}))
    with pytest.raises(surefoot.InputError, match=cause):
        plans_for([path], Options())


def test_only_a_pinned_flow_is_exported(player, flow):
    for target in EXPORTERS:
        with pytest.raises(surefoot.InputError, match=r"step 2.*surefoot replay"):
            export_flow(load_flow(flow), target)
    player.again()
    for target in EXPORTERS:
        assert "Phone" in export_flow(load_flow(flow), target), target


def test_the_command_and_the_report_say_what_was_pinned_and_that_the_fallback_answered(flow, home, tmp_path):
    without_a_model(home)
    result = run("replay", flow, "--patience", "0", "--html", tmp_path / "report.html")
    assert result.returncode == 0, result.stdout
    assert f"Pinned words to chains in {flow}: step 2." in result.stdout
    report = (tmp_path / "report.html").read_text("utf-8")
    for said in (hashed_encoder().notice, '"add phone to cart" is the button "Add to cart"'):
        assert said in result.stdout
        assert said in report
    assert "data:image/png" in report
