import os
import signal

from selenium.webdriver import Keys

from tests.flows.recording.outline import outline

DRAG_AND_DROP = """
<p id="native" draggable="true">Native</p><p id="pointer" style="user-select: none">Pointer</p>
<div id="bin" role="region" aria-label="Bin" style="height: 99px" ondragover="return false"></div>
"""
CLOSED_ROOT = """<div id="host" style="width: 150px"></div><script>
host.attachShadow({ mode: "closed" }).innerHTML = '<input aria-label="Inner" style="width: 100%">'</script>"""


def test_clicks_of_each_kind_are_one_step_each(recorder, user, site):
    recorder.start_directly(
        site.put("""<button id="a" onclick="this.remove()"><b>Gone</b></button><button id="b">Twice</button>
        <label id="c">Agree <input type="checkbox" checked></label>
        <label id="d">Styled <input type="checkbox" hidden></label>""")
    )
    recorder.click("#a b")
    recorder.pointer_at("#b").double_click().perform()
    recorder.pointer_at("#b").context_click().perform()
    recorder.click("#c")
    recorder.click("#d")
    user.run("b.click(); b.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }))")
    assert outline(recorder.stop_and_load())[1:] == [
        ("click", "Gone"),
        ("click", "Twice", 2),
        ("click", "Twice", "right"),
        ("check", "Agree", False),
        ("click", "Styled"),
    ]


def test_typing_is_one_fill_for_each_field_and_enter_is_one_step(recorder, user, site):
    site.put("Sent", "/sent")
    recorder.start_directly(
        site.put("""<form action="/sent"><textarea aria-label="Notes"></textarea>
        <div contenteditable aria-label="Story"><p>Old</p></div>
        <input aria-label="City"><button>Go</button></form>""")
    )
    recorder.fill("textarea", f"One 1{Keys.ENTER}Twx{Keys.BACKSPACE}o")
    recorder.fill("div p", f"New{Keys.TAB}")
    composing = {"text": "とう", "selectionStart": 2, "selectionEnd": 2}
    user.driver.execute_cdp_cmd("Input.imeSetComposition", composing)
    user.driver.execute_cdp_cmd("Input.insertText", {"text": "東京 7"})
    recorder.leave_by(lambda: user.press(Keys.ENTER))
    assert outline(recorder.stop_and_load())[1:] == [
        ("fill", "Notes", "One 1\nTwo"),
        ("fill", "Story", "New"),
        ("fill", "City", "東京 7"),
        ("press", "City", "Enter"),
    ]


def test_drags_and_uploads(recorder, user, site, tmp_path):
    (tmp_path / "my photo.png").touch()
    recorder.start_directly(site.put(f'{DRAG_AND_DROP}<input type="file" aria-label="Photo">'))
    recorder.drag("#pointer", "#bin")
    recorder.drag("#native", "#bin")
    user.find("input").send_keys(str(tmp_path / "my photo.png"))
    assert outline(recorder.stop_and_load())[1:] == [
        ("drag", "Pointer", "Bin"),
        ("drag", "Native", "Bin"),
        ("upload", "Photo", ["my photo.png"]),
    ]


def test_steps_in_frames_and_closed_roots_carry_the_way_in(recorder, site, other_site):
    frame = other_site.put("<button>Framed</button>", "/frame")
    recorder.start_directly(site.put(f'{CLOSED_ROOT}<iframe title="Widget" src="{frame}"></iframe>'))
    recorder.fill("#host", "deep")
    recorder.click("button", ["iframe"])
    flow = recorder.stop_and_load()
    assert outline(flow)[1:] == [("fill", "Inner", "deep"), ("click", "Framed")]
    assert flow.steps[1].target.chain.locators[0].locator.closed_root
    assert "Widget" in flow.steps[2].target.chain.frames[0].description


def test_only_the_navigations_that_the_user_made_are_steps(recorder, user, site, other_site):
    site.put('<button onclick="location.reload()">Again</button>', "/next")
    elsewhere = other_site.put("Elsewhere", "/else")
    recorder.start_directly(site.put('<a href="/next" rel="noreferrer">Next</a>'))
    recorder.click_through("a")
    for move in (user.driver.back, user.driver.forward, user.driver.refresh):
        move()
        user.wait(lambda: user.run("return performance.now() > 100"))
    recorder.click_through("button")
    user.driver.get(elsewhere)
    flow = recorder.stop_and_load()
    assert flow.base_url == site.origin
    assert outline(flow) == [
        ("navigate", "/"),
        ("click", "Next"),
        *[("history", move) for move in ("back", "forward", "reload")],
        ("click", "Again"),
        ("navigate", elsewhere),
    ]


def test_the_back_button_within_one_document_is_a_step(recorder, user, site):
    recorder.start_directly(site.put("""<button onclick="history.pushState(0, '', '/two')">Two</button>"""))
    recorder.click("button")
    user.driver.back()
    assert outline(recorder.stop_and_load())[1:] == [("click", "Two"), ("history", "back")]


