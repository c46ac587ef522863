import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

import surefoot
from surefoot import history
from surefoot.cli import app

SCRIPT = 'page.fill("#password", "hunter2")\npage.click("#save")\n'


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(repaired, original=SCRIPT, error="Element not found: #save"):
        for name, text in (("a.py", original), ("a.py.new", repaired), ("error.txt", error)):
            (tmp_path / name).write_text(text, encoding="utf-8")
        return "a.py", "a.py.new", error

    return write


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def guard(*options):
    return run("guard", "a.py", "a.py.new", "--error", "error.txt", *options)


def test_accepts_with_0_rejects_with_1_and_lists_both_without_typed_values(files, home):
    files(SCRIPT.replace("#save", "#store"))
    accepted = guard()
    assert (accepted.exit_code, accepted.stdout) == (0, "Accepted.\n")
    files(SCRIPT.replace("#save", "#store").replace("hunter2", "hunter3"))
    rejected = guard()
    assert rejected.exit_code == 1
    assert "a.py.new:1: The action" in rejected.stdout

    listed = run("history").stdout
    assert listed.index("rejected") < listed.index("line 1 of the repaired script") < listed.index("accepted")
    (newest,) = json.loads(run("history", "--json", "--limit", "1").stdout)
    assert newest["offences"] == [{"rule": "changed", "line": 1, "script": "repaired"}]
    assert "hunter" not in rejected.stdout
    assert not any(b"hunter" in file.read_bytes() for file in home.iterdir())


def test_strict_json_says_that_the_error_is_unreadable(files):
    files(SCRIPT, error="It broke")
    done = guard("--strict", "--json")
    verdict = json.loads(done.stdout)
    assert (done.exit_code, verdict["accepted"], verdict["offences"][0]["rule"]) == (
        1,
        False,
        "unreadable_error",
    )


def test_a_missing_file_exits_with_2(files):
    command = [sys.executable, "-m", "surefoot", "guard", "a.py", "a.py.new", "--error", "error.txt"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "cannot be read" in done.stderr


def test_going_back_to_a_locator_that_failed_in_an_earlier_verdict_is_rejected_for_a_time(files, monkeypatch):
    stored = SCRIPT.replace("#save", "#store")
    assert surefoot.guard(*files(stored))
    back = files(SCRIPT, original=stored, error="Element not found: #store")
    verdict = surefoot.guard(*back)
    assert not verdict
    assert [each.rule for each in verdict.offences] == ["already_failed"]
    monkeypatch.setattr(history, "FAILURE_LASTS_SECONDS", 0)
    assert surefoot.guard(*back)


def test_another_scripts_failures_do_not_count(files, tmp_path):
    stored = SCRIPT.replace("#save", "#store")
    surefoot.guard(*files(stored))
    (tmp_path / "b.py").write_text(stored)
    assert surefoot.guard("b.py", "a.py", "Element not found: #store")


def test_a_locked_or_damaged_history_only_warns(files, monkeypatch):
    monkeypatch.setattr(history, "BUSY_SECONDS", 0.01)
    repair = files(SCRIPT.replace("#save", "#store"))
    surefoot.guard(*repair)
    with closing(sqlite3.connect(history.history_file())) as other:
        other.execute("BEGIN IMMEDIATE")
        locked = surefoot.guard(*repair)
    history.history_file().write_bytes(b"not a database" * 100)
    for verdict, cause in ((locked, "locked"), (surefoot.guard(*repair), "not a database")):
        assert verdict.accepted
        assert cause in verdict.warnings[-1]
