import json
from xml.etree import ElementTree

import pytest

from surefoot import history
from surefoot.flows import steps as s
from surefoot.flows.file import load_flow
from tests.cli.command import run
from tests.flows.replaying.player import css, write_flow
from tests.plain_words import without_a_model

LOG = "<script>log = []; onclick = (event) => log.push(event.target.id)</script>"
OLD = LOG + "<p style='margin-top: 300px'><button data-testid=save-draft>Save</button></p>"
HEALABLE = LOG + "<button id=only>Save</button>"
TWINS = LOG + "<p><button id=upper>Save</button></p><p><button id=lower>Save</button></p>"


@pytest.fixture
def save(player):
    return player.record(OLD, "button")


def suggestions(result, number=2):
    return result.steps[number - 1].findings[0].suggestions


def test_a_refusal_gives_each_suggestion_with_its_code_and_clicks_none(player, save):
    result = player.play(TWINS, s.Click(target=save))
    assert (result.status, player.read("log")) == ("failed", [])
    assert {each.code for each in suggestions(result)} == {'page.locator("#upper")', 'page.locator("#lower")'}


def test_a_taken_suggestion_and_what_follows_it_store_nothing(player, save):
    before, after = css("p #upper"), css("p #lower")
    steps = s.Hover(target=before), s.Click(target=save), s.Hover(target=after)
    result = player.play(TWINS, *steps, take_suggestions=True, update=True)
    first, second = suggestions(result, 3)
    (clicked,) = player.read("log")
    assert (result.status, first.taken, second.taken, clicked in first.code) == ("healed", True, False, True)
    assert (result.updated, load_flow(player.path).steps[2:]) == ((2,), steps[1:])
    locators = [*before.locators, save.chain.locators[0].locator, *after.locators]
    assert history.tallies(player.site.origin, locators) == [(1, 0), (0, 0), (0, 0)]


def test_words_after_a_taken_suggestion_are_not_pinned(player, save, home):
    without_a_model(home)
    steps = s.Click(target=save), s.Click(target=s.Target(words="Publish"))
    result = player.play(TWINS + "<button>Publish</button>", *steps, take_suggestions=True)
    assert (result.status, result.pinned) == ("healed", ())


def test_a_suggestion_is_taken_only_once_the_time_is_up(player, save):
    late = "<script>setTimeout(() => document.body.innerHTML = `<button id=real data-testid=save-draft>Save</button>`, 700)</script>"
    player.passes(TWINS + late, s.Click(target=save), take_suggestions=True)
    assert player.read("log") == ["real"]


def test_a_check_never_takes_a_suggestion(player, save):
    for check in (s.ExpectVisible(target=save), s.ExpectText(target=save, text="Save")):
        result = player.play(TWINS, check, take_suggestions=True)
        assert (result.status, [each.taken for each in suggestions(result)]) == ("failed", [False, False])


@pytest.mark.parametrize("is_imported", [False, True])
@pytest.mark.parametrize("switch", ["flag", "setting", "step"])
def test_suggest_only_turns_a_heal_into_a_suggestion(
    player, save, switch, is_imported, monkeypatch, tmp_path
):
    if switch == "setting":
        (tmp_path / "surefoot.toml").write_text("suggest_only = true")
        monkeypatch.chdir(tmp_path)
    click = s.Click(target=css("#gone", "button") if is_imported else save, suggest_only=switch == "step")
    result = player.play(HEALABLE, click, suggest_only=switch == "flag", take_suggestions=True)
    assert (result.status, player.read("log")) == ("failed", [])
    assert [each.element for each in suggestions(result)] == ['button "Save"']


def test_a_steps_suggest_only_is_its_own_and_survives_update(player, save):
    steps = s.Click(target=css("button"), suggest_only=True), s.Click(target=save)
    assert player.play(HEALABLE, *steps, update=True).updated == (2, 3)
    assert [each.suggest_only for each in load_flow(player.path).steps] == [False, True, False]


@pytest.mark.parametrize("flags", [[], ["--take-suggestions", "--fail-on-heal"]])
def test_every_report_has_the_suggestions_and_says_if_one_was_taken(player, save, site, tmp_path, flags):
    site.put(TWINS)
    flow = write_flow(tmp_path / "flow.json", site, s.Click(target=save))
    junit, html = tmp_path / "junit.xml", tmp_path / "report.html"
    done = run("replay", flow, "--timeout=.2", "--json", "--junit", junit, "--html", html, *flags)
    assert done.returncode == 1
    step = json.loads(done.stdout)["flows"][0]["steps"][1]
    best = step["findings"][0]["suggestions"][0]
    assert (step["status"], best["taken"]) == (("healed", True) if flags else ("failed", False))
    player.driver.get(html.as_uri())
    in_junit = "".join(ElementTree.parse(junit).getroot().itertext())
    for text in (done.stderr, in_junit, player.read("document.body.innerText")):
        assert best["code"] in text
        assert best["reason"] in text
        assert ("TOOK A SUGGESTION" in text) == bool(flags)


def test_taking_suggestions_and_only_suggesting_exclude_each_other(tmp_path):
    done = run("replay", tmp_path / "flow.json", "--take-suggestions", "--suggest-only")
    assert (done.returncode, "contradict" in done.stderr) == (2, True)