def test_new_tabs_are_numbered_and_only_the_users_own_is_a_step(recorder, user, site):
    there = site.put("<button>There</button>", "/there")
    recorder.start_directly(site.put('<a href="/there" target="_blank">Open</a>'))
    recorder.click("a")
    user.driver.switch_to.window(user.wait(lambda: user.target_at("/there")))
    recorder.click("button")
    user.driver.close()
    user.to_page()
    user.driver.switch_to.new_window("tab")
    user.driver.get(there)
    user.wait(lambda: user.run("return performance.now() > 300"))
    user.driver.close()
    assert [(step.kind, step.tab) for step in recorder.stop_and_load().steps] == [
        *[("navigate", 0), ("click", 0), ("click", 1)],
        *[("open_tab", 2), ("navigate", 2), ("close_tab", 2)],
    ]


def test_assertions_hover_and_dialog_answers_are_added_on_request(recorder, user, site):
    recorder.start_directly(
        site.put('<a href="/away">Go  <b>on</b></a><input aria-label="Size" value="XL">', "/a")
    )
    with user.side_panel():
        for purpose in ("hover", "visible", "absent", "text", "value"):
            user.wait(user.find("#adding").is_displayed)
            user.find(f"[data-purpose={purpose}]").click()
            recorder.point_out("input" if purpose == "value" else "a")
            user.to_popup("?panel")
        user.find("[data-purpose=url]").click()
        user.sees("#steps .step:last-child", "the address")
        recorder.answer_dialog(text="Yes")
        recorder.answer_dialog(accept=False)
    assert outline(recorder.stop_and_load())[1:] == [
        *[(kind, "Go on") for kind in ("hover", "expect_visible", "expect_absent")],
        ("expect_text", "Go on", "Go on"),
        ("expect_value", "Size", "XL"),
        ("expect_url", "/a"),
        ("dialog", "Yes"),
        ("dialog", False),
    ]


def test_a_pause_records_nothing_but_where_the_user_went(recorder, user, site):
    site.put("<button>After</button>", "/after")
    recorder.start_directly(site.put('<a href="/after">Unseen</a>'))
    recorder.toggle_pause("Paused")
    recorder.click_through("a")
    recorder.toggle_pause("Recording")
    recorder.click("button")
    assert outline(recorder.stop_and_load()) == [
        ("navigate", "/"),
        ("navigate", "/after"),
        ("click", "After"),
    ]


def test_no_click_is_lost_with_the_page_that_it_leaves(recorder, site):
    recorder.start_directly(
        site.put("""<button onpointerdown="location.search = Math.random()">On</button>""")
    )
    for _ in range(20):
        recorder.click_through("button")
    assert outline(recorder.stop_and_load())[1:] == [("click", "On")] * 20


def test_a_killed_host_and_a_stopped_worker_lose_and_double_nothing(recorder, user, site):
    recorder.start_directly(
        site.put('<button id="a">A</button> <button id="b">B</button> <button id="c">C</button>')
    )
    recorder.click("#a")
    frozen = user.host_pid()
    os.kill(frozen, signal.SIGSTOP)
    try:
        recorder.click("#b")
    finally:
        os.kill(frozen, signal.SIGKILL)
    user.wait(lambda: user.has_other_host_than(frozen))
    with user.worker_stopped():
        recorder.click("#c")
    assert outline(recorder.stop_and_load())[1:] == [("click", "A"), ("click", "B"), ("click", "C")]


def test_starting_and_stopping_again_on_one_page_doubles_nothing(recorder, user, site):
    user.visit(site.put("<button>Once</button>"))
    for _ in range(2):
        recorder.press_in_popup("#record", closes=True)
        user.run_in_extension("return chrome.runtime.sendMessage({ type: 'start_recording', tab: 1 })")
        user.to_page()
        recorder.click("button")
        assert outline(recorder.stop_and_load()) == [("navigate", "/"), ("click", "Once")]
        recorder.click("button")
    assert user.run_in_extension("return chrome.scripting.getRegisteredContentScripts()") == []
    assert user.run("return chrome.storage.session.get()") == {}


def test_a_step_tells_a_direct_pointer_from_one_that_overshoots(recorder, user, site):
    recorder.start_directly(site.put('<button style="margin: 99px">Aim</button>'))
    x, y = user.centre_of("button")
    # All at one stated moment, so that a slow machine does not hesitate.
    common = {"y": y, "timestamp": user.run("return Date.now() / 1000")}
    press = {"x": x, "button": "left", "clickCount": 1}
    for offsets in ([0], [80, 0, 80, 0]):
        moves = [{"type": "mouseMoved", "x": x + each} for each in offsets]
        for event in (*moves, {"type": "mousePressed", **press}, {"type": "mouseReleased", **press}):
            user.driver.execute_cdp_cmd("Input.dispatchMouseEvent", common | event)
    assert [step.target.approach for step in recorder.stop_and_load().steps[1:]] == ["direct", "corrective"]
