"""Typing, choices, uploads and their checks, as each tool records them."""

import pytest

from surefoot.flows import steps as s
from surefoot.flows.file import flow_text
from tests.flows.importing.recordings import keys, kinds, on, recorded, recorder, side


def test_a_recorded_value_is_read_back(read):
    fill, select = read(recorder(on("change", "#a", value="x"), on("change", "select", value="m"))).flow.steps
    assert (fill.effect, select.effect) == (s.Effect(shows="value"), s.Effect(shows="choice"))


def test_typing_is_not_read_back_where_the_test_checks_the_value_itself(read):
    commands = (
        ("type", "id=a", "x"),
        ("type", "id=a", "y"),
        ("type", "id=b", "z"),
        ("assertValue", "id=a", "Y"),
    )
    assert [bool(step.effect) for step in read(side(*commands)).flow.steps[:3]] == [True, False, True]


@pytest.mark.parametrize("key", ["Enter", "Tab"])
def test_text_comes_before_the_key_that_confirms_it(read, key):
    change = on("change", "#q", value="tea")
    assert kinds(read(recorder(*keys(f"+{key}"), change, *keys(f"-{key}")))) == ["fill", "press"]
    assert kinds(read(recorder(change, *keys(f"+{key}", f"-{key}")))) == ["fill", "press"]


def test_a_tab_into_a_field_stays_before_its_text(read):
    start, whole = (on("change", "#q", value=each) for each in ("t", "tea"))
    assert kinds(read(recorder(*keys("+Tab"), start, *keys("-Tab"), whole))) == ["press", "fill"]


def test_fields_that_hand_a_class_on_are_not_one_field(read):
    digits = [on("change", "input.active", f"xpath//html/body/input[{each}]", value=each) for each in "12"]
    assert [step.value for step in read(recorder(*digits)).flow.steps] == ["1", "2"]


def test_no_click_works_a_slider_a_colour_or_a_date_a_second_time(read):
    def steps(order, value):
        entries = [on(kind, "#f", value=value, offsetX=120, offsetY=8) for kind in order.split()]
        return [(step.kind, getattr(step, "spot", None)) for step in read(recorder(*entries)).flow.steps]

    assert steps("change click change click", "80") == [("fill", None)]
    assert steps("click change", "#ff0000") == [("fill", None)]
    assert steps("click change", "2030-01-02") == [("click", None), ("fill", None)]


def test_a_choice_needs_neither_the_click_before_it_nor_the_one_after(read):
    size = ("id=size", "xpath=//select[@id='size']")
    for after in (recorded("click", *size), recorded("click", "css=#size > option:nth-child(2)")):
        assert kinds(read(side(recorded("click", *size), ("select", "id=size", "M"), after))) == ["select"]
    assert kinds(read(side(("select", "id=size", "M"), ("click", "css=#other > option")))) == [
        "select",
        "click",
    ]


def test_a_label_with_a_no_break_space_is_no_pattern(read):
    commands = (
        ("select", "id=a", r"label=regexp:1\.5\skg\s+\(net\)"),
        ("select", "id=a", r"label=regexp:1.*\s"),
    )
    plain, pattern = read(side(*commands)).flow.steps
    assert (plain.options, pattern.kind) == (("1.5 kg (net)",), "unsupported")


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("assertSelectedValue", "kg", {"option": "kg", "by": "value", "selected": True}),
        ("verifyNotSelectedValue", "kg", {"option": "kg", "by": "value", "selected": False}),
        ("waitForSelectedLabel", "Grams", {"option": "Grams", "by": "label", "selected": True}),
        ("verifyChecked", "", {"checked": True}),
        ("assertNotChecked", "", {"checked": False}),
        ("assertValue", "off", {"checked": False}),
    ],
)
def test_checks_of_choices_and_ticks(read, name, value, expected):
    [step] = read(side((name, "id=a", value))).flow.steps
    assert {key: getattr(step, key) for key in expected} == expected


def test_submit_is_one_enter_in_the_field(read):
    typing, enter, submit = (
        ("type", "id=q", "tea"),
        ("sendKeys", "id=q", "${KEY_ENTER}"),
        ("submit", "id=form"),
    )
    for commands in ([typing, enter], [typing, submit], [typing, enter, submit]):
        assert kinds(read(side(*commands))) == ["fill", "press"]
    assert kinds(read(side(submit))) == ["unsupported"]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>Fish &amp; chips&nbsp;</p>", "Fish & chips "),
        ("<p>a</p><p><br></p><p>b<br>c</p>", "a\n\nb\nc"),
        ("a<div>b</div><div><br></div>", "a\nb"),
        (
            '<p class="x" dir="ltr"><span data-text="true" style="white-space: pre-wrap;">a</span> b\ufeff</p>',
            "a b",
        ),
        ('<p><br data-bogus="1"></p>', ""),
        ("1 < 2", "1 < 2"),
        ("<p><strong>a</strong></p>", None),
        ('<p style="text-align: center">a</p>', None),
        ('<span contenteditable="false">@ada</span>', None),
    ],
)
def test_an_editor_s_own_markup_is_taken_off_and_formatting_is_unsupported(read, markup, text):
    [step] = read(side(("editContent", "id=note", markup))).flow.steps
    assert ("formatting" in step.reason) if text is None else (step.value == text)


@pytest.mark.parametrize(
    ("target", "path", "files"),
    [
        ("id=f", r"C:\fakepath\a b.pdf", ("a b.pdf",)),
        ("css=input[type=file]", r"D:\scans\a.pdf;D:\scans\b.pdf", ("a.pdf", "b.pdf")),
        ("xpath=//input[@type='file']", "/no/such/folder/a", ("a",)),
        ("id=fileUpload", "/no/such/folder/a.pdf", ("a.pdf",)),
        ("id=attachment", __file__, (__file__,)),
        ("id=log-file-path", "/var/log/a.log", None),
        ("css=#upload[type=text]", r"C:\a.pdf", None),
        ("id=q", "/help.html", None),
    ],
)
def test_a_path_is_an_upload_only_in_a_file_field(read, target, path, files):
    steps = read(side(("click", target), ("type", target, path))).flow.steps
    assert [getattr(step, "files", None) for step in steps] == ([files] if files else [None, None])


def test_each_password_has_one_variable(read):
    typed = [("old-password", "hunter2"), ("new-password", "sesame"), ("repeat-password", "sesame")]
    from_recorder = recorder(*(on("change", f"#{field}", value=value) for field, value in typed))
    for recording in (from_recorder, side(*(("type", f"id={field}", value) for field, value in typed))):
        assert [step.value.variable for step in read(recording).flow.steps] == [
            "PASSWORD",
            *["PASSWORD_2"] * 2,
        ]


def test_a_selector_that_quotes_a_secret_is_not_copied(read):
    card = on("change", "#f1", "text/4242 4242 42", value="4242 4242 4242 4242")
    field = ("name=password", "xpath=//input[@value='hunter2']")
    for recording in (
        recorder(on("click", "#password", "text/hunter2"), card, on("click", "#f1", "text/4242 4242 42")),
        side(recorded("click", *field), recorded("type", *field, value="hunter2")),
    ):
        text = flow_text(read(recording).flow)
        assert ("hunter2" in text, "4242" in text) == (False, False)
