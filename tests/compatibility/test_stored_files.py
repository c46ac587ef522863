"""What each release stored opens whole, and still does its job on a redesigned page."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

import surefoot
from surefoot import history
from surefoot.flows.file import load_flow, save_flow
from surefoot.healing.store import StoreFile, element_key
from surefoot.model.locator import Locator
from surefoot.settings import load_settings
from tests.compatibility.storing import AFTER, SUITE
from tests.pytest_plugin.suites import learnt, learnt_tests, run_pytest, write_project

RELEASES = sorted(Path(__file__).with_name("stored").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def stored(request, home):
    """A copy, which is Surefoot's own folder too."""
    return shutil.copytree(request.param, home)


def test_a_chain(stored, page):
    text = (stored / "chain.json").read_text("utf-8")
    chain = surefoot.Chain.from_json(text)
    assert json.loads(chain.to_json()) == json.loads(text)
    page.show(AFTER)
    assert surefoot.resolve(page.driver, chain, timeout=0).element == page.element("tr:nth-child(3) a")


def test_a_flow(stored, site):
    save_flow(load_flow(stored / "flow.json"), stored / "again.json")
    assert json.loads((stored / "again.json").read_bytes()) == json.loads((stored / "flow.json").read_bytes())
    command = ["surefoot", "replay", stored / "flow.json", "--base-url", site.put(AFTER), "--patience", "0"]
    replay = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True)
    assert replay.returncode == 0, replay.stdout


def test_what_the_plugin_learnt(stored, site):
    """Format 1 heals as it is. The tests then pass, which migrates their files, and those heal the same."""

    def entries():
        files = (StoreFile(each, relearn=False) for each in learnt_tests(stored))
        return {
            (at, each.locator, each.occurrence): element_key(each.found)
            for at, file in enumerate(files)
            for each in file.entries()
        }

    def heals():
        healed = run_pytest(write_project(stored, SUITE), "--surefoot", url=site.put(AFTER))
        assert (healed.returncode, healed.stdout.count("healed in")) == (0, 2), healed.stdout
        return [line for line in healed.stdout.splitlines() if line.startswith(("  new:", "  confidence"))]

    before, first = entries(), heals()
    assert {json.loads(each.read_bytes())["version"] for each in learnt_tests(stored)} == {2}
    assert entries() == before
    migrated = learnt(stored)
    assert heals() == first
    assert learnt(stored) == migrated


def test_a_history(stored):
    with closing(sqlite3.connect(stored / "history.sqlite3")) as database:
        rows = database.execute("SELECT site, locator, successes, failures FROM locators").fetchall()
    assert rows
    for site, locator, *counts in rows:
        assert history.tallies(f"http://{site}/", [msgspec.json.decode(locator, type=Locator)]) == [
            tuple(counts)
        ]
    [verdict] = history.verdicts(9)
    assert (verdict.accepted, [each.rule for each in verdict.offences]) == (False, ["changed"])


@pytest.mark.usefixtures("stored")
def test_settings():
    settings = load_settings()
    assert (settings.test_id_attributes, settings.penalties.positional) == (("data-auto",), 0.2)
