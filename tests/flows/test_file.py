import json
from pathlib import Path

import jsonschema
import pytest

import surefoot
from surefoot.flows.file import flow_text, load_flow, replace_steps, save_flow
from surefoot.flows.flow import Flow, absolute_url, target_for
from surefoot.flows.schema import flow_schema
from surefoot.flows.steps import Click, Fill, Navigate, Target, Variable
from surefoot.model.locator import Css, Locator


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
