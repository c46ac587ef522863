"""Planted bugs stay red and harmless changes heal: with the plugin, and after its patch without it."""

import subprocess
import textwrap
import tomllib
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from tests.pytest_plugin.suites import run_pytest, write_project

CASES = {
    f"test_{name}_{tool}": SimpleNamespace(**case, tool=tool, body=case[tool])
    for file in sorted(Path(__file__).with_name("bugs").glob("*.toml"))
    for name, case in tomllib.loads(file.read_text("utf-8")).items()
    for tool in ("selenium", "playwright")
    if tool in case
}
MODULE = """\
import contextlib, pathlib, re
import pytest
from playwright.sync_api import expect
from selenium.common import NoSuchElementException
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import WebDriverWait

@pytest.mark.parametrize("release", {releases})
def {name}({fixture}, release):
    {fixture}.{visit}(pathlib.Path(f"{name}.{{release}}.html").resolve().as_uri())
{body}
"""
PAGE = '<!doctype html><meta charset="utf-8"><title>App</title><nav><a href="/">Home</a></nav><main>{}</main>'


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Each case has a module, so that no two share a spelling."""
    files = {}
    for name, case in CASES.items():
        fixture, visit = ("driver", "get") if case.tool == "selenium" else ("page", "goto")
        releases = ["now", *["later"] * hasattr(case, "later")]
        body = textwrap.indent(case.body.strip(), "    ")
        files[f"{name}.py"] = MODULE.format(
            name=name, fixture=fixture, visit=visit, releases=releases, body=body
        )
        files[f"{name}.later.html"] = PAGE.format(getattr(case, "later", ""))
    project = write_project(tmp_path_factory.mktemp("bugs"), files)

    def run(release, *flags):
        for name, case in CASES.items():
            (project / f"{name}.now.html").write_text(PAGE.format(getattr(case, release)), "utf-8")
        output = run_pytest(project, "--junitxml=report.xml", *flags).stdout
        cases = ElementTree.parse(project / "report.xml").iter("testcase")
        return output, {each.get("name"): "".join(each.itertext()) for each in cases}

    output, failures = run("before", "--surefoot", "-k", "not later")
    assert not any(failures.values()), output
    output, healed = run("after", "--surefoot-patch=fix.diff", "-k", "not later")
    subprocess.run(["git", "apply", "fix.diff"], cwd=project, check=True)
    diff = (project / "fix.diff").read_text("utf-8")
    # An unpatched test of a bug has failed once already.
    kept = [f"{name}.py" for name, case in CASES.items() if not case.is_bug]
    return SimpleNamespace(output=output, healed=healed, diff=diff, patched=run("after", *kept)[1])


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.is_bug])
def test_a_bug_stays_red_with_a_note_and_is_not_patched(runs, name):
    assert runs.healed[f"{name}[now]"]
    assert "Surefoot did not heal this" in runs.healed[f"{name}[now]"] or "catches" in name
    assert f"{name}.py" not in runs.diff


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if not case.is_bug])
def test_a_harmless_change_passes_with_the_plugin_and_after_the_patch(runs, name):
    assert runs.healed[f"{name}[now]"] == ""
    assert runs.patched[f"{name}[now]"] == "", [line for line in runs.output.splitlines() if name in line]


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if hasattr(case, "later")])
def test_a_patched_test_still_catches_the_bug_that_it_was_written_for(runs, name):
    assert f"{name}.py" in runs.diff
    assert runs.patched[f"{name}[later]"]


def test_the_note_says_what_differs(runs):
    assert "expects :checked, and that does not hold" in runs.healed["test_tick_not_kept_selenium[now]"]
