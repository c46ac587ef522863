"""Each way of finding by words, in processes that cannot import what the extra `search` brings."""

import os
import re
import subprocess
import sys
import tomllib

import pytest
from selenium.webdriver import Keys

from install_host import ROOT
from surefoot.flows.steps import Click, Target
from surefoot.search.encoding.loading import LIBRARIES
from tests.cli.command import run_apart
from tests.extension.user import user_at_browser
from tests.flows.replaying.player import write_flow
from tests.plain_words import SHOP

FIX = 'pip install "surefoot[search]"'


@pytest.fixture(autouse=True)
def hide(tmp_path, monkeypatch):
    def from_now_on(*names):
        program = f"import sys\nsys.modules.update(dict.fromkeys({names}))\n"
        (tmp_path / "sitecustomize.py").write_text(program)

    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    from_now_on(*LIBRARIES)
    return from_now_on


def printed_by(program, *arguments):
    return subprocess.check_output([sys.executable, "-B", "-c", program, *arguments], text=True)


def test_the_libraries_are_those_of_the_extra_and_none_is_in_the_plain_install():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    plain, extra = (
        {re.match(r"[\w-]+", line)[0].replace("-", "_") for line in lines}
        for lines in (project["dependencies"], project["optional-dependencies"]["search"])
    )
    assert (extra, plain & extra) == (set(LIBRARIES), set())


def test_one_missing_library_is_named_before_any_download(hide):
    hide("onnx")
    notice = printed_by("from surefoot.search.encoding import *; print(load_encoder(DEFAULT_MODEL).notice)")
    assert "libraries are missing (no onnx)" in notice


def test_the_function(site):
    program = """
import sys, surefoot
from surefoot.browsers.launch import start_browser
with start_browser() as driver:
    driver.get(sys.argv[1])
    best = surefoot.find(driver, "add phone to cart")[0]
    print(best.name, best.notice, sep="\\n")
"""
    name, notice = printed_by(program, site.put(SHOP)).splitlines()
    assert ("Phone" in name, FIX in notice) == (True, True)


def test_the_command(site):
    result = run_apart("find", site.put(SHOP), "add phone to cart")
    assert (result.returncode, FIX in result.stderr) == (0, True)
    assert "Phone" in result.stdout.splitlines()[1]


def test_a_flow(site, tmp_path):
    site.put(SHOP)
    flow = write_flow(tmp_path / "flow.json", site, Click(target=Target(words="add phone to cart")))
    result = run_apart("replay", flow)
    assert (result.returncode, "Phone" in flow.read_text()) == (0, True)
    assert FIX in " ".join((result.stdout + result.stderr).split())


def test_a_repair(site, tmp_path):
    (tmp_path / "test_it.py").write_text("def test_it(page):\n    page.click('#save-button')\n")
    (tmp_path / "error.txt").write_text('Call log:\n  - waiting for locator("#save-button")\n')
    url = site.put("<button>Delete</button><button>Save</button>")
    result = run_apart("repair", "test_it.py", "--error", "error.txt", "--url", url, cwd=tmp_path)
    said = result.stdout + result.stderr
    assert ('1. button "Save"' in said, FIX in said) == (True, True), said


def test_the_popup(site, tmp_path):
    with user_at_browser(tmp_path) as user:
        user.visit(site.put(SHOP))
        user.open_popup()
        user.find("#words").send_keys("add phone to cart", Keys.ENTER)
        user.sees(".hit", "Phone")
        user.sees("#search-notice", FIX)
