import json

import pytest

from surefoot.flows.exporting import EXPORTERS
from surefoot.flows.file import load_flow
from tests.cli.command import run
from tests.flows.importing.recordings import on, recorder, side

ORDER = """
<label>Name <input id=who></label> <label>Password <input id=word type=password></label>
<select id=size aria-label=Size><option value=s>Small<option value=m>Medium</select>
<iframe src="/converting/frame"></iframe><p id=result>Waiting</p>"""
FRAME = """<button onclick="with (parent) result.textContent = [who.value, word.value.length, size.value].join(' ')">Pay</button>"""


def written(path, recording):
    path.write_text(json.dumps(recording))
    return path


def from_the_recorder(origin):
    return recorder(
        {"type": "navigate", "url": f"{origin}/converting/"},
        on("change", "aria/Name", "#who", value="Ada"),
        on("change", "aria/Password", "#word", value="hunter2"),
        on("click", "aria/Size", "body > select"),
        on("change", "aria/Size", "body > select", value="m"),
        on("click", "aria/Pay", "text/Pay", frame=[0]),
        on("waitForElement", "#result", properties={"innerText": "Ada 6 m"}),
    )


def from_selenium_ide(origin):
    return side(
        ("open", "/converting/"),
        ("type", "id=who", "Ada"),
        ("type", "css=[type=password]", "hunter2"),
        ("select", "id=size", "label=Medium"),
        ("selectFrame", "index=0"),
        ("click", "xpath=//button"),
        ("selectFrame", "relative=top"),
        ("assertText", "id=result", "Ada 6 m"),
        url=origin,
    )


@pytest.mark.parametrize("recording", [from_the_recorder, from_selenium_ide])
def test_an_import_replays_and_gains_full_chains(recording, site, tmp_path, monkeypatch):
    site.put(ORDER, "/converting/")
    site.put(FRAME, "/converting/frame")
    flow = tmp_path / "order.json"
    imported = run("import", written(tmp_path / "recording", recording(site.origin)), "-o", flow)
    assert (imported.returncode, "Set PASSWORD" in imported.stderr) == (0, True)
    monkeypatch.setenv("PASSWORD", "sesame")
    monkeypatch.chdir(tmp_path)

    replayed = run("replay", flow, "--update")

    assert replayed.returncode == 0, replayed.stdout + replayed.stderr
    assert all(step.target.chain for step in load_flow(flow).steps[1:])
    assert 'page.locator("#who")' in run("export", flow, "--to", "playwright-python").stdout


def test_a_project_of_several_tests_fills_a_folder(tmp_path):
    project = side(("open", "/"), ("runScript", "\x1b[2J"))
    project["tests"] *= 2
    done = run("import", written(tmp_path / "shop.side", project), "-o", tmp_path / "shop")
    assert sorted(path.name for path in (tmp_path / "shop").iterdir()) == ["order-2.json", "order.json"]
    assert (done.returncode, done.stderr.count("Order: Command 2 (runScript): not supported")) == (0, 2)

    done = run(
        "export", tmp_path / "shop/order.json", "--to", "selenium-python", "-o", tmp_path / "test_order.py"
    )
    assert "Step 2 (unsupported) was not exported" in done.stderr
    assert "\x1b" not in done.stderr
    assert "pytest.fail(" in (tmp_path / "test_order.py").read_text()


def test_the_recording_is_never_overwritten(tmp_path):
    path = written(tmp_path / "order.json", recorder(on("click", "a")))
    done = run("import", path, "-o", path)
    assert (done.returncode, json.loads(path.read_text())) == (2, recorder(on("click", "a")))


def test_the_help_names_every_export_target():
    shown = run("export", "--help").stdout
    assert [target for target in EXPORTERS if target not in shown] == []
