"""Whatever the files, the disk and the terminal are like, a command answers with a message."""

import json
import os
import resource
from pathlib import Path

import pytest
from typer.testing import CliRunner

from surefoot.cli import app
from surefoot.errors import SurefootError
from tests.cli.command import run_apart
from tests.flows.importing.recordings import on, recorder, side

FLOW = {"version": 1, "name": "Оплата", "base_url": "http://shop.test", "steps": [{"kind": "navigate", "url": "/é"}]}  # fmt: skip
SAMPLES = {
    "flow.json": json.dumps(FLOW, indent=2, ensure_ascii=False),
    "rec.json": json.dumps(recorder(on("change", "aria/Имя", value="Zoë")), indent=2, ensure_ascii=False),
    "shop.side": json.dumps(side(("type", "id=имя", "Zoë")), indent=2, ensure_ascii=False),
    "old.py": 'def test_it(page):\n    page.fill("#имя", "Zoë")\n    page.click("#保存")\n',
    "new.py": 'def test_it(page):\n    page.fill("#имя", "Zoë")\n    page.click("#save")\n',
    "log.txt": 'TimeoutError: Page.click: Timeout.\nCall log:\n  - waiting for locator("#保存")\n',
    "surefoot.toml": "[patterns]\ngenerated = ['^имя']\n",
}


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    (folder := tmp_path / "Мои tests (1)").mkdir()
    monkeypatch.chdir(folder)
    for name, text in SAMPLES.items():
        Path(name).write_bytes(text.encode())


def invoke(line, **names):
    """In this process, for speed. What `main` would print comes back as the exception."""
    return CliRunner().invoke(app, [word.format(**names) for word in line.split()])


def full_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))


@pytest.mark.parametrize(
    "form",
    [lambda text: "\ufeff" + text, lambda text: "\ufeff" + text.replace("\n", "\r\n"), str.rstrip],
    ids=["a byte-order mark", "a mark and CRLF", "no last line end"],
)
def test_files_as_other_editors_save_them_give_the_clean_result(form):
    def results():
        done = [
            *map(invoke, ["export flow.json --to selenium-python", "audit old.py --json"]),
            *map(invoke, ["import rec.json -o a.json", "import shop.side -o b.json"]),
            invoke("guard old.py new.py --error log.txt --strict"),
        ]
        assert [each.exit_code for each in done] == [0] * len(done)
        return [each.output for each in done], Path("a.json").read_bytes(), Path("b.json").read_bytes()

    clean = results()
    assert "looks generated" in clean[0][1]
    for name, text in SAMPLES.items():
        Path(name).write_bytes(form(text).encode())
    assert results() == clean


def test_a_log_from_windows_powershell_is_refused_with_the_way_to_make_one():
    Path("log.txt").write_text(SAMPLES["log.txt"], encoding="utf-16", newline="\r\n")
    for line in ("guard old.py new.py --error log.txt", "repair old.py --error log.txt --url old.py"):
        said = str(invoke(line).exception)
        assert "log.txt is not UTF-8" in said
        assert 'cmd /c "COMMAND > FILE 2>&1"' in said


UNREADABLE = {
    "missing": lambda path: None,
    "a folder": Path.mkdir,
    "binary": lambda path: path.write_bytes(bytes(range(255, -1, -1))),
    "a loop of links": lambda path: path.symlink_to(path.name),
}
NO_JSON = {
    "empty": Path.touch,
    "zeros": lambda path: path.write_bytes(bytes(100)),
    "deep": lambda path: path.write_text("[" * 100_000),
    "a huge number": lambda path: path.write_text("9" * 5000),
}
READ_JSON = ["replay {bad}", "export {bad} --to chrome-recorder", "import {bad} -o out.json"]
READ_TEXT = [
    "audit {bad}",
    "guard {bad} new.py --error log.txt",
    "guard old.py {bad} --error log.txt",
    "guard old.py new.py --error {bad}",
    "repair {bad} --error log.txt --url old.py",
    "repair old.py --error {bad} --url old.py",
]


