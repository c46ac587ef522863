"""Clicks, drags, scrolls and sizes, as each tool records them."""

import pytest

from surefoot.flows import steps as s
from surefoot.model.locator import Css, Markup
from tests.flows.importing.recordings import keys, kinds, on, recorded, recorder, side, slow_press

SAVE = ("id=save", "xpath=//button[@id='save']", "xpath=//button[contains(.,'Save')]")
TRACK = ("css=.slider-track", "xpath=//div/div")
THUMB = ("css=.slider-thumb", "xpath=//div/span")
BOX = ("css=.dot", "xpath=//div/span")


def click(*selectors, x=8, y=8, kind="click", **more):
    return on(kind, *selectors, offsetX=x, offsetY=y, **more)


@pytest.mark.parametrize(
    ("selectors", "is_kept"),
    [
        (['aria/Volume[role="slider"]', "#volume"], True),
        (["aria/Map", "main > canvas"], True),
        (["#stars"], True),
        (["div[data-a='x button y']"], True),
        (['aria/Pay[role="button"]', "#pay"], False),
        (["nav a.next > span"], False),
        (["#icon", 'xpath///*[@id="bar"]/button[2]/svg'], False),
        (["input[type='checkbox']"], False),
    ],
)
def test_an_offset_is_kept_unless_the_control_has_one_action(read, selectors, is_kept):
    [step] = read(recorder(click(*selectors, x=320.004))).flow.steps
    assert step.spot == (s.Spot(x=320, y=8) if is_kept else None)


def test_the_first_size_is_the_flow_s_and_later_ones_are_steps(read):
    first, second = ({"type": "setViewport", "width": width, "height": 700} for width in (900, 400))
    from_ide = side(("open", "/"), ("setWindowSize", "900x700"), ("setWindowSize", "400x700"))
    for recording in (recorder(first, {"type": "navigate", "url": "http://a.test"}, second), from_ide):
        flow = read(recording).flow
        assert [flow.viewport.width, flow.steps[1].viewport.width, len(flow.steps)] == [900, 400, 2]
    assert read(recorder(click("a"), first)).flow.viewport is None


def test_a_scroll_is_of_the_page_an_element_or_a_frame(read):
    scrolls = (
        {"type": "scroll", "y": 90},
        on("scroll", "#list", x=5),
        {"type": "scroll", "y": 7, "frame": [1]},
    )
    page, element, frame = read(recorder(*scrolls)).flow.steps
    assert (page, element.x, element.target.locators[0].target) == (s.Scroll(y=90), 5, Css("#list"))
    [locator] = frame.target.locators
    assert (locator.target, locator.frames[0].target.nth, frame.y) == (Css("html"), 1, 7)
    scripts = ("runScript", "window.scrollTo(0,90.5)"), ("executeScript", "window.scrollBy(0, 10);")
    assert read(side(*scripts)).flow.steps == (s.Scroll(y=90.5), s.Scroll(y=100.5))


def test_the_clicks_of_a_double_click_are_not_made_twice(read):
    def counts(recording):
        return [step.count for step in read(recording).flow.steps]

    double = click("#cell", kind="doubleClick")
    assert counts(recorder(click("#cell"), click("#cell"), double)) == [2]
    assert counts(recorder(click("#cell", x=90), double)) == [1, 2]
    assert counts(recorder(click("#cell"), double)) == [1, 2]
    recent = click("#cell", "pierce/#cell")
    assert counts(recorder(recent, recent, double)) == [1, 1, 2]
    before, after = ("css=.cell", "xpath=//td[2]"), ("css=.chosen", "xpath=//td[2]")
    clicks = recorded("click", *before), recorded("click", *after), recorded("doubleClick", *after)
    assert counts(side(clicks[0], *clicks)) == [1, 2]


@pytest.mark.parametrize(
    ("second", "count"),
    [
        (click("aria/Gift wrap", "#gift", x=60), 1),
        (click("#form > p > label", "text/Gift wrap"), 1),
        (click("#form > p", x=40), 1),
        (click("#form > p > label", "text/Gift wrap", x=30), 2),
        (click("aria/Express", "p > input"), 2),
        (click("#save"), 2),
    ],
    ids=["its box", "itself", "around a hidden box", "itself elsewhere", "another box", "something else"],
)
def test_the_click_that_a_label_passes_on_is_left_out(read, second, count):
    label = click("#form > p > label", "text/Gift wrap")
    assert len(read(recorder(label, second)).flow.steps) == count


def test_a_label_passes_on_only_one_click(read):
    clicks = ("click", "css=label[for=gift]"), ("click", "id=gift"), ("click", "id=gift")
    assert kinds(read(side(*clicks))) == ["click", "click"]


def test_a_field_that_is_clicked_after_a_label_and_typed_into_keeps_its_click(read):
    field = ("id=name", "xpath=//input[@id='name']")
    recording = side(("click", "css=label"), recorded("click", *field), recorded("type", *field, value="Ada"))
    assert kinds(read(recording)) == ["click", "click", "fill"]


def test_a_click_that_a_key_made_is_left_out(read):
    assert kinds(read(recorder(*keys("+Enter"), click("#go", x=0, y=0), *keys("-Enter")))) == ["press"]
    assert kinds(read(recorder(*keys("+ ", "- "), click("#go", x=-40)))) == ["press"]
    assert kinds(read(recorder(*keys("+Enter"), click("#go")))) == ["press", "click"]


