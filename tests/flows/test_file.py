import json
from pathlib import Path
from typing import get_args

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import surefoot
from surefoot.flows.exporting import EXPORTERS, export_flow
from surefoot.flows.file import flow_text, load_flow, parse_flow, replace_steps, save_flow
from surefoot.flows.flow import Flow, absolute_url, target_for
from surefoot.flows.schema import flow_schema
from surefoot.flows.steps import Click, CloseTab, Fill, Navigate, Step, Target, Variable, WithEffect
from surefoot.flows.wording import step_in_words
from surefoot.model.locator import Css, Locator
from tests.flows.exporting.test_writing import click_on


@pytest.fixture
def flow(page):
    page.show("<iframe srcdoc='<label>Имя <input></label><button>Save</button>'></iframe>")
    page.driver.switch_to.frame(0)
    field = target_for(surefoot.capture(page.driver, page.element("input")))
    steps = (
        Navigate(url="/"),
        Fill(target=field, value=("${not a variable} ", Variable(variable="PIN", secret=True))),
        Click(target=Target(locators=(Locator(Css("button")),))),
        Navigate(url="/"),
    )
    return Flow(name="Profile", base_url="http://127.0.0.1:1", steps=steps)


def test_a_flow_survives_its_file_and_fits_the_published_schema(flow, tmp_path):
    path = tmp_path / "new folder" / "a flow.json"
    save_flow(flow, path)
    assert load_flow(path) == flow
    assert [each.name for each in path.parent.iterdir()] == [path.name]
    published = json.loads((Path(__file__).parents[2] / "docs" / "flow.schema.json").read_text("utf-8"))
    assert published == json.loads(json.dumps(flow_schema())), (
        "Run: python -m surefoot.flows.schema > docs/flow.schema.json"
    )
    jsonschema.validate(json.loads(path.read_text("utf-8")), published)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            {"version": 1, "name": "", "steps": [{"kind": "click", "target": {"chain": {}}}]}, published
        )


def test_replacing_a_step_leaves_every_other_byte(flow, tmp_path):
    def as_on_windows(text):
        return ("\ufeff" + text.replace('"url": "/"', '"url"  :"/"').replace("\n", "\r\n")).encode()

    path = tmp_path / "flow.json"
    path.write_bytes(as_on_windows(flow_text(flow)))
    replace_steps(path, {3: Navigate(url="/cart")})
    changed = flow.model_copy(update={"steps": (*flow.steps[:3], Navigate(url="/cart"))})
    assert path.read_bytes() == as_on_windows(flow_text(changed))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{", "is not JSON"),
        (b" \r\n", "is empty"),
        (b'{"version": "1"}', "not a whole number"),
        (b"[]", 'no "version"'),
        ('{"version": 1}'.encode("utf-16"), "not UTF-8"),
        (b'{"version": 2}', "format version 2"),
        (b'{"version": 1, "steps": []}', "Field name: Field required"),
        (b'{"version": 1, "name": "", "steps": [{"kind": "tap"}]}', "Step 1, field kind: .*'click'"),
        (
            b'{"version": 1, "name": "", "steps": [{"kind": "close_tab"}, {"kind": "navigate", "url": 5}]}',
            r"Step 2 \(navigate\), field url",
        ),
        (
            b'{"version": 1, "name": "", "steps": [{"kind": "click", "target": {}}]}',
            "field target: it needs a chain",
        ),
        (
            b'{"version": 1, "name": "", "steps": [{"kind": "click", "target": {"chain": {"version": 1}}}]}',
            "field target.chain: .*locators",
        ),
    ],
)
def test_a_bad_file_gets_a_message_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "flow.json"
    path.write_bytes(content)
    with pytest.raises(surefoot.InputError, match=cause):
        load_flow(path)


def test_paths_go_below_the_base_url():
    assert absolute_url("http://staging.test/shop/", "/cart?a=1") == "http://staging.test/shop/cart?a=1"
    assert absolute_url("http://staging.test", "https://pay.test/") == "https://pay.test/"


def test_only_the_step_is_replaced_where_its_text_also_stands_elsewhere(tmp_path):
    path, step = tmp_path / "flow.json", '{"kind": "close_tab"}'
    path.write_text(f'{{"version": 1, "name": "", "variables": {step}, "steps": [{step}]}}')
    replace_steps(path, {0: CloseTab(tab=1)})
    assert load_flow(path) == Flow(name="", variables={"kind": "close_tab"}, steps=[CloseTab(tab=1)])


def nested(depth):
    return '{"by": "css", "selector": "a", "holding": ' * depth + "null" + "}" * depth


@pytest.mark.parametrize(
    ("query", "count", "limit", "cause"),
    [
        (lambda size: nested(1), lambda size: size, 5000, "5,001 steps, and a flow may have 5,000"),
        (lambda size: f'{{"by": "css", "selector": "{"a" * size}"}}', lambda _: 1, 100_000, "Step 1 .*longer than 100,000"),
        (nested, lambda _: 1, 100, "Step 1 .*nested more than 100 deep"),
    ],
    ids=["steps", "selector", "nesting"],
)  # fmt: skip
def test_a_flow_opens_at_each_limit_and_is_refused_past_it(query, count, limit, cause):
    def opened(size):
        step = f'{{"kind": "click", "target": {{"locators": [{{"target": {query(size)}}}]}}}}'
        return parse_flow(
            f'{{"version": 1, "name": "", "steps": [{", ".join([step] * count(size))}]}}', Path("f")
        )

    assert export_flow(opened(limit), "playwright-python")
    with pytest.raises(surefoot.InputError, match=cause):
        opened(limit + 1)


TEXT = st.text(st.characters() | st.sampled_from('"\\\n\r\ufeff\u2028\ud83d{}[],'), max_size=4)
JUNK = (
    st.sampled_from([None, True, -1, 2**70, 0.5, float("inf"), [], {}, [[]], "css", "path", "http://["])
    | TEXT
)


def sample(text):
    imported = Target(locators=(Locator(Css(text), frames=(Locator(Css("iframe", nth=0)),)),))
    steps = [Navigate(url=text), click_on((Css(text), 1), name=text), Fill(target=imported, value=(text, Variable(variable="A")))]  # fmt: skip
    return Flow(name=text, base_url=text, variables={text: text}, steps=steps)


def places_in(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places_in(data[key])


@settings(max_examples=300)
@given(st.data())
def test_a_flow_with_any_value_changed_is_refused_or_can_be_worded_saved_and_exported(data):
    written = json.loads(flow_text(sample("a")))
    places = [*places_in(written)]
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = data.draw(JUNK)
    try:
        flow = parse_flow(json.dumps(written), Path("f"))
    except surefoot.InputError:
        return
    assert all([*map(step_in_words, flow.steps), *(export_flow(flow, each) for each in EXPORTERS)])
    assert parse_flow(flow_text(flow), Path("f")) == flow


@settings(max_examples=40)
@given(TEXT, TEXT)
def test_any_text_survives_saving_and_the_replacing_of_a_step(tmp_path_factory, text, other):
    path, flow, new = tmp_path_factory.getbasetemp() / "any.json", sample(text), sample(other).steps[1]
    save_flow(flow, path)
    assert load_flow(path) == flow
    replace_steps(path, {1: new})
    assert load_flow(path).steps == (flow.steps[0], new, flow.steps[2])


def test_every_kind_of_step_is_in_the_union_that_mypy_checks():
    kinds = get_args(get_args(Step)[0])
    classes = {*Navigate.__base__.__subclasses__(), *WithEffect.__subclasses__()}
    assert classes - {WithEffect} == set(kinds)
