"""Traces that cannot be used get a clear refusal, with no browser."""

import json
import zipfile

import pytest

from surefoot.errors import InputError
from surefoot.traces import archive
from surefoot.traces.archive import trace_files
from surefoot.traces.trace import open_trace
from tests.traces.node_suite import Project

HEAD = {"type": "context-options", "version": 10}
CLICK = {"type": "before", "callId": "c", "method": "click", "params": {"selector": "#a"}}


def snapshot(html):
    size = {"width": 9, "height": 9}
    fields = {
        "callId": "c",
        "phase": "before",
        "frameId": "f",
        "frameUrl": "about:blank",
        "isMainFrame": True,
    }
    return {"type": "frame-snapshot", "snapshot": {**fields, "html": html, "viewport": size}}


def zipped(path, *events, name="trace.trace"):
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as written:
        written.writestr(
            name, "\n".join(each if isinstance(each, str) else json.dumps(each) for each in events)
        )
    return path


def refusal(path):
    with pytest.raises(InputError) as raised, open_trace(path):
        pass
    assert str(path) in str(raised.value)
    return str(raised.value)


DOUBLINGS = [snapshot(["P"]), *[snapshot(["P", {}, [[1, 0]], [[1, 0]]])] * 40]


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([HEAD | {"version": 11}], "format version 11, and this Surefoot reads 7 to 10 (Playwright 1.45 to 1.66). Upgrade Surefoot."),
        ([HEAD | {"version": 6}], "Upgrade Playwright."),
        ([HEAD | {"version": 99, "title": 5}], "format version 99"),
        ([CLICK], "format version unknown"),
        ([HEAD, '{"type": "bef'], "is damaged"),
        ([HEAD, "[1]"], "is damaged"),
        ([HEAD, snapshot([[3, 1]])], "is damaged"),
        ([HEAD, snapshot("text")], "no root element"),
        ([HEAD, snapshot(["P", {"id": 5}])], "is damaged"),
        ([HEAD, snapshot([7])], "is damaged"),
        ([HEAD, json.dumps(snapshot(0)).replace('"html": 0', '"html": ' + '["P",{},' * 5000 + '""' + "]" * 5000)], "is damaged"),
        ([HEAD, *DOUBLINGS], "more than 500,000 nodes"),
        ([HEAD, CLICK], "has no snapshots"),
        ([], "is damaged"),
    ],
)  # fmt: skip
def test_unusable_events(tmp_path, events, words):
    assert words in refusal(zipped(tmp_path / "trace.zip", *events))


def test_a_file_that_is_cut_short_or_is_another_archive(tmp_path):
    path = zipped(tmp_path / "trace.zip", HEAD)
    path.write_bytes(path.read_bytes()[:-30])
    assert "cut short" in refusal(path)
    assert "not a Playwright trace" in refusal(zipped(tmp_path / "photos.zip", "", name="a.png"))


def test_an_oversized_trace_is_refused_by_its_stated_size(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MOST_EVENTS_MB", 1)
    assert "too large" in refusal(zipped(tmp_path / "trace.zip", "not events" * 200_000))


def test_half_an_emoji_is_no_damage(tmp_path):
    with open_trace(
        zipped(tmp_path / "trace.zip", HEAD, snapshot(["P", {}, "😀\ud83d", "\\ud83d"]))
    ) as trace:
        assert [*trace.snapshots.texts] == ["😀\ufffd", "\\ud83d"]


def test_a_folders_other_archives_are_left_out(tmp_path):
    trace = zipped(tmp_path / "a" / "trace.zip", HEAD)
    zipped(tmp_path / "a" / "download.zip", "", name="report.csv")
    assert trace_files([tmp_path, trace]) == [trace]


@pytest.mark.parametrize("command", [["learn"], ["repair", "--write", "--trace"]])
def test_the_commands_exit_with_2_and_start_no_browser(tmp_path, monkeypatch, command):
    monkeypatch.setenv("PATH", "")
    zipped(tmp_path / "results" / "trace.zip", HEAD | {"version": 11})
    for given, words in (("results", "version 11"), ("missing", "does not exist")):
        run = Project(tmp_path).surefoot(*command, given)
        assert (run.returncode, run.stdout) == (2, "")
        assert words in run.stderr
