from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from surefoot.flows.file import load_flow
from tests.flows.recording.outline import outline

PAGE = '<button id="save" data-testid="save">&lt;b>Save</button><button id="slip">Slip</button>'
NAMELESS = '<div><div style="height: 30px"></div><div style="height: 30px"></div></div>'


def test_lists_the_steps_flags_weak_ones_and_takes_edits(recorder, user, site):
    recorder.start_directly(site.put(PAGE + NAMELESS))
    for target in ("#save", "#slip", "div div + div"):
        recorder.click(target)
    recorder.open_flows()
    user.sees(".step:nth-child(4)", "Weak")
    user.sees(".step:nth-child(2)", '"<b>Save"')
    assert len(user.find_all(".step .warning")) == 1
    user.find(".step:nth-child(3) .delete").click()
    user.wait(lambda: len(user.find_all(".step")) == 3)
    user.find(".step:nth-child(2) .explain").click()
    second = user.find(".locators li:nth-child(2) code").text
    user.find(".promote").click()
    user.sees(".locators li:first-child", second)
    recorder.close_popup()
    flow = recorder.stop_and_load()
    assert outline(flow)[1:] == [("click", "<b>Save"), ("click", "")]
    first, former, *_ = flow.steps[1].target.chain.locators
    assert first.confidence < former.confidence


def test_an_absence_moves_behind_the_step_that_removes_the_element(recorder, user, site):
    recorder.start_directly(site.put("<p id=note>Draft</p><button onclick='note.remove()'>Discard</button>"))
    recorder.pick_directly("absent", "#note")
    recorder.click("button")
    recorder.open_flows()
    user.find(".step:nth-child(3)")
    user.find(".postpone").click()
    user.find(".step:last-child .postpone")
    recorder.close_popup()
    assert [step.kind for step in recorder.stop_and_load().steps] == ["navigate", "click", "expect_absent"]


def test_a_saved_flow_is_renamed_exported_and_deleted(recorder, user, site, tmp_path):
    recorder.start_directly(site.put(PAGE))
    recorder.click("#save")
    path = recorder.stop()
    recorder.open_flows()
    user.find(".flow")
    assert not user.find("#adding").is_displayed()
    user.driver.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
    )

    def rename(name):
        user.find(".flow input").clear()
        user.find(".flow input").send_keys(f"{name}\n")

    rename("../out")
    user.sees("#problem", "cannot be a file's name")
    rename("Save it")
    user.find('.flow[aria-label="Save it"] .show-export').click()
    user.find(".download").click()
    user.wait((tmp_path / "Save it.json").exists)
    assert load_flow(tmp_path / "Save it.json").name == "Save it"
    assert not path.exists()

    Select(user.find(".flow select")).select_by_value("playwright-python")
    assert not user.find(".download").is_displayed()
    script = path.with_name("Save it_test.py")
    user.find(".save-export").click()
    user.sees(".outcome", str(script))
    written = script.read_text(encoding="utf-8")
    assert "get_by_test_id" in written

    script.write_text("# mine")
    for answer, text in (("#decline", "# mine"), ("#agree", written)):
        user.find(".save-export").click()
        user.sees("#question", "holds something else")
        user.find(answer).click()
        user.wait(lambda text=text: script.read_text(encoding="utf-8") == text)
    user.sees(".outcome", str(script))

    user.find(".copy-export").click()
    user.sees("#toast", "Copied")
    field = user.run("return document.body.appendChild(document.createElement('textarea'))")
    field.send_keys(Keys.CONTROL, "v")
    assert field.get_property("value") == written

    user.find(".flow .delete").click()
    user.sees("#question", 'Delete "Save it"')
    user.find("#agree").click()
    user.wait(lambda: not user.find_all('.flow[aria-label="Save it"]'))
    assert not path.with_name("Save it.json").exists()
    recorder.close_popup()


def test_lists_more_steps_than_one_reply_holds_and_leaves_an_unchanged_list_alone(recorder, user, site):
    recorder.start_directly(site.put(PAGE))
    add_long_steps = """const url = Array(20).fill("語".repeat(60));
        const record = (id) => chrome.runtime.sendMessage({ type: "host", request:
          { type: "record", recording: arguments[0], event: { kind: "url_expected", id: `${id}`, url } } });
        return Promise.all([...Array(400).keys()].map(record))"""
    user.run_in_extension(add_long_steps, recorder.recording_id())
    assert user.ask_host("steps", recording=recorder.recording_id())["next"]
    user.open_popup()
    last = user.find(".step:nth-child(401):last-child")
    user.run("return import('./recording.js').then(({ refreshRecording }) => refreshRecording())")
    assert user.run("return arguments[0].isConnected", last)
    recorder.close_popup()
