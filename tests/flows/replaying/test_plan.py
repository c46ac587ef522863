import pytest

from surefoot.errors import InputError
from surefoot.flows import steps as s
from surefoot.flows.file import save_flow
from surefoot.flows.flow import Flow
from surefoot.flows.replaying.plan import Options, plans_for
from tests.flows.replaying.player import css


@pytest.fixture
def plan(tmp_path):
    def make(*steps, options=None, **fields):
        save_flow(Flow(name="Flow", steps=steps, **fields), tmp_path / "flow.json")
        return plans_for([tmp_path / "flow.json"], options or Options())[0]

    return make


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (s.Navigate(url="javascript:alert(1)"), "runs no code"),
        (s.Navigate(url=" Java\tScript:alert(1)"), "runs no code"),
        (s.Navigate(url=("data:", "text/html,<p>")), "runs no code"),
        (s.Navigate(url="/cart"), "Pass --base-url"),
        (s.ExpectUrl(url="http://shop.test:port/"), "step 1"),
        (s.Press(key="Entre"), '"Entre" is not a key'),
        (s.Upload(target=css("input"), files=["gone.txt"]), "gone.txt is not a file"),
        (
            s.Fill(target=css("input"), value=("a", s.Variable(variable="SHOP_PIN"))),
            "needs a value for SHOP_PIN",
        ),
    ],
)
def test_refuses_a_step_before_any_browser_starts(plan, step, message):
    with pytest.raises(InputError, match=message):
        plan(step)


def test_a_variable_comes_from_the_flag_then_the_environment_then_the_flow(plan, monkeypatch):
    monkeypatch.setenv("V1", "environment")
    monkeypatch.setenv("V2", "environment")
    step = s.Fill(target=css("input"), value=[s.Variable(variable=each) for each in ("V1", "V2", "V3")])
    made = plan(
        step, variables=dict.fromkeys(("V1", "V2", "V3"), "flow"), options=Options(variables={"V1": "flag"})
    )
    assert made.text(step.value) == "flagenvironmentflow"


@pytest.mark.parametrize("base_url", ["", "http://old.test/"])
def test_the_base_url_also_moves_absolute_addresses_of_the_recorded_site(plan, base_url):
    made = plan(
        s.Navigate(url="http://old.test/a"), base_url=base_url, options=Options(base_url="http://new.test/v2")
    )
    assert made.url("http://old.test/a?b") == made.url("/a?b") == "http://new.test/v2/a?b"
    assert made.url("http://old.test.example/a") == "http://old.test.example/a"


def test_a_folder_gives_its_flows_once_and_reports_a_damaged_one(plan, tmp_path):
    made = plan(s.Press(key="a"))
    (tmp_path / "results.json").write_text('{"version": 1, "flows": []}')
    assert [each.path for each in plans_for([tmp_path, made.path], Options())] == [made.path]
    (tmp_path / "cut.json").write_text('{"version": 1, "ste')
    with pytest.raises(InputError, match=r"cut\.json is not JSON"):
        plans_for([tmp_path], Options())


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ("gone.json", r"flow\.json names a set-up flow that cannot be used: .*gone\.json cannot be read"),
        ("flow.json", "form a circle"),
        ("circle.json", r"form a circle: .*flow\.json needs .*circle\.json needs .*flow\.json"),
        ("sign-in.json", r"sign-in\.json needs a value for SHOP_PIN"),
        ("\0", "cannot be used"),
    ],
)
def test_refuses_a_set_up_flow_before_any_browser_starts(plan, tmp_path, setup, message):
    steps = [s.Fill(target=css("input"), value=s.Variable(variable="SHOP_PIN", secret=True))]
    save_flow(Flow(name="Sign in", steps=steps), tmp_path / "sign-in.json")
    save_flow(Flow(name="Circle", steps=steps, setup="flow.json"), tmp_path / "circle.json")
    with pytest.raises(InputError, match=message):
        plan(s.Press(key="a"), setup=setup)
