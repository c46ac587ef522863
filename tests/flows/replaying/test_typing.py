"""Typing into masks, segments, code boxes and editors."""

import pytest

from surefoot.flows import steps as s
from surefoot.flows.file import load_flow
from surefoot.flows.replaying.formatting import is_formatted_from
from tests.flows.replaying.player import css

SET = s.Effect(shows="value")
FIELD = css("#f")
MASKS = {
    "a prefix that keys cannot get past": (
        """let digits = ''; f.onpaste = () => false;
        f.onbeforeinput = (event) => { event.preventDefault();
          digits = event.data ? (digits + (event.data.length == 1 ? event.data.replace(/\\D/, '') : '')).slice(0, 6) : '';
          f.value = digits && '+44 ' + digits }""",
        "+44 201234",
        "+44 201234",
    ),
    "card groups": ("f.oninput = () => f.value = f.value.replace(/\\D/g, '').replace(/\\d{4}(?=.)/g, '$& ')", "400012345678", "4000 1234 5678"),
    "cents": ("f.oninput = () => f.value = '$' + (f.value.replace(/\\D/g, '') / 100).toLocaleString('en', {minimumFractionDigits: 2})", "1234.50", "$1,234.50"),
    "a caret that is put right only later": (
        "f.oninput = () => { f.setSelectionRange(0, 0); requestAnimationFrame(() => f.setSelectionRange(99, 99)) }",
        "abcdefgh",
        "abcdefgh",
    ),
    "sections that take only a paste whole": (
        """f.value = 'MM/DD/YYYY'; f.onbeforeinput = () => false;
        f.onpaste = (event) => { f.value = event.clipboardData.getData('text'); return false }""",
        "03/14/2031",
        "03/14/2031",
    ),
}  # fmt: skip


@pytest.mark.parametrize("mask", MASKS)
def test_a_mask_ends_with_the_text(player, mask):
    script, text, shown = MASKS[mask]
    player.passes(f"<input id=f><script>{script}</script>", s.Fill(target=FIELD, value=text, effect=SET))
    assert player.read("f.value") == shown


def test_lost_characters_fail_a_fill_with_an_effect_and_warn_of_one_without(player):
    page = "<input id=f aria-label=Code maxlength=4>"
    message = player.play(page, s.Fill(target=FIELD, value="123456", effect=SET)).message
    assert '"Code" should show "123456", but now it shows "1234"' in message
    result = player.play(page, s.Fill(target=FIELD, value="123456"))
    assert (result.status, len(result.steps[1].warnings), player.read("f.value")) == ("passed", 1, "1234")


def test_formatting_that_was_recorded_must_happen_and_no_other(player):
    upper = "<input id=f oninput='value = value.toUpperCase()'>"
    fill = s.Fill(target=FIELD, value="ab1", effect=s.Effect(shows="value", text="AB1"))
    player.passes(upper, fill)
    assert player.play("<input id=f>", fill).status == "failed"
    assert (
        player.play(upper, s.Fill(target=player.record(upper, "#f"), value="ab1", effect=SET)).status
        == "failed"
    )


def test_an_import_that_is_updated_keeps_its_formatting(player):
    player.passes(
        "<input id=f oninput='value = value.toUpperCase()'>",
        s.Fill(target=FIELD, value="ab1", effect=SET),
        update=True,
    )
    assert (load_flow(player.path).steps[1].effect.text, player.again(timeout=5).status) == ("AB1", "passed")


@pytest.mark.parametrize("editable", ["contenteditable", "tabindex=0"])
@pytest.mark.parametrize(("target", "text"), [("#f", "1/4/2031"), ("#f", "01042031"), ("span", "01042031")])
def test_segments_advance_by_themselves_or_are_taken_in_turn(player, editable, target, text):
    segments = "/".join(f"<span role=spinbutton {editable} data-size={size}>--</span>" for size in (2, 2, 4))
    script = """let typed = ''; f.addEventListener('focusin', () => typed = '');
    f.onkeydown = ({key, target}) => { if (/^\\d$/.test(key)) {
      target.textContent = (typed += key).padStart(target.dataset.size, 0);
      if (typed.length == target.dataset.size) requestAnimationFrame(() => target.nextElementSibling?.focus()) }
      return false }"""
    fill = s.Fill(target=css(target + ":first-of-type"), value=text, effect=SET)
    player.passes(f"<div id=f role=group>{segments}</div><script>{script}</script>", fill)
    assert player.read("f.textContent") == "01/04/2031"


