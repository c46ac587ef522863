"""Picking and recording on pages that fight back."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.flows.recording.outline import outline

# The driver's own scripts suffer on these pages too, so the controls stand at known spots.
BUTTON, FIELD, AROUND = (60, 30), (60, 90), (300, 150)
CONTROLS = """<button type="button" style="position: fixed; left: 10px; top: 10px; width: 99px; height: 40px">Go</button>
<input aria-label="Note" style="position: fixed; left: 10px; top: 70px; width: 99px; height: 40px">"""
STRICT = "default-src 'none'; style-src-attr 'unsafe-inline'; require-trusted-types-for 'script'; trusted-types 'none'"
BUILT_INS = """<script>
const broken = () => { throw new Error("Not yours"); };
for (const each of [Element, Node, EventTarget, Document, Event, Map, Set, WeakMap]) {
  for (const name of Object.getOwnPropertyNames(each.prototype))
    Object.defineProperty(each.prototype, name, { get: broken });
}
getComputedStyle = requestAnimationFrame = setTimeout = JSON.stringify = Array.prototype.map = broken;
</script>"""
NAMES_OF_EVERY_PROPERTY = """<script>
function namesOf(object) { const names = []; for (const name in object) names.push(name); return names; }
const named = (tag, names) => names.map((name) => `<${tag} hidden name="${name}"></${tag}>`).join("");
</script>"""
FIELDS = f"""{NAMES_OF_EVERY_PROPERTY}<form aria-label="Order" style="height: 200px">{CONTROLS}</form><script>
document.forms[0].insertAdjacentHTML("beforeend", named("input", namesOf(document.forms[0])))</script>"""
IMAGES = f"""{NAMES_OF_EVERY_PROPERTY}{CONTROLS}<embed hidden id="answerExtension"><p id="chrome"></p><script>
document.body.insertAdjacentHTML("beforeend", named("img", namesOf(document)))</script>"""
RE_RENDERING = f"""{CONTROLS}<p id="part"></p><script>
const [button] = document.body.children;
let last = button;
setInterval(() => {{
  last.replaceWith(last = button.cloneNode(true));
  part.innerHTML = `<b>${{Math.random()}}</b>`;
}}, 10);
</script>"""
MODAL = f"<dialog>{CONTROLS}</dialog><script>document.querySelector('dialog').showModal()</script>"
# The parser stops nesting at 512.
DEEP = f"""<body><script>
let parent = document.body;
for (let depth = 0; depth < 2000; depth++) parent = parent.appendChild(document.createElement("span"));
parent.innerHTML = `{CONTROLS}`;
</script>"""
PAGES = {
    "strict policy": (CONTROLS, {"Content-Security-Policy": STRICT}),
    "overridden built-ins": (CONTROLS + BUILT_INS, {}),
    "fields named like a form's properties": (FIELDS, {}),
    "images named like the document's properties": (IMAGES, {}),
    "constant re-rendering": (RE_RENDERING, {}),
    "modal dialog": (MODAL, {}),
    "deep nesting": (DEEP, {}),
    "beside a megabyte of text": (
        f'<div style="height: 200px">{CONTROLS}<p>{"1 2 " * 250_000}</p></div>',
        {},
    ),
}


def picked(user, description):
    user.wait(lambda: (user.ask_host("view")["pick"] or {}).get("description", "").startswith(description))
    user.to_page()


@pytest.mark.parametrize("name", PAGES)
def test_picks_and_records(recorder, user, site, name):
    html, headers = PAGES[name]
    user.start_picking(site.put(html, headers=headers))
    for spot, description in ((FIELD, 'textbox "Note"'), (BUTTON, 'button "Go"')):
        user.point_at(spot, click=True)
        picked(user, description)

    recorder.start_directly()
    user.point_at(BUTTON, click=True)
    user.point_at(FIELD, click=True)
    user.press("hi", Keys.ESCAPE)
    assert outline(recorder.stop_and_load())[1:] == [
        ("click", "Go"),
        ("fill", "Note", "hi"),
        ("press", "Note", "Escape"),
    ]


def test_a_form_whose_fields_hide_its_properties_is_itself_picked_walked_and_recorded(recorder, user, site):
    user.start_picking(site.put(FIELDS))
    user.point_at(AROUND, click=True)
    picked(user, 'form "Order"')
    for key, description in ((Keys.DOWN, "button"), (Keys.RIGHT, "textbox"), (Keys.UP, "form")):
        user.press(key)
        picked(user, description)

    recorder.start_directly()
    user.point_at(AROUND, click=True)
    user.ask_worker("add_step", purpose="text")
    user.to_page()
    user.point_at(AROUND, click=True)
    assert outline(recorder.stop_and_load())[1:] == [("click", "Order"), ("expect_text", "Order", "Go")]


def test_a_megabyte_of_text_is_picked_and_expected_and_can_be_typed_into(recorder, user, site):
    text = "1 2 " * 250_000 + "end"
    box = 'style="display: block; height: 50px; width: 400px; margin: 0; overflow: hidden"'
    user.start_picking(site.put(f"<p {box}>{text}</p><textarea {box}>{text}</textarea>"))
    user.point_at(BUTTON, click=True)
    user.card_says("1 2 1 2")
    recorder.start_directly()
    recorder.pick_directly("text", "p")
    user.point_at(FIELD, click=True)
    ActionChains(user.driver).key_down(Keys.CONTROL).send_keys(Keys.END).key_up(Keys.CONTROL).perform()
    user.press("ed")
    _, expectation, fill = recorder.stop_and_load().steps
    assert (expectation.text == text, fill.value == f"{text}ed") == (True, True)


def test_a_step_that_the_browser_has_no_room_for_is_marked_as_not_recorded(recorder, user, site):
    recorder.start_directly(site.put("<button>Go</button>"))
    user.run_in_extension("""const { session } = chrome.storage;
        return chrome.runtime.sendMessage({ type: "deliver" }).then(() => session.getBytesInUse())
          .then((used) => session.set({ ballast: "x".repeat(session.QUOTA_BYTES - used - 1000) }))""")
    user.to_page()
    recorder.click("button")
    assert "no room" in recorder.stop_and_load().steps[-1].reason


def test_the_card_comes_back_when_the_page_removes_it(user, site):
    user.start_picking(site.put("<button>Go</button>"))
    user.click("button")
    user.card_says('button "Go"')
    user.run("document.querySelector('surefoot-overlay').remove()")
    user.card_says('button "Go"')


def test_recording_goes_on_in_a_document_that_a_script_has_rewritten(recorder, user, site):
    recorder.start_directly(site.put("<p>Old</p>"))
    user.run("document.open(); document.write('<button>New</button>'); document.close()")
    recorder.click("button")
    assert outline(recorder.stop_and_load())[-1] == ("click", "New")


def test_a_page_cannot_make_up_a_step(recorder, user, site):
    page = """<button id="real">Real</button> <input id="box" type="checkbox" aria-label="Box">
        <label id="caption"><input type="radio"> Dot</label> <input id="field"> <p id="rich" contenteditable>a</p>"""
    recorder.start_directly(site.put(page))
    recorder.click("#box")
    recorder.click("#real")
    user.run("""
        const at = { bubbles: true, clientX: 20, clientY: 20, key: "Enter" };
        for (const type of ["pointerdown", "pointerup", "click", "dblclick", "drop"])
          real.dispatchEvent(new PointerEvent(type, at));
        real.dispatchEvent(new KeyboardEvent("keydown", at));
        for (const type of ["beforeinput", "input"]) field.dispatchEvent(new InputEvent(type, at));
        postMessage({ type: "picked", surefootNonce: "1" });
        // Chrome marks the input events that follow from these as trusted.
        box.click();
        caption.click();
        for (const each of [field, rich]) {
          each.focus();
          document.execCommand("insertText", false, "made up");
        }""")
    assert user.run("return [typeof chrome.runtime, typeof chrome.storage]") == ["undefined"] * 2
    assert outline(recorder.stop_and_load())[1:] == [("check", "Box"), ("click", "Real")]


def test_boxes_ticked_by_key_or_label_and_text_that_an_editor_inserts_for_a_key_still_count(
    recorder, user, site
):
    page = """<label><input type="checkbox"> <b>Box</b></label>
        <input type="radio" name="size" aria-label="S"><input type="radio" name="size" aria-label="M">
        <input id="loud" aria-label="Loud" onkeydown="document.execCommand('insertText', false, event.key.toUpperCase()); return false">"""
    recorder.start_directly(site.put(page))
    recorder.click("b")
    user.press(Keys.SPACE, Keys.TAB, Keys.RIGHT)
    recorder.click("#loud")
    user.press("hi")
    assert outline(recorder.stop_and_load())[1:] == [
        ("check", "Box"),
        ("check", "Box", False),
        ("check", "M"),
        ("fill", "Loud", "HI"),
    ]
