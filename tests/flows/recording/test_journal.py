import pytest

from surefoot.errors import InputError
from surefoot.flows.file import load_flow
from surefoot.flows.recording import saved
from surefoot.flows.recording.events import Arrived, Pressed
from surefoot.flows.recording.journal import Journal, unfinished
from tests.flows.recording.outline import outline


def visit(path, how="push", **facts):
    return Arrived((f"https://shop.example{path}",), how, id=path, **facts)


def record(*events, recording="one"):
    journal = Journal(recording)
    for event in events:
        journal.add(event)
    return journal


def steps_of(journal):
    return outline(journal.draft.flow("flow"))


def test_a_new_host_carries_on_after_a_line_that_was_cut_short(home):
    record(visit("/a"), visit("/b"))
    path = home / "recordings/one.jsonl"
    path.write_bytes(path.read_bytes()[:-9])
    record(visit("/a"), visit("/b"), visit("/c"))
    assert steps_of(Journal("one")) == [("navigate", "/a"), ("navigate", "/b"), ("navigate", "/c")]


def test_an_event_that_cannot_be_written_is_refused_and_taken_later(home):
    journal = record()
    home.mkdir()
    (home / "recordings").touch()
    with pytest.raises(InputError, match="cannot be written"):
        journal.add(visit("/a"))
    (home / "recordings").unlink()
    journal.add(visit("/a"))
    assert steps_of(Journal("one")) == [("navigate", "/a")]


def test_recordings_that_were_never_stopped_are_saved_once_each():
    record(visit("/a"))
    record(visit("/b"), recording="two")
    names = [Journal(each).finish() for each in unfinished()]
    assert [outline(load_flow(saved.path_of(name))) for name in names] == [
        [("navigate", "/a")],
        [("navigate", "/b")],
    ]
    assert (unfinished(), Journal("one").finish()) == ([], None)


def test_going_back_to_before_the_recording_is_a_navigation():
    journal = record(visit("/b", place=3), visit("/a", "traverse", place=2, moved=-1))
    assert steps_of(journal) == [("navigate", "/b"), ("navigate", "/a")]


def test_an_element_that_could_not_be_described_is_not_dropped_silently():
    assert steps_of(record(visit("/"), Pressed(id="press", ref=1)))[1][0] == "unsupported"


@pytest.mark.parametrize(
    "name",
    [
        *("", "..", "../x", "a/b", "/etc/x", "a\n", "a\0", "\udcff", ".hidden", "x" * 300),
        *("a\\b", "..\\x", "C:x", "C:\\x", "\\\\server\\share", "a:stream", ".. ", "a."),
        *("nul", "NUL.txt", "con .x", "COM1", "lpt²", "CONOUT$"),
    ],
)
def test_a_name_cannot_leave_the_folder(name):
    with pytest.raises(InputError, match="file's name"):
        saved.path_of(name)


def test_a_recordings_id_cannot_leave_its_folder():
    with pytest.raises(InputError, match="id of a recording"):
        Journal("../flows/x")


def test_a_rename_never_replaces_another_flow():
    first, second = record(visit("/a")).finish(), record(visit("/b")).finish()
    saved.rename(first, "Kept")
    with pytest.raises(InputError, match="already a flow"):
        saved.rename(second, "Kept")
    assert outline(load_flow(saved.path_of("Kept"))) == [("navigate", "/a")]
    assert set(saved.names()) == {"Kept", second}
