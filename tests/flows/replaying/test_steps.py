import pytest

from surefoot.flows import steps as s
from surefoot.flows.wording import step_in_words
from surefoot.model.locator import Css, Locator
from tests.flows.replaying.player import css

LOG = "<script>log = []</script>"


def test_clicks_with_each_button_count_and_modifier(player):
    button = css("button")
    player.passes(
        LOG
        + "<button onclick='log.push(event.shiftKey ? `shift` : `click`)' ondblclick='log.push(`double`)' oncontextmenu='log.push(`right`); return false'>Go</button>",
        s.Click(target=button, modifiers=["Shift"]),
        s.Click(target=button, button="right"),
        s.Click(target=button, count=2),
    )
    assert player.read("log") == ["shift", "right", "click", "click", "double"]


def test_a_click_on_a_card_does_not_press_the_button_in_its_middle(player):
    card = "<div style='padding:{}px; width:300px' onclick='log.push(event.target.localName)'>{}<button style='width:300px'>Delete</button></div>"
    click = s.Click(target=css("div"))
    for padding, words in (30, "<i hidden>Card</i>"), (150, ""):
        player.passes(LOG + card.format(padding, words), click)
        assert player.read("log") == ["div"]
    player.passes(LOG + card.format(0, ""), click)  # It only wraps the button.
    assert player.read("log") == ["button"]
    assert player.play(LOG + card.format(0, "<i hidden>Card</i>"), click).status == "failed"
    assert player.read("log") == []


def test_a_step_names_its_row_by_words_and_says_an_expected_text_once(player):
    edit, note = player.record(
        "<table><tr><td>2<td>Rivers<td><button>Edit</button></table><p>Saved", "button", "p"
    )
    assert step_in_words(s.Click(target=edit)) == 'click "Edit" beside "Rivers"'
    assert step_in_words(s.ExpectText(target=note, text="Saved")) == 'expect the text "Saved"'


def test_two_clicks_are_not_a_double_click(player):
    click = s.Click(target=css("button"))
    player.passes(
        LOG + "<button onclick='log.push(`click`)' ondblclick='log.push(`double`)'>Go</button>", click, click
    )
    assert player.read("log") == ["click", "click"]


def test_hovering_opens_a_menu_that_stays_for_the_next_step(player):
    player.passes(
        LOG
        + "<style>a {display: none} nav:hover a {display: block}</style><nav><b>Menu</b><a onclick='log.push(1)'>Item</a></nav>",
        s.Hover(target=css("b")),
        s.Click(target=css("a")),
    )
    assert player.read("log") == [1]


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("<input value=old>", "Zoë <B> 😀 日本 \ue007!"),
        ("<input value=old>", ""),
        ("<input type=number value=5>", "12.5"),
        ("<input type=date>", "2031-02-03"),
        ("<input type=range>", "70"),
        ("<textarea>old</textarea>", "one\n\ttwo"),
        ("<textarea>old</textarea>", "long " * 100),
        ("<div contenteditable><b>old</b> text</div>", "new 😀"),
    ],
    ids=lambda each: each[:24],
)
def test_filling_replaces_what_a_field_holds(player, field, text):
    target = css("form > *")
    player.passes(
        f"<form>{field}</form>", s.Fill(target=target, value=text), s.ExpectValue(target=target, value=text)
    )
    assert player.read("(field = document.forms[0].firstChild).value ?? field.innerText") == text


def test_appends_and_presses_keys(player):
    field = css("input")
    player.passes(
        "<form action=/done><input type=email name=q value=ann></form>",
        s.Fill(target=field, value="@a.bc", append=True),
        s.Press(key="Backspace"),
        s.Press(key="Enter", target=field),
        s.ExpectUrl(url="/done?q=ann@a.b"),
        s.ExpectUrl(url="/done?q=bob", ignore_query=True),
    )