def test_a_modifier_that_never_came_up_is_let_go_once_text_is_typed(read):
    steps = read(recorder(*keys("+Meta"), on("change", "#a", value="x"), click("#b"))).flow.steps
    assert steps[1].modifiers == ()


@pytest.mark.parametrize(
    ("step", "kind"),
    [
        (click("#save", duration=400), "click"),
        (click("#save", duration=1500), "unsupported"),
        (click(".slider-thumb", duration=400), "unsupported"),
        (click("main > canvas", x=200, duration=400), "unsupported"),
        (click(".slider-track", x=200, duration=1500), "click"),
        (click("form > textarea", duration=1500), "click"),
    ],
)
def test_a_long_press_or_a_drag_is_not_replayed_as_a_click(read, step, kind):
    assert kinds(read(recorder(step))) == [kind]


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([*slow_press(*SAVE, at="9,9"), recorded("click", *SAVE)], [("click", None)]),
        ([*slow_press(*TRACK, at="320,4"), recorded("click", *TRACK)], [("click", s.Spot(x=320, y=4))]),
        ([*slow_press(*THUMB, at="9,9"), recorded("click", *THUMB)], [("unsupported", None)]),
        ([*slow_press(*BOX, at="9,9"), recorded("click", *BOX)], [("unsupported", None)]),
        ([*slow_press("css=canvas", at="90,90"), ("click", "css=canvas")], [("unsupported", None)]),
        (slow_press("id=card", at="90,9"), [("unsupported", None)]),
        ([*slow_press("css=html", at="1900,9"), ("clickAt", "id=a", "3, 4")], [("click", s.Spot(x=3, y=4))]),
        ([*slow_press("id=r", at="80,4"), ("type", "id=r", "80"), ("click", "id=r")], [("fill", None)]),
        (
            [*slow_press("css=select", at="-900,-400"), ("click", "css=select"), ("select", "css=select", "A")],
            [("select", None)],
        ),
    ],
    ids=["a button", "a track", "a handle", "a wordless box", "a canvas", "no click", "a scroll bar", "a range", "a list"],
)  # fmt: skip
def test_a_press_of_which_only_the_release_was_recorded(read, commands, expected):
    assert [(step.kind, getattr(step, "spot", None)) for step in read(side(*commands)).flow.steps] == expected


@pytest.mark.parametrize(
    ("target", "points", "spot", "path"),
    [
        ("css=canvas", ["10,10", "60,10", "60,50", "60,50"], s.Spot(x=10, y=10), ((50, 0), (50, 40))),
        ("id=handle", ["5,5", "105,5", "5,5"], s.Spot(x=5, y=5), ((100, 0),)),
        ("id=a", ["-95,5", "5,5", "5,5"], None, ((100, 0),)),
    ],
    ids=["a stroke", "released on a handle that came along", "measured after the element had moved"],
)
def test_points_on_one_element_make_a_drag_by_their_distance(read, target, points, spot, path):
    names = ["mouseDownAt", *["mouseMoveAt"] * (len(points) - 2), "mouseUpAt"]
    commands = [(name, target, point) for name, point in zip(names, points, strict=True)]
    [step] = read(side(*commands, ("click", target))).flow.steps
    assert (step.spot, step.path) == (spot, path)


def test_several_moves_of_a_handle_tell_no_distance(read):
    moves = (
        ("mouseDownAt", "id=grip", "5,5"),
        ("mouseMoveAt", "id=grip", "50,5"),
        ("mouseMoveAt", "id=grip", "60,5"),
    )
    [step] = read(side(*moves, ("mouseUp", "id=grip"))).flow.steps
    assert "how far" in step.reason


def test_a_drag_to_another_element_keeps_its_point_of_release_and_loses_its_click(read):
    down = recorded("mouseDownAt", *THUMB, value="288,4")
    rest = slow_press(*TRACK, at="40,4")[1:]
    drag, after = read(side(down, *rest, ("click", "css=body"), ("click", "id=save"))).flow.steps
    assert (drag.spot, drag.to_spot, after.kind) == (None, s.Spot(x=40, y=4), "click")
    assert kinds(read(side(("mouseDown", "id=a"), ("mouseMove", "id=b"), ("mouseUp", "id=b")))) == ["drag"]


@pytest.mark.parametrize("around", [[("click", "css=body")], [("click", "id=form")], []])
def test_a_release_on_what_the_press_opened_is_a_click(read, around):
    down = recorded("mouseDown", "id=size", "xpath=//form[@id='form']/div")
    steps = read(side(down, recorded("mouseUp", "css=.backdrop"), *around, ("click", "id=large"))).flow.steps
    assert [(step.kind, step.target.locators[0].target) for step in steps] == [
        ("click", Markup(id="size")),
        ("click", Markup(id="large")),
    ]


def test_a_button_held_over_a_check_is_unsupported(read):
    recording = side(("mouseDown", "id=a"), ("assertText", "id=a", "down"), ("mouseUp", "id=a"))
    assert kinds(read(recording)) == ["unsupported", "expect_text", "unsupported"]


def test_a_hover_on_what_was_just_clicked_is_left_out_as_it_may_be_gone(read):
    recording = side(*[(name, "id=a") for name in ("mouseOver", "click", "mouseOver", "mouseOut")])
    assert kinds(read(recording)) == ["hover", "click"]
