"""Records a person at one library's form, through the real extension and host."""

import os
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from msgspec import Struct

from benchmarks.gallery.building import GalleryError
from benchmarks.gallery.person import Person
from benchmarks.gallery.server import Site, Values
from benchmarks.gallery.widgets import ATTACHED_TEXT, ATTACHMENT, FORMS, INTENDED
from surefoot.flows.file import save_flow
from surefoot.flows.recording.journal import Journal
from surefoot.flows.steps import Fill, Navigate, Step
from tests.extension.recorder import Recorder
from tests.extension.user import user_at_browser

FLOW_FILE = "flow.json"


class Recording(Struct, frozen=True):
    widgets: tuple[str, ...]
    submitted: Values
    owners: tuple[str | None, ...]
    """The widget of each step. The first navigation and the submit have none."""


class _Turn(NamedTuple):
    widget: str | None
    began_ms: float
    has_typing: bool = False


def record(library: str, widgets: Sequence[str], site: Site, folder: Path) -> Recording:
    """Leaves the flow, its attachment and a screenshot in the folder."""
    (folder / ATTACHMENT).write_text(ATTACHED_TEXT)
    site.submitted.clear()
    with tempfile.TemporaryDirectory() as browser_folder, user_at_browser(Path(browser_folder)) as user:
        recorder = Recorder(user)
        recorder.start_directly(site.url)
        try:
            turns = _fill_in(library, widgets, Person(user.driver, folder / ATTACHMENT))
        finally:
            user.driver.save_screenshot(folder / "recorded.png")
        times = _times_of_steps(recorder.recording_id(), user)
        flow = recorder.stop_and_load()
    save_flow(flow, folder / FLOW_FILE)
    if len(site.submitted) != 1:
        raise GalleryError(f"The person submitted the {library} form {len(site.submitted)} times.")
    (submitted,) = site.submitted
    if wrong := {each: submitted.get(each) for each in widgets if submitted.get(each) != INTENDED[each]}:
        raise GalleryError(f"The person did not submit the intended values in {library}, but {wrong}.")
    times += [time.time() * 1000] * (len(flow.steps) - len(times))
    owners = tuple(_owner(step, at, turns) for step, at in zip(flow.steps, times, strict=True))
    return Recording(tuple(widgets), submitted, owners)


def _fill_in(library: str, widgets: Sequence[str], person: Person) -> list[_Turn]:
    form, turns = FORMS[library](person), [_Turn(None, 0)]
    for widget in widgets:
        began, keys = time.time() * 1000, person.keys_pressed
        getattr(form, widget)()
        turns.append(_Turn(widget, began, person.keys_pressed > keys))
    turns.append(_Turn(None, time.time() * 1000))
    form.submit()
    return turns


def _times_of_steps(recording: str, user: Any) -> list[float]:
    """From the journal. Asking for the steps after each widget would take the focus from the page."""
    with patch.dict(os.environ, SUREFOOT_HOME=str(user.home)):
        return [entry.event.at for entry in Journal(recording).draft.entries]


def _owner(step: Step, at: float, turns: Sequence[_Turn]) -> str | None:
    if isinstance(step, Navigate):
        return None
    begun = [turn for turn in turns if turn.began_ms <= at]
    if isinstance(step, Fill):  # Typing may be reported only once its field is left.
        begun = [turn for turn in begun if turn.has_typing] or begun
    return begun[-1].widget