def test_selects_and_checks_only_what_needs_it(player):
    player.passes(
        LOG
        + """<select multiple onchange='log.push([...selectedOptions].map(o => o.value).join())'><option value=a selected>A<option value=b>B<option value=c>C</select>
        <input type=checkbox id=on checked onclick='log.push(`on`)'><input type=checkbox id=styled hidden onchange='log.push(checked)'><label for=styled>Styled</label>""",
        s.Select(target=css("select"), options=["B", "C"]),
        s.Select(target=css("select"), options=["0"], by="index"),
        s.Check(target=css("#on")),
        s.Check(target=css("#styled")),
        s.Check(target=css("label"), checked=False),
    )
    assert player.read("log") == ["b,c", "a", True, False]


def test_drags_with_html5_events_to_a_place_out_of_view(player):
    player.passes(
        LOG
        + """<p id=card draggable=true ondragstart='event.dataTransfer.setData(`text`, `card`)'>Card</p>
        <p id=bin style='margin-top: 2000px; height: 80px' ondragover='return false' ondrop='log.push(event.dataTransfer.getData(`text`)); return false'>Bin</p>""",
        s.Drag(target=css("#card"), to=css("#bin")),
    )
    assert player.read("log") == ["card"]


def test_drags_with_pointer_events(player):
    player.passes(
        LOG
        + "<body onpointermove='moved = event.buttons'><p id=card onpointerdown='log.push(`down`)'>Card</p><p id=bin onpointerup='log.push(moved)'>Bin</p>",
        s.Drag(target=css("#card"), to=css("#bin")),
    )
    assert player.read("log") == ["down", 1]


def test_uploads_to_a_hidden_field(player, tmp_path):
    for name in ("a b.txt", "c.txt"):
        (tmp_path / name).write_text(name)
    player.passes(
        "<label>Attach<input type=file multiple hidden></label>",
        s.Upload(target=css("label"), files=["a b.txt", "c.txt"]),
    )
    assert player.read("[...document.querySelector('input').files].map(each => each.name)") == [
        "a b.txt",
        "c.txt",
    ]


def test_dialogs_wait_for_their_steps(player):
    player.passes(
        LOG
        + "<script>alert('Hello')</script><button onclick='log.push(confirm(`Sure?`), prompt(`Name?`))'>Go</button><input type=checkbox onclick='log.push(confirm(`On?`))'>",
        s.AnswerDialog(),
        s.Click(target=css("button")),
        s.AnswerDialog(accept=False),
        s.AnswerDialog(text="Ann"),
        s.Check(target=css("input")),
        s.AnswerDialog(),
    )
    assert player.read("log") == [False, "Ann", True]


def test_a_dialog_must_say_its_message(player):
    asking = LOG + "<button onclick='log.push(confirm(`Delete  3 rows?`))'>Go</button>"
    player.passes(asking, s.Click(target=css("button")), s.AnswerDialog(message="Delete 3 rows?"))
    result = player.play(asking, s.Click(target=css("button")), s.AnswerDialog(message="Delete 1 row?"))
    assert 'should say "Delete 1 row?". It says "Delete' in result.message
    assert player.read("log") == [False]


@pytest.mark.parametrize("key", ["Tab", "Enter"])
def test_a_key_after_a_choice_does_not_take_the_option_that_the_opened_list_had_marked(player, key):
    choosing = s.Click(target=css("select")), s.Fill(target=css("select"), value="l"), s.Press(key=key)
    player.passes("<select><option value=s>Small<option value=l>Large</select><input>", *choosing)
    assert player.read("document.querySelector('select').value") == "l"


@pytest.mark.parametrize("next_step", [s.Click(target=css("button")), s.Navigate(url="/"), s.Press(key="a")])
def test_an_unanswered_dialog_fails_the_next_step_by_name(player, next_step):
    result = player.play(
        "<button onclick='alert(`Oops`)'>Go</button>", s.Click(target=css("button")), next_step
    )
    assert 'A dialog is open: "Oops"' in result.steps[2].message


def test_follows_tabs_and_history(player, site):
    site.put("<h1>Help</h1><button onclick='window.close()'>Close</button>", "/help")
    player.passes(
        "<a href=/help target=_blank rel=opener>Help</a>",
        s.Click(target=css("a")),
        s.ExpectText(target=css("h1"), text="Help", tab=1),
        s.Click(target=css("button"), tab=1),
        s.OpenTab(tab=2),
        s.Navigate(url="/help", tab=2),
        s.Navigate(url="/", tab=2),
        s.GoThroughHistory(move="back", tab=2),
        s.ExpectUrl(url="/help", tab=2),
        s.CloseTab(tab=2),
        s.ExpectUrl(url="/"),
    )
    assert len(player.driver.window_handles) == 1