def test_a_code_is_spread_over_its_boxes_once(player):
    boxes = "<input maxlength=1 oninput='keys++; setTimeout(() => nextElementSibling?.focus())'>" * 4
    fill = s.Fill(target=css("input:first-child"), value=s.Variable(variable="CODE", secret=True), effect=SET)
    player.passes(f"<script>keys = 0</script><p>{boxes}</p>", fill, variables={"CODE": "4711"})
    assert player.read(
        "[keys, [...document.querySelectorAll('input')].map(each => each.value).join('')]"
    ) == [4, "4711"]


def test_text_that_became_tags_is_not_typed_again(player):
    page = "<script>tags = []</script><input id=f onkeydown='if (event.key == `,`) { tags.push(value); value = ``; return false }'>"
    player.passes(page, s.Fill(target=FIELD, value="red,green,bl"))
    assert player.read("[tags, f.value]") == [["red", "green"], "bl"]


@pytest.mark.parametrize(
    "breaks",
    [
        "if (event.inputType == 'insertParagraph') add('\\n')",
        "if (event.inputType == 'insertLineBreak' && event.isTrusted) add('\\n')",
    ],
)
def test_an_editor_that_keeps_its_own_model_gets_every_line_and_sends_nothing(player, breaks):
    script = f"""model = 'old'; sent = 0; f.onkeydown = (event) => {{ sent += event.key == 'Enter' && !event.shiftKey }};
    add = (text) => {{ f.textContent = model = (getSelection().isCollapsed ? model : '') + text; getSelection().collapse(f, f.childNodes.length) }};
    f.onbeforeinput = (event) => {{ event.preventDefault(); {breaks};
      if (event.isTrusted && /Text|delete/.test(event.inputType)) add(event.data ?? '') }}"""
    page = f"<div id=f contenteditable style='white-space:pre-wrap'>old</div><script>{script}</script>"
    player.passes(page, s.Fill(target=FIELD, value="Zoë\nwas here", effect=SET))
    assert player.read("[model, sent]") == ["Zoë\nwas here", 0]


def test_a_code_editor_neither_closes_brackets_nor_indents_a_second_time(player):
    script = """context = f.editContext = new EditContext({text: 'old'});
    f.onkeydown = (event) => { if (event.key == 'a' && (event.ctrlKey || event.metaKey)) context.updateSelection(0, context.text.length) };
    context.ontextupdate = ({text, selectionEnd: end}) => {
      context.updateText(end, end, {'(': ')', '\\n': '  '}[text] ?? ''); f.textContent = context.text }"""
    code = "if (a)\n  go()"
    player.passes(
        f"<section><div id=f tabindex=0>old</div></section><script>{script}</script>",
        s.Fill(target=css("section"), value=code, effect=SET),
        s.Fill(target=FIELD, value=";", append=True, effect=SET),
        s.ExpectValue(target=FIELD, value=code + ";"),
    )


def test_keys_into_the_focused_field_keep_its_caret_and_its_open_list(player):
    page = """<input id=f oninput='list.hidden = false' onblur='shut++'><script>shut = 0; onscroll = () => shut++</script>
    <ul id=list hidden style='position:absolute; top:0; height:3000px; width:100%'></ul>"""
    player.passes(
        page,
        s.Fill(target=FIELD, value="ac"),
        s.Press(key="ArrowLeft", target=FIELD),
        s.Fill(target=FIELD, value="b", append=True, effect=SET),
    )
    assert player.read("[f.value, shut]") == ["abc", 0]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("2125550147", "+1 (212) 555-0147"),
        ("212-555-0147", "2125550147"),
        ("1234.5", "$1,234.50"),
        ("1234,5", "1.234,50 €"),
        ("1200", "USD 1,200.00"),
        ("gb29nwbk60", "GB29 NWBK 60"),
        ("1/4/2031", "\u206601\u2069/04/2031"),
        ("70", "70 kg"),
        ("", "+1 (___) ___-____"),
    ],
)
def test_formatting_is_no_difference(text, shown):
    assert is_formatted_from(shown, text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("+1 (212) 555-0147", "+1 (121) 255-5014"),
        ("2125550147", "(212) 555-014_"),
        ("12.5", "125"),
        ("12.5", "1.25"),
        ("-5", "5"),
        ("5", "-5"),
        ("5", "125"),
        ("234", "1,234"),
        ("50", "$0.50"),
        ("007", "7"),
        ("ann1@b.c", "ann1b.c"),
        ("ann1@b.c", "ann1@bc"),
        ("ann", "ann lee"),
        ("a-b", "ab"),
        ("", "old"),
    ],
)
def test_lost_or_wrong_characters_are(text, shown):
    assert not is_formatted_from(shown, text)