@pytest.mark.parametrize("kind", [*UNREADABLE, *NO_JSON])
def test_a_file_that_cannot_be_used_is_named(kind, monkeypatch):
    (UNREADABLE | NO_JSON)[kind](Path("bad.py"))
    for line in READ_JSON + READ_TEXT:
        result = invoke(line, bad="bad.py")
        if line in READ_JSON or kind in UNREADABLE:
            assert isinstance(result.exception, SurefootError), line
            assert "bad.py" in str(result.exception), line
        else:  # Any text is a log, and a script that does not parse is reported as such.
            assert isinstance(result.exception, SurefootError | SystemExit | None), line
    monkeypatch.setenv("SUREFOOT_SETTINGS", "bad.py")
    if kind != "empty":
        assert "bad.py" in str(invoke("score a").exception)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("inspect shop.test a", "neither a file nor an address"),
        ("inspect javascript:alert(1) a", "neither a file nor an address"),
        ("inspect //[ a", "neither a file nor an address"),
        (f"find {'x' * 300} save", "neither a file nor an address"),
        ("replay flow.json --patience nan", "from 0 to 3600"),
        ("replay flow.json --base-url shop.test", "must begin with"),
        ("replay flow.json --base-url http://[", "step 1 .*IPv6"),
        ("replay flow.json --base-url http://shop.test:99999", "step 1 .*Port"),
        ("replay flow.json --junit out --html ./out", "both name out"),
        ("audit old.py --fail-under nan", "from 0 to 1"),
        ("export flow.json --to selenium-python -o old.py/a.py", "old.py is a file, not a folder"),
        ("export flow.json --to selenium-python -o .", "Is a directory"),
        ("import rec.json -o old.py/a/b.json", "cannot be written"),
    ],
    ids=lambda value: value[:50],
)
def test_a_bad_address_number_or_output_is_named(line, cause):
    with pytest.raises(SurefootError, match=cause):
        raise invoke(line).exception


@pytest.mark.parametrize(
    "line", ["inspect old.py a", "find old.py a", "repair old.py --error log.txt --url a"]
)
def test_a_wait_that_is_no_time_is_refused(line):
    for seconds in ("nan", "-1", "1,5"):
        result = invoke(f"{line} --timeout {seconds}")
        assert "timeout" in result.output + str(result.exception)


@pytest.mark.parametrize("line", ["export flow.json --to selenium-python -o kept", "import rec.json -o kept"])
def test_on_a_full_disk_the_old_output_stays(line):
    Path("kept").write_text("old")
    done = run_apart(*line.split(), preexec_fn=full_disk)
    assert (done.returncode, done.stderr) == (2, "kept cannot be written: File too large.\n")
    assert (Path("kept").read_text(), [*Path().glob(".*")]) == ("old", [])


def test_on_a_full_disk_the_guard_still_judges_and_redirected_output_is_reported():
    judged = run_apart("guard", "old.py", "new.py", "--error", "log.txt", preexec_fn=full_disk)
    assert (judged.returncode, judged.stdout, "The history in" in judged.stderr) == (0, "Accepted.\n", True)
    with Path("out").open("w") as redirected:
        done = run_apart("audit", "old.py", "--json", stdout=redirected, preexec_fn=full_disk)
    assert (done.returncode, done.stderr) == (2, "Surefoot cannot go on: File too large.\n")


def test_a_history_that_is_damaged_or_has_no_folder_is_named(home):
    home.write_text("A file")
    assert "cannot be used" in str(invoke("history").exception)
    home.unlink()
    home.mkdir()
    (home / "history.sqlite3").write_text("Not a database. " * 20)
    assert "delete the file" in str(invoke("history").exception)


@pytest.mark.parametrize("flags", ["", "--json"])
def test_a_closed_pipe_changes_neither_the_work_nor_the_exit_code(flags):
    reader, writer = os.pipe()
    os.close(reader)
    done = run_apart(*f"guard old.py new.py --error log.txt {flags}".split(), stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_terminal_that_is_not_utf_8_gets_escapes_for_what_it_lacks(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = run_apart("audit", "old.py", "--fail-under", "1", encoding="cp1252")
    assert (done.returncode, r"#\u4fdd\u5b58" in done.stdout) == (1, True)


def test_closed_output_and_an_argument_in_another_encoding_show_no_traceback():
    closed = run_apart("score", "a", "--json", preexec_fn=lambda: os.close(1))
    assert (closed.returncode, closed.stderr) == (0, "")
    done = run_apart("inspect", "old.py", "[title=caf\udce9]")
    assert (done.returncode, "Set the terminal to UTF-8" in done.stderr) == (2, True)


@pytest.mark.parametrize("command", ["score", "find", "replay", "export", "import", "repair", "guard"])
def test_a_missing_argument_is_named(command):
    result = invoke(command)
    assert (result.exit_code, "Missing argument" in result.output) == (2, True)
