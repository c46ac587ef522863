"""Each gesture is recorded with real input, and its replay must leave the page as the person did."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

from surefoot.flows.file import save_flow
from surefoot.flows.wording import step_in_words
from tests.extension import widgets
from tests.flows.recording.outline import outline
from tests.flows.replaying.conftest import player, session  # noqa: F401

GLANCE_SECONDS = 0.3


class Person:
    def __init__(self, recorder, player, site):  # noqa: F811
        self.recorder, self.user, self.player, self.site = recorder, recorder.user, player, site

    def opens(self, html):
        self.recorder.start_directly(self.site.put(f"<script>done = []</script>{html}"))

    def points_at(self, selector, across=0.5, down=0.5):
        self.user.wait(self.user.find(selector).is_displayed)
        box = self.user.run("return arguments[0].getBoundingClientRect()", self.user.find(selector))
        actions = ActionChains(self.user.driver, duration=0)
        spot = box["x"] + box["width"] * across, box["y"] + box["height"] * down
        actions.w3c_actions.pointer_action.move_to_location(*spot)
        return actions

    def rests_on(self, selector):
        self.points_at(selector).pause(GLANCE_SECONDS).perform()

    def clicks(self, selector, *spot):
        self.points_at(selector, *spot).click().perform()

    def drags(self, selector, *moves, spot=()):
        actions = self.points_at(selector, *spot).click_and_hold()
        for x, y in moves:
            for _ in range(5):
                actions.move_by_offset(x // 5, y // 5).pause(0.02)
        actions.release().perform()

    def types(self, keys):
        ActionChains(self.user.driver).send_keys(keys).perform()

    def wheels(self, selector, pixels):
        x, y = self.user.centre_of(selector)
        origin = ScrollOrigin.from_viewport(round(x), min(max(round(y), 50), 300))
        ActionChains(self.user.driver).scroll_from_origin(origin, 0, pixels).pause(GLANCE_SECONDS).perform()

    def stops(self, done):
        """Checks the page after the recording and after its replay. Gives the steps in words."""
        self.user.wait(lambda: self.user.run("return done.length") >= len(done))
        assert self.user.run("return done") == done
        self.flow = self.recorder.stop_and_load()
        save_flow(self.flow, self.player.path)
        result = self.player.again(timeout=10)
        assert result.status == "passed", result.message or result.steps
        assert not any(each.warnings for each in result.steps), result.steps
        assert self.player.read("done") == done
        return [step_in_words(step) for step in self.flow.steps[1:]]

    def replays_on(self, html):
        self.site.put(f"<script>done = []</script>{html}")
        return self.player.again(timeout=1)


@pytest.fixture
def person(recorder, player, site):  # noqa: F811
    return Person(recorder, player, site)


def test_a_slider_is_set_by_its_track_and_its_thumb_and_fails_where_it_ends_otherwise(person):
    person.opens(widgets.SLIDER)
    person.clicks(".track", 0.8)
    person.drags(".thumb", (-200, 0))
    assert person.stops([80, 30]) == ['set "Volume" to "80"', 'set "Volume" to "30"']
    stuck = person.replays_on(widgets.SLIDER.replace("max = 100", "max = 60"))
    assert stuck.status == "failed"
    assert '"80"' in stuck.message


def test_a_canvas_keeps_the_spot_and_the_corners_of_a_stroke(person):
    person.opens(widgets.CANVAS)
    person.clicks("canvas", 0.1, 0.25)
    person.drags("canvas", (100, 0), (0, 50), (-100, -50), spot=(0.5, 0.5))
    person.stops(["30,50 30,50", "150,100 250,150"])


@pytest.mark.parametrize(
    "page", [widgets.SORTED_BY_POINTER, widgets.SORTED_NATIVELY], ids=["pointer", "native"]
)
def test_a_row_is_dropped_on_the_one_that_stood_there_before_the_list_made_room(person, page):
    person.opens(page)
    person.drags("li", (0, 10), (0, 80))
    assert person.stops(["Bread Cheese Apples Dates"]) == ['drag "Apples" to "Cheese"']


def test_selecting_text_and_a_shaky_click_are_no_drags(person):
    person.opens(
        '<p>Some words to select</p><button style="padding: 30px" onclick="done.push(1)">Go</button>'
    )
    person.drags("p", (60, 0), spot=(0.01, 0.5))
    person.drags("button", (15, 0))
    person.stops([1])
    assert [step.kind for step in person.flow.steps[1:]] == ["click", "click"]


def test_the_hovers_that_opened_a_menu_of_the_style_sheet_are_steps_and_others_are_not(person):
    person.opens(widgets.STYLED_MENU)
    for selector in ("h1", "#help", "#file", "#export"):
        person.rests_on(selector)
    person.clicks("#pdf")
    person.stops(["PDF"])
    assert outline(person.flow)[1:] == [("hover", "File"), ("hover", "Export"), ("click", "PDF")]


def test_the_hover_that_opened_a_menu_elsewhere_in_the_document_is_a_step(person):
    person.opens(widgets.SCRIPTED_MENU)
    person.rests_on("#more")
    person.clicks("[role=menuitem]")
    assert person.stops(["Archive"]) == ['hover over "More"', 'click "Archive"']


def test_the_hover_that_showed_a_rows_action_is_a_step(person):
    person.opens(widgets.ROW_ACTIONS)
    person.rests_on("tr td")
    person.rests_on("tr + tr td")
    person.clicks("tr + tr button")
    person.stops(["Birch"])
    assert [step.kind for step in person.flow.steps[1:]] == ["hover", "click"]


def test_a_list_that_a_click_opens_late_is_not_put_down_to_the_pointer(person):
    person.opens(widgets.SELECT)
    person.clicks(".box span")
    person.rests_on("#beside")
    person.clicks(".list div + div")
    assert person.stops(["Large"]) == ['click "Size"', 'choose "Large" in "Size"']
    deaf = person.replays_on(widgets.SELECT.replace("shown.textContent = ", ""))
    assert deaf.status == "failed"
    assert "Small" in deaf.message


@pytest.mark.parametrize("recycles", ["true", "false"], ids=["recycled", "drawn anew"])
def test_the_scroll_that_brought_a_row_of_a_virtual_list_is_a_step(person, recycles):
    person.opens(widgets.VIRTUAL_LIST.replace("RECYCLES", recycles))
    person.wheels("#list", 6000)
    person.user.wait(lambda: "City 202" in person.user.find("#list").text)
    person.clicks("#rows > :nth-child(3)")
    assert person.stops(["City 202"]) == ["scroll the list to 6000 px", 'click "City 202"']


def test_a_list_is_scrolled_again_whichever_rows_it_draws_by_then(person):
    page = widgets.VIRTUAL_LIST.replace("RECYCLES", "true")
    person.opens(page)
    for pixels, city in ((6000, "City 202"), (-3000, "City 102")):
        person.wheels("#list", pixels)
        person.user.wait(lambda city=city: city in person.user.find("#list").text)
        person.clicks("#rows > :nth-child(3)")
    person.stops(["City 202", "City 102"])
    further = page.replace("event.target.textContent)", "event.target.textContent); list.scrollTop += 900")
    assert person.replays_on(further).status == "passed"
    assert person.player.read("done") == ["City 202", "City 102"]


def test_a_scroll_of_the_page_is_a_step_only_if_it_brought_the_element(person):
    person.opens(widgets.ENDLESS_PAGE)
    person.wheels("h1", 900)
    person.clicks("#parcel-17")
    for last in (31, 61):
        person.wheels("#list", 9000)
        person.user.find(f"#parcel-{last}")
    person.clicks("#parcel-60")
    first, scroll, second = person.stops(["Parcel 17", "Parcel 60"])
    assert (first, second) == ('click "Parcel 17"', 'click "Parcel 60"')
    assert scroll.startswith("scroll the page to")


def test_the_tab_that_took_a_suggestion_stays(person):
    person.opens(widgets.SUGGESTIONS)
    person.clicks("#first")
    person.types(f"Ann{Keys.TAB}Por{Keys.TAB}Hi{Keys.ENTER}")
    assert person.stops(["Ann Portugal Hi"]) == [
        'fill "First" with "Ann"',
        'fill "Country" with "Por"',
        'press Tab in "Country"',
        'fill "Note" with "Hi"',
        'press Enter in "Note"',
    ]


def test_tags_that_a_comma_makes_and_a_backspace_takes_back(person):
    person.opens(widgets.TAGS)
    person.clicks("input")
    person.types(f"red,r2d2,blue,{Keys.BACKSPACE}")
    person.clicks("button")
    person.stops(["red r2d2"])


def test_a_mask_gets_the_keys_that_were_typed(person):
    person.opens(widgets.MASK)
    person.clicks("input")
    person.types(f"212559{Keys.BACKSPACE}50147")
    person.clicks("button")
    assert person.stops(["+1 (212) 555-0147"])[0] == 'fill "Phone" with "2125550147"'
    assert person.flow.steps[1].by_keys
    assert person.replays_on(widgets.MASK.replace("slice(0, 10)", "slice(0, 9)")).status == "failed"


def test_a_date_in_segments(person):
    person.opens(widgets.SEGMENTS)
    person.clicks("[role=spinbutton]")
    person.types("03142031")
    person.clicks("button")
    person.stops(["03/14/2031"])


@pytest.mark.parametrize("page", [widgets.RICH_TEXT, widgets.EDIT_CONTEXT], ids=["rich text", "EditContext"])
def test_two_lines_in_an_editor(person, page):
    person.opens(page)
    person.clicks("[role=textbox]")
    person.types(f"One 1{Keys.ENTER}Twx{Keys.BACKSPACE}o")
    person.clicks("button")
    person.stops(["One 1|Two"])


NOTE = """<button id=bold onmousedown="return false" onclick="document.execCommand('bold')">Bold</button>
<div id=note role=textbox aria-label=Note contenteditable style="width: 300px; font: 20px monospace">{}</div>
<button id=send onclick="done.push(note.innerHTML.replaceAll('&nbsp;', ' '))">Send</button>"""


def test_what_a_toolbar_formats_stays_formatted_through_later_lines(person):
    person.opens(NOTE.format(""))
    person.clicks("#note")
    person.types("It is ")
    person.clicks("#bold")
    person.types(f"urgent{Keys.ENTER}noe{Keys.BACKSPACE}w")
    person.clicks("#send")
    person.stops(["It is <b>urgent</b><div><b>now</b></div>"])


def test_formatted_text_is_edited_at_the_caret_and_not_typed_anew(person):
    person.opens(NOTE.format("<i>Dear</i> Adx"))
    person.clicks("#note", 0.9, 0.5)
    person.types(f"{Keys.BACKSPACE}a{Keys.HOME}{Keys.ARROW_RIGHT}-")
    person.clicks("#send")
    person.stops(["<i>D-ear</i> Ada"])


def test_a_selection_by_keys_or_by_the_pointer_is_what_gets_formatted(person):
    person.opens(NOTE.format("one two"))
    person.drags("#note", (35, 0), spot=(0.005, 0.5))
    person.clicks("#bold")
    person.types(f"{Keys.END}{Keys.ARROW_LEFT}")
    ActionChains(person.user.driver).key_down(Keys.SHIFT).send_keys(Keys.ARROW_LEFT).key_up(
        Keys.SHIFT
    ).perform()
    person.clicks("#bold")
    person.clicks("#send")
    person.stops(["<b>one</b> t<b>w</b>o"])


def test_what_no_keys_repeat_in_formatted_text_is_an_unsupported_step(person):
    person.opens(NOTE.format("<i>Dear</i> Ada"))
    person.clicks("#note", 0.9, 0.5)
    person.user.driver.execute_cdp_cmd("Input.insertText", {"text": "さん"})
    person.clicks("#send")
    steps = person.recorder.stop_and_load().steps
    assert [step.kind for step in steps[1:]] == ["click", "unsupported", "click"]
    assert "Formatted text" in steps[2].reason


def test_the_digit_that_opens_a_cell_s_editor_is_a_step(person):
    person.opens("""<table role=grid><tr><td>Tea<td id=cell role=gridcell tabindex=0>1</table><script>
    cell.onkeydown = ({ key, target }) => { if (target == cell) { cell.innerHTML = "<input aria-label=Count>"; cell.firstChild.focus() } }
    </script><button onclick="done.push(cell.firstChild.value)">Save</button>""")
    person.clicks("#cell")
    person.types("42")
    person.clicks("button")
    person.stops(["42"])


def test_a_key_in_a_calendar_s_own_field_is_read_back_in_the_field_that_opened_it(person):
    person.opens("""<label>When <input id=day readonly onclick="pop.hidden = false"></label>
    <div id=pop hidden style="position: absolute; height: 60px"><input aria-label=Hour
    onkeydown="event.key == 'Enter' && done.push(day.value = 'Today at ' + value)"></div>""")
    person.clicks("#day")
    person.clicks("#pop input")
    person.types(f"9{Keys.ENTER}")
    person.clicks("#day")
    person.stops(["Today at 9"])
    assert person.flow.steps[-2].effect.in_opener


def test_a_tab_that_indents_stays(person):
    person.opens(
        NOTE.format("").replace(
            "contenteditable",
            "contenteditable onkeydown='if (event.key == `Tab`) return !done.push(`indent`)'",
        )
    )
    person.clicks("#note")
    person.types(f"a{Keys.TAB}b")
    person.clicks("#send")
    person.stops(["indent", "ab"])


def test_a_box_that_is_ticked_with_shift_held_keeps_the_key(person):
    person.opens('<label><input type=checkbox onclick="done.push(event.shiftKey)"> Range</label>')
    person.points_at("input").key_down(Keys.SHIFT).click().key_up(Keys.SHIFT).perform()
    person.stops([True])


def test_a_drop_that_counts_only_after_its_animation_is_waited_for(person):
    person.opens("""<p id=card style="width: 80px; user-select: none">Card</p><button onclick="done.push(isDropped)">Send</button>
    <script>isDropped = false; card.onpointerdown = () => onpointerup = () => {
      onpointerup = null; card.animate({ opacity: [0, 1] }, 600).onfinish = () => isDropped = true };
    onpointermove = (event) => onpointerup && (card.style.translate = event.clientX - 48 + "px")</script>""")
    person.drags("#card", (200, 0))
    person.user.wait(lambda: person.user.run("return isDropped"))
    person.clicks("button")
    person.stops([True])


def test_letters_that_a_list_gathers_follow_one_another_at_once(person):
    person.opens("""<ul role=listbox aria-label=Fruit tabindex=0><li role=option>Apple</ul><script>let letters = "", timer;
    document.querySelector("ul").onkeydown = ({ key }) => {
      letters += key; clearTimeout(timer);
      timer = setTimeout(() => { done.push(letters); letters = "" }, 1200) }</script>""")
    person.types(f"{Keys.TAB}da")
    person.stops(["da"])


SUBMENU = """<p id=row oncontextmenu="menu.hidden = false; return false" style="width: 300px">Report</p>
<ul id=menu role=menu hidden style="position: absolute; margin: 0; width: 90px"><li role=menuitem id=move
  onpointerenter="sub.hidden = false" onclick="event.target == this && done.push('Move')">Move<ul id=sub hidden
  style="position: absolute; left: 130px; top: 0"><li role=menuitem id=bin onclick="done.push('Bin')">Bin</ul></ul>"""


@pytest.mark.parametrize(("item", "done"), [("#bin", "Bin"), ("#move", "Move")])
def test_an_item_of_a_menu_that_a_click_opened_opens_its_own_by_a_hover(person, item, done):
    person.opens(SUBMENU)
    person.points_at("#row").context_click().pause(GLANCE_SECONDS * 2).perform()
    person.rests_on("#move")
    person.clicks(item)
    person.stops([done])


@pytest.mark.parametrize(
    ("inside", "pressed"),
    [
        (
            "row.innerHTML = '<input type=checkbox aria-label=Select>'; row.append('Invoice ', String(number))",
            "input",
        ),
        ("row.innerHTML = `<div role=button><div><span>Invoice ${number}</span></div></div>`", "span"),
    ],
    ids=["words with no element", "a button among boxes"],
)
def test_a_row_is_found_by_its_words_under_both_tools(person, inside, pressed):
    person.opens(f"""<div id=rows></div><script>for (const number of [47, 48, 49]) {{
      const row = rows.appendChild(document.createElement("div"));
      row.addEventListener("click", () => done.push(number)); {inside} }}</script>""")
    person.clicks(f"#rows > :nth-child(2) {pressed}")
    person.stops([48])
    for tool in ("playwright-python", "selenium-python"):
        assert "Invoice 48" in person.flow.steps[1].target.chain.for_dialect(tool)[0].code(tool)


def test_a_switch_that_the_page_takes_back_fails(person):
    person.opens(widgets.SWITCH)
    person.clicks("button")
    assert person.stops(["true"]) == ['check "Alerts"']
    assert person.replays_on(widgets.SWITCH.replace("'true'", "'false'")).status == "failed"


def test_the_viewport_and_a_later_change_of_its_width(person):
    send = person.user.driver.execute_cdp_cmd

    def resize(width):
        send(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": 600, "deviceScaleFactor": 1, "mobile": False},
        )
        person.user.wait(lambda: person.user.run("return innerWidth") == width)

    person.opens('<button onclick="done.push(innerWidth)">Measure</button>')
    try:
        for width in (420, 900):
            resize(width)
            person.clicks("button")
    finally:
        send("Emulation.clearDeviceMetricsOverride", {})
    assert person.stops([420, 900])[1] == "resize the viewport to 900 by 600"
