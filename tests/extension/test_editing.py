"""Mending flows in the real popup, with the real host."""

import os
import signal
from typing import get_args

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from surefoot.flows import steps as s
from surefoot.flows.file import load_flow, save_flow
from surefoot.flows.flow import Flow
from surefoot.flows.wording import step_in_words
from surefoot.model.locator import Css, Locator

FORM = """<label>Nickname <input id=nick oninput="hello.textContent = `Greet ${value}`"></label>
<label>Token <input id=token></label>
<button id=hello>Greet</button> <button id=first>First</button> <button id=second>Second</button>"""
MARKUP = s.Target(words="<img src=x>")
CARD = "4242 4242 4242 4242"
FOCUSED = "return document.activeElement.id"
WORDS = "return [...document.querySelectorAll('.said')].map((each) => each.textContent)"


class Panel:
    def __init__(self, recorder):
        self.recorder, self.user = recorder, recorder.user

    def click(self, selector):
        self.user.wait(lambda: self.user.find(selector).click() or True)

    def open(self, path):
        self.recorder.open_flows()
        self.click(f'.flow[aria-label="{path.stem}"] .open')
        self.user.sees("#recording-status", path.stem)

    def open_step(self, number):
        self.click(f".step:nth-child({number}) .said")
        self.user.find(f".step:nth-child({number}) .step-form")

    def type(self, selector, text):
        self.user.find(selector).send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def lists(self, *words):
        """The steps after the first, which opens the page."""
        try:
            self.user.wait(lambda: self.user.run(WORDS)[1:] == list(words))
        finally:
            assert self.user.run(WORDS)[1:] == list(words)

    def save(self):
        self.click("#stop")
        self.user.sees("#toast", "Saved")


@pytest.fixture
def panel(recorder):
    return Panel(recorder)


def recorded(recorder, url, *clicks, **texts):
    recorder.start_directly(url)
    for id, text in texts.items():
        recorder.fill(f"#{id}", text)
    for target in clicks:
        recorder.click(target)
    return recorder.user.home / "flows" / f"{recorder.stop_and_load().name}.json"


def written(user, name, *steps):
    save_flow(
        Flow(name=name, steps=(s.Navigate(url="/"), *steps)), path := user.home / "flows" / f"{name}.json"
    )
    return path


def journals(user):
    return [*(user.home / "recordings").glob("*.jsonl")]


def test_undo_takes_back_steps_and_edits_across_hosts_and_discard_leaves_nothing(recorder, user, panel, site):
    flows = {*user.home.glob("flows/*")}
    recorder.start_directly(site.put(FORM))
    recorder.click("#first")
    recorder.fill("#nick", "ada")
    recorder.click("#second")
    recorder.open_flows()
    panel.lists('click "First"', 'fill "Nickname" with "ada"', 'click "Second"')
    panel.click(".step:nth-child(2) .delete")
    panel.lists('fill "Nickname" with "ada"', 'click "Second"')
    os.kill(user.host_pid(), signal.SIGKILL)
    panel.click("#undo")
    panel.lists('click "First"', 'fill "Nickname" with "ada"', 'click "Second"')
    panel.click("#undo")
    user.sees("#toast", 'Undone: click "Second"')
    panel.click("#undo")
    panel.lists('click "First"')
    for answer in ("#decline", "#agree"):
        assert journals(user)
        panel.click("#discard")
        user.sees("#question", "Discard this recording?")
        panel.click(answer)
    user.wait(user.find("#record").is_displayed)
    assert (journals(user), {*user.home.glob("flows/*")}) == ([], flows)
    recorder.close_popup()


