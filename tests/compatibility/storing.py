"""Stores a release's fixtures, as a user would make them:   python -m tests.compatibility.storing FOLDER

Run it once for each release, into a new folder under `stored/`. Never change an older folder or these pages.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import surefoot
import tests.conftest  # noqa: F401  It keeps the browsers offline.
from tests.extension.recorder import Recorder
from tests.extension.user import user_at_browser
from tests.pytest_plugin.suites import run_pytest, write_project
from tests.site import serve_site


def invoices(numbers, action):
    rows = "".join(f"<tr><td>INV-{number}<td>{action}" for number in numbers)
    return f"""<h1>Invoices</h1><label>Reason <input name=reason></label><label><input type=checkbox name=tell> Tell the customer</label>
    <table onclick="document.querySelector('output').value = 'Voided ' + event.target.closest('tr').cells[0].textContent">{rows}</table><output></output>"""


BEFORE = invoices((2041, 2042, 2043), "<button class=void>Void</button>")
AFTER = invoices((2043, 2041, 2042), "<a href=# role=button>Void invoice</a>")
SUITE = {
    "test_voiding.py": """\
def test_with_selenium(driver, url):
    driver.get(url)
    driver.find_element("css selector", "tr:nth-child(2) .void").click()
    assert driver.find_element("tag name", "output").text == "Voided INV-2042"


def test_with_playwright(page, url):
    page.goto(url)
    page.locator(".void").nth(1).click()
    assert page.locator("output").inner_text() == "Voided INV-2042"
"""
}
TRACED_SUITE = {
    "test_traced.py": """\
import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(page):
    page.context.tracing.start(snapshots=True)
    yield page
    page.context.tracing.stop(path="trace.zip")


def test_voiding(page, url):
    page.goto(url)
    expect(page.locator("tr")).to_have_count(3)
    page.get_by_label("Reason").fill("Sent twice")
    page.locator("tr").filter(has_text="INV-2042").locator(".void").click()
    expect(page.locator("output")).to_have_text("Voided INV-2042")
"""
}
SETTINGS = """test_id_attributes = ["data-auto"]
patterns = { generated = ['^tmp-'], stable = ['^sku-'] }
strategy_weights.css_selector = 0.7
bonuses.test_id = 0.15
penalties.positional = 0.2
factor_weights = { uniqueness = 45, stability = 30 }
playwright_test_id_attribute = "data-auto"
suggest_only = false
"""


def run_surefoot(folder, *arguments):
    command = [sys.executable, "-m", "surefoot", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def store(kept, scratch):
    with serve_site() as site:
        url = site.put(BEFORE)
        with user_at_browser(scratch) as user:
            recorder = Recorder(user)
            recorder.start(url)
            recorder.fill("[name=reason]", "Sent twice")
            recorder.click("[name=tell]")
            recorder.click("tr:nth-child(2) .void")
            recorder.pick("text", "output")
            shutil.copy(recorder.stop(), kept / "flow.json")
            chain = surefoot.capture(user.driver, user.find("tr:nth-child(2) .void"))
            (kept / "chain.json").write_text(chain.to_json(), "utf-8")

        project = write_project(scratch / "project", SUITE)
        assert run_pytest(project, "--surefoot", url=url).returncode == 0
        shutil.copytree(project / ".surefoot", kept / ".surefoot")

        traced = write_project(scratch / "traced", TRACED_SUITE)
        assert run_pytest(traced, url=url).returncode == 0
        run_surefoot(traced, "learn", "trace.zip").check_returncode()
        shutil.copytree(traced / ".surefoot", kept / "traced/.surefoot")

        os.environ["SUREFOOT_HOME"] = str(scratch / "history")
        subprocess.run([sys.executable, "-m", "surefoot", "replay", kept / "flow.json"], check=True)
    careless = scratch / "careless.py"
    careless.write_text(SUITE["test_voiding.py"].replace("2042", "2041", 1))
    assert not surefoot.guard(
        project / "test_voiding.py", careless, "Element not found: tr:nth-child(2) .void"
    )
    shutil.copy(scratch / "history/history.sqlite3", kept)
    (kept / "surefoot.toml").write_text(SETTINGS)


if __name__ == "__main__":
    folder = Path(sys.argv[1]).absolute()
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as temporary:
        store(folder, Path(temporary))
