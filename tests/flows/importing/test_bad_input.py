from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.errors import InputError
from surefoot.flows.exporting import EXPORTERS, export_flow
from surefoot.flows.file import flow_text, parse_flow
from surefoot.flows.flow import Flow
from surefoot.flows.importing import flow_paths
from tests.flows.importing.recordings import on, recorder, side

PIECES = 'aria/ text/ xpath/ pierce/ css= id= xpath= name= link= index= label= relative= handle= ${a} ${ } ${KEY_TAB} ${KEY_CTRL} // [ ] ( " \\ 1 1,2 <p> <![ & label input [role=generic] ² a select password http:// \x00 \ud800 Shift'
TEXT = st.lists(st.sampled_from(PIECES.split(" ")) | st.text(max_size=3), max_size=3).map("".join)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["steps", "tests", "type", "commands", "url"]), inner)
    ),
    max_leaves=8,
)
STEP = st.fixed_dictionaries(
    {
        "type": st.sampled_from(
            [
                "navigate",
                "click",
                "change",
                "keyDown",
                "keyUp",
                "waitForElement",
                "close",
                "hover",
                "",
                "scroll",
                "setViewport",
                "doubleClick",
            ]
        )
    },
    optional={
        **dict.fromkeys(["url", "value", "key", "target"], TEXT),
        "selectors": st.lists(TEXT | st.lists(TEXT, max_size=2), max_size=2),
        **dict.fromkeys(
            ["offsetX", "offsetY", "width", "height", "y", "duration"],
            st.floats(allow_nan=False, allow_infinity=False),
        ),
        "frame": st.lists(st.integers(), max_size=2),
        "properties": st.dictionaries(st.sampled_from(["value", "innerText", "x"]), JUNK),
    },
)
NAMES = "open click type sendKeys select addSelection removeSelection store selectFrame selectWindow assertText assertAlert answerPrompt answerOnNextPrompt if end mouseDown mouseDownAt mouseMoveAt mouseUp mouseUpAt clickAt doubleClick editContent submit setWindowSize assertSelectedIndex assertValue dragAndDropToObject"
COMMAND = st.tuples(st.sampled_from(NAMES.split(" ")), TEXT | TEXT.map("id={}".format), TEXT)


@settings(max_examples=400)
@given(
    JUNK
    | st.builds(lambda steps: recorder(*steps), st.lists(STEP, max_size=5))
    | st.builds(lambda commands, url: side(*commands, url=url), st.lists(COMMAND, max_size=6), TEXT)
)
def test_junk_is_refused_or_gives_a_flow_that_loads_and_exports(read, recording):
    flow = None
    with suppress(InputError):
        flow = read(recording).flow
    if flow:
        assert len(parse_flow(flow_text(flow), Path("flow.json")).steps) == len(flow.steps)
        assert all(export_flow(flow, target).encode() for target in EXPORTERS)


@pytest.mark.parametrize(
    ("recording", "message"),
    [
        ([], "neither"),
        ({"version": 1, "steps": []}, "flow already"),
        ({"tests": []}, "no tests"),
        (recorder({"type": "click", "selectors": 3}), r"steps\[0\].selectors"),
    ],
)
def test_a_refusal_names_the_cause(read, recording, message):
    with pytest.raises(InputError, match=message):
        read(recording)


def test_several_tests_get_safe_and_distinct_names(tmp_path):
    flows = [
        Flow(name=name, steps=()) for name in ["Log in", "log/in", "../..", "CON", "Kasse prüfen", "x" * 300]
    ]
    assert flow_paths(flows, tmp_path) == [
        tmp_path / f"{name}.json"
        for name in ["log-in", "log-in-2", "flow", "con-2", "kasse-prüfen", "x" * 50]
    ]


def test_a_selector_that_cannot_be_read_costs_neither_its_step_nor_the_recording(read):
    clicks = on("click", "a[", "#save"), on("click", "a["), on("click", "#save", "a" * 100_001)
    kept, invalid, enormous = read(recorder(*clicks)).flow.steps
    assert [each.target.selector for each in kept.target.locators] == ["#save", "a["]
    assert ("Not valid CSS" in invalid.reason, "longer than 100,000" in enormous.reason) == (True, True)


@pytest.mark.parametrize("url", ["javascript:alert(1)", " JAVA\tscript:alert(1)"])
def test_an_address_that_is_a_script_becomes_no_step(read, url):
    for recording in (recorder({"type": "navigate", "url": url}), side(("open", ""), url=url)):
        (step,) = read(recording).flow.steps
        assert "runs no scripts" in step.reason


def test_a_recording_past_the_limit_is_refused(read):
    with pytest.raises(InputError, match="more than 5,000 steps"):
        read(side(*[("mouseMoveAt", "id=a")] * 20_000))