def test_a_saved_flow_is_edited_reordered_repicked_and_recorded_on(recorder, user, panel, site):
    sign_in = recorded(recorder, site.put(FORM), "#second")
    path = recorded(recorder, site.put(FORM), "#first", nick="ada")
    panel.open(path)
    panel.open_step(2)
    panel.type("#slot-value", "grace\n")
    panel.lists('fill "Nickname" with "grace"', 'click "First"')
    user.find("#move-down").send_keys(Keys.ENTER)
    panel.lists('click "First"', 'fill "Nickname" with "grace"')
    assert user.run(FOCUSED) == "move-down"
    Select(user.find("#setup")).select_by_visible_text(sign_in.stem)

    panel.open_step(2)
    user.click_closing_popup("#repick-target")
    recorder.point_out("#second")
    recorder.open_flows()
    panel.lists('click "Second"', 'fill "Nickname" with "grace"')

    user.click_closing_popup("#record-on")
    recorder.click("#first")
    recorder.open_flows()
    panel.lists('click "Second"', 'fill "Nickname" with "grace"', 'click "First"')
    panel.open_step(3)
    panel.type("#slot-value", "hopper")  # Saving takes it, without Enter.
    panel.save()
    recorder.close_popup()
    flow = load_flow(path)
    assert [(step.kind, step.tab) for step in flow.steps] == [
        (kind, 0) for kind in ("navigate", "click", "fill", "click")
    ]
    assert flow.steps[1].target.chain.fingerprint.element.name == "Second"
    assert (flow.steps[2].value, flow.setup, journals(user)) == ("hopper", sign_in.name, [])


def test_a_value_is_made_secret_and_a_secret_plain(recorder, user, panel, site):
    recorder.start_directly(site.put(FORM))
    recorder.fill("#nick", "moonlight")
    recorder.fill("#token", "public")
    recorder.click("#hello")
    recorder.open_flows()
    panel.lists('fill "Nickname" with "moonlight"', 'fill "Token" with $TOKEN', 'click "Greet moonlight"')
    panel.open_step(2)
    panel.click("#secret-value")
    user.sees("#question", "Remove this text from every step?")
    panel.click("#agree")
    panel.lists('fill "Nickname" with $NICKNAME', 'fill "Token" with $TOKEN', 'click "Greet •••"')
    assert not any(b"moon" in each.read_bytes() for each in journals(user))

    panel.type("#name-value", "TOKEN\n")
    user.sees("#problem", "already has a variable called TOKEN")
    panel.click("#stop")
    user.sees("#problem", "This change was refused")
    panel.type("#name-value", "WHO\n")
    user.sees("#steps", "$WHO")
    panel.open_step(3)
    panel.click("#plain-value")
    panel.type("#slot-value", "public\n")
    panel.lists('fill "Nickname" with $WHO', 'fill "Token" with "public"', 'click "Greet •••"')
    recorder.close_popup()

    recorder.click("#hello")
    path = recorder.stop()
    assert "moon" not in path.read_text(encoding="utf-8")
    assert [step.kind for step in load_flow(path).steps[3:]] == ["click", "click"]


def test_a_flow_that_changed_on_disk_is_kept_and_a_damaged_one_can_be_deleted(recorder, user, panel, site):
    path = recorded(recorder, site.put(FORM), "#first", "#second")
    panel.open(path)
    panel.click(".step:nth-child(2) .delete")
    panel.lists('click "Second"')
    path.write_text("{ half written")
    panel.click("#stop")
    user.sees("#question", f'saved as "{path.stem} (edited)"')
    panel.click("#decline")
    assert len(load_flow(path.with_stem(f"{path.stem} (edited)")).steps) == 2
    assert path.read_text() == "{ half written"

    panel.click(f'.flow[aria-label="{path.stem}"] .open')
    user.sees("#problem", "is not JSON")
    panel.click(f'.flow[aria-label="{path.stem}"] .delete')
    panel.click("#agree")
    user.wait(lambda: not path.exists())
    recorder.close_popup()