def test_acts_in_a_shadow_root_in_a_cross_origin_frame_out_of_view(player, other_site):
    inner = other_site.put(
        "<div id=host><template shadowrootmode=open><input id=name><input type=checkbox id=box><button onclick='textContent = previousSibling.previousSibling.value + previousSibling.checked'>Go</button></template></div>"
    )
    way = {"frames": (Locator(Css("iframe")),), "hosts": (Css("#host"),)}
    player.passes(
        f"<iframe src={inner} style='margin: 2000px 50px; border: 9px solid'></iframe>",
        s.Fill(target=css("#name", **way), value="é1"),
        s.Check(target=css("#box", **way)),
        s.Click(target=css("button", **way)),
        s.ExpectText(target=css("button", **way), text="é1true"),
    )


@pytest.mark.parametrize(
    ("obstacle", "removal", "state"),
    [
        ("<script>go.disabled = true</script>", "go.disabled = false", "is disabled"),
        (
            "<div id=veil style='position: fixed; inset: 0' onclick='log.push(`veil`)'></div>",
            "veil.remove()",
            'is covered by <div id="veil">',
        ),
        (
            "<script>slide = go.animate({marginLeft: ['0', '900px']}, {duration: 2000, iterations: Infinity})</script>",
            "slide.cancel()",
            "is still moving",
        ),
    ],
)
def test_waits_until_a_click_can_land_and_else_clicks_nothing(player, obstacle, removal, state):
    page = f"{LOG}<button id=go onclick='log.push(`go`)'>Go</button>{obstacle}"
    assert state in player.play(page, s.Click(target=css("#go"))).message
    assert player.read("log") == []
    player.passes(f"{page}<script>setTimeout(() => {removal}, 400)</script>", s.Click(target=css("#go")))
    assert player.read("log") == ["go"]


def test_clicks_once_on_a_page_that_keeps_redrawing(player):
    player.passes(
        LOG
        + "<p id=box onpointerdown='log.push(event.target.localName)'></p><script>setInterval(() => box.innerHTML = '<button>Go</button>', 150)</script>",
        s.Click(target=css("button")),
    )
    assert player.read("log") == ["button"]


@pytest.mark.parametrize(
    ("html", "step", "message"),
    [
        ("<input readonly>", s.Fill(target=css("input"), value="a"), "is read-only"),
        ("<p>Text</p>", s.Fill(target=css("p"), value="a"), "is not a text field"),
        ("<input type=date>", s.Fill(target=css("input"), value="3 May"), 'does not take "3 May"'),
        ("<select><option>A</select>", s.Select(target=css("select"), options=["B"]), 'It offers "A"'),
        ("<input type=checkbox onclick='return false'>", s.Check(target=css("input")), "still unchecked"),
        ("<p hidden>Text</p>", s.ExpectVisible(target=css("p")), "No visible element matches"),
        (
            "<input value=a>",
            s.ExpectValue(target=css("input"), value="b"),
            'Expected the value "b", but it is "a"',
        ),
        ("", s.ExpectUrl(url="/other"), "Expected the address"),
        ("", s.ExpectUrl(url="/other", ignore_query=True), "Expected the address"),
        ("", s.AnswerDialog(), "No alert"),
        ("", s.Press(key="a", tab=1), "Tab 1 did not open"),
        ("", s.Unsupported(original="runScript", reason="Scripts are never run"), "Scripts are never run"),
    ],
)
def test_a_step_that_cannot_be_done_fails_with_the_cause_and_ends_the_flow(player, html, step, message):
    result = player.play(html, step, s.Press(key="a"), timeout=0.1)
    assert [each.status for each in result.steps] == ["passed", "failed", "skipped"]
    assert message in result.message


def test_filling_a_list_chooses_by_value(player):
    player.passes(
        "<select><option value=s>Small<option value=m>Medium</select>",
        s.Fill(target=css("select"), value="m"),
    )
    assert player.read("document.querySelector('select').value") == "m"
