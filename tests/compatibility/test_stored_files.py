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
from tests.compatibility.storing import AFTER, SUITE, TRACED_SUITE, run_surefoot
from tests.pytest_plugin.suites import learnt, learnt_tests, run_pytest, write_project

RELEASES = sorted(Path(__file__).with_name("stored").iterdir())
STORES_IN_FORMAT_2 = [each.parents[1] for release in RELEASES for each in sorted(release.rglob("elements"))]


def name_of(folder):
    return folder.relative_to(RELEASES[0].parent).as_posix()


@pytest.fixture(params=RELEASES, ids=name_of)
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
    """Each format heals as it is. The tests then pass, which migrates older files, and those heal the same."""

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


@pytest.mark.parametrize("stored", STORES_IN_FORMAT_2, ids=name_of, indirect=True)
def test_a_store_in_format_2_opens_whole(stored):
    """An element is named after a digest of its text, so the same key shows that reading it lost nothing."""
    keys = set()
    for path in learnt_tests(stored):
        file, rows = StoreFile(path, relearn=False), json.loads(path.read_bytes())["lookups"]
        entries = file.entries()
        assert not file.problem and not file.lost
        found = [
            element_key(each.found) if isinstance(each.found, surefoot.Chain) else each.found
            for each in entries
        ]
        assert found == [row[0] for row in rows]
        assert [each.use is not None for each in entries] == [len(row) == 4 for row in rows]
        keys.update(found)
    assert keys - {"nothing"} == {each.stem for each in (stored / ".surefoot/elements").iterdir()}


@pytest.mark.parametrize(
    "stored", [each / "traced" for each in RELEASES if (each / "traced").is_dir()], ids=name_of, indirect=True
)
def test_what_was_learnt_from_a_trace(stored, site):
    before, url = learnt(stored), site.put(AFTER)
    assert run_pytest(write_project(stored, TRACED_SUITE), url=url).returncode == 1
    repair = run_surefoot(stored, "repair", "--trace", "trace.zip", "--write")
    assert repair.returncode == 0, repair.stdout + repair.stderr
    rerun = run_pytest(stored, url=url)
    assert rerun.returncode == 0, rerun.stdout
    assert learnt(stored) == before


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


def test_settings(stored):
    settings = load_settings()
    assert (settings.test_id_attributes, settings.penalties.positional) == (("data-auto",), 0.2)
    if "playwright_test_id_attribute" in (stored / "surefoot.toml").read_text("utf-8"):
        assert settings.playwright_test_id_attribute == "data-auto"