def test_every_kind_of_step_is_listed_as_text_and_opens(recorder, user, panel):
    by_locator = s.Target(locators=(Locator(Css("#a > b")),))
    steps = [
        *(s.GoThroughHistory(move="back"), s.OpenTab(tab=1), s.CloseTab(tab=1), s.Scroll(y=30)),
        s.Resize(viewport=s.Viewport(width=800, height=600)),
        *(kind(target=MARKUP) for kind in (s.Click, s.Hover, s.Check)),
        *(kind(target=by_locator) for kind in (s.ExpectVisible, s.ExpectAbsent, s.ExpectChecked)),
        *(kind(target=MARKUP, value="<img src=x>") for kind in (s.Fill, s.ExpectValue)),
        *(s.Drag(target=MARKUP, to=by_locator), s.DragBy(target=MARKUP, path=((4, 0),))),
        *(s.Select(target=MARKUP, options=("S",)), s.ExpectSelected(target=MARKUP, option="S")),
        *(s.Upload(target=MARKUP, files=("a.png",)), s.ExpectText(target=MARKUP, text="a")),
        *(s.Press(key="a"), s.AnswerDialog(), s.ExpectUrl(url="/")),
        s.Unsupported(original="script", reason="<img src=x>"),
    ]
    assert {s.Navigate, *map(type, steps)} == {*get_args(get_args(s.Step)[0])}
    panel.open(written(user, "every kind", *steps))
    panel.lists(*map(step_in_words, steps))
    for number in range(1, len(steps) + 2):
        panel.open_step(number)
        assert not user.find_all("#steps img")
    panel.click("#discard")
    user.wait(user.find("#record").is_displayed)
    assert not user.find("#editing").is_displayed()
    recorder.close_popup()


def test_the_keyboard_alone_opens_changes_moves_and_saves(recorder, user, panel):
    path = written(user, "by keys", s.Press(key="a"), s.Press(key="b"), s.Press(key="c"))
    recorder.open_flows()
    user.find('.flow[aria-label="by keys"] .open').send_keys(Keys.ENTER)
    panel.lists("press a", "press b", "press c")

    def tab_to(id):
        user.wait(lambda: user.run(FOCUSED) == id or user.press(Keys.TAB))

    assert user.run(FOCUSED) == "recording-status"
    tab_to("step_form-saved-3")
    user.press(Keys.ENTER)
    tab_to("slot-key")
    user.press("slip", Keys.ESCAPE, Keys.END, Keys.BACKSPACE, Keys.ENTER)
    user.sees("#problem", "Key cannot be empty")
    user.press(Keys.ESCAPE)
    assert (user.find("#slot-key").get_property("value"), user.find("#problem").text) == ("c", "")
    tab_to("place")
    user.press("2", Keys.ENTER)
    panel.lists("press c", "press a", "press b")
    assert user.run(FOCUSED) == "place"
    user.find("#stop").send_keys(Keys.ENTER)
    user.sees("#toast", "Saved")
    user.wait(lambda: user.run(FOCUSED) == "recording-status")
    recorder.close_popup()
    assert [step.key for step in load_flow(path).steps[1:]] == ["c", "a", "b"]


def test_a_card_number_that_is_typed_into_a_step_is_stored_only_if_the_user_agrees(recorder, user, panel):
    path = written(user, "card", s.Fill(target=MARKUP, value="old"))
    panel.open(path)
    panel.open_step(2)
    panel.type("#slot-value", f"{CARD}\n")
    panel.click("#decline")
    user.sees("#problem", "It was not stored")
    assert not any(CARD in each.read_text(encoding="utf-8") for each in journals(user))
    panel.type("#slot-value", f"test {CARD}\n")
    panel.click("#agree")
    user.sees(".step:nth-child(2) .said", CARD)
    panel.save()
    recorder.close_popup()
    assert load_flow(path).steps[1].value == f"test {CARD}"
    path.unlink()  # Other tests search this folder for the number.


def test_changes_that_outlived_their_browser_are_offered_and_saved(recorder, user, panel):
    path = written(user, "left open", s.Press(key="a"), s.Press(key="b"))
    panel.open(path)
    panel.click(".step:nth-child(2) .delete")
    panel.lists("press b")
    recorder.close_popup()
    user.run_in_extension("return chrome.storage.session.clear()")
    os.kill(user.host_pid(), signal.SIGKILL)
    recorder.open_flows()
    user.sees(".unfinished", 'Changes to "left open" were never saved.')
    assert len(load_flow(path).steps) == 3
    panel.click(".recover")
    user.wait(lambda: not user.find_all(".unfinished"))
    recorder.close_popup()
    assert load_flow(path).steps[1:] == (s.Press(key="b"),)
