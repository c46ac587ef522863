"""A recording's events on disk, one to a line, so that it outlives the host and the browser."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from surefoot import folders
from surefoot.errors import InputError
from surefoot.flows.file import flow_text, save_flow
from surefoot.flows.flow import MOST_STEPS
from surefoot.flows.recording import saved
from surefoot.flows.recording.draft import RecordingDraft
from surefoot.flows.recording.editing import apply
from surefoot.flows.recording.edits import Edit
from surefoot.flows.recording.events import Event
from surefoot.flows.recording.folding import fold

_MOST_STEPS_OF_AN_EVENT = 2


class Journal:
    """A host holds a claim on the journal that it writes, so that another browser does not recover it."""

    def __init__(self, recording: str) -> None:
        if not re.fullmatch(r"[0-9a-z-]{1,64}", recording):
            raise InputError("That is not the id of a recording.")
        self._path = _folder() / f"{recording}.jsonl"
        self._claim = _claim_on(self._path)
        self.draft = self._read()

    @property
    def is_full(self) -> bool:
        return len(self.draft.entries) > MOST_STEPS - _MOST_STEPS_OF_AN_EVENT

    def add(self, event: Event | Edit) -> None:
        """Returns once the event is on the disk."""
        if event.id in self.draft.seen or (self.is_full and not isinstance(event, Edit)):
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self._claim.is_locked:
                with suppress(Timeout):  # The host before this one may still be ending.
                    self._claim.acquire()
            self._path.touch(mode=0o600)
            with self._path.open("ab") as file:
                # The line break comes first, to end any line that was cut short.
                file.write(b"\n" + msgspec.json.encode(event))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(
                f"{self._path} cannot be written: {error.strerror}. The browser keeps the steps until it can."
            ) from error
        _take(self.draft, event)

    def finish(self) -> str | None:
        """Saves the flow and returns its name, or None if there are no steps. Safe to repeat."""
        is_own = self._claim.is_locked
        try:
            with self._claim:
                if not is_own:
                    self.draft = self._read()  # Its writer may have gone on since.
                name = self._save() if self.draft.entries else None
                self._path.unlink(missing_ok=True)
        except Timeout:
            raise InputError("Another browser is still making this recording. Stop it there.") from None
        except OSError as error:
            raise InputError(
                f"The recording cannot be saved: {error.strerror} ({error.filename}). Its steps are kept."
            ) from error
        self.draft = RecordingDraft()
        self._claim.release(force=True)
        with suppress(OSError):
            Path(self._claim.lock_file).unlink()
        return name

    def _read(self) -> RecordingDraft:
        draft = RecordingDraft()
        try:
            lines = self._path.read_bytes().splitlines()
        except (FileNotFoundError, NotADirectoryError):
            return draft
        except OSError as error:
            raise InputError(f"{self._path} cannot be read: {error.strerror}.") from error
        for line in lines:
            # A line that was cut short was never confirmed, so the extension sends it again.
            with suppress(ValueError):
                _take(draft, msgspec.json.decode(line, type=Event | Edit))
        return draft

    def _save(self) -> str:
        recorded_at = self._path.stat().st_mtime if self._path.exists() else time.time()
        with saved.naming():
            for name in saved.default_names(recorded_at):
                flow, path = self.draft.flow(name), saved.path_of(name)
                # The same bytes are there if a host died between saving and removing the journal.
                if not path.exists() or (path.is_file() and path.read_bytes() == flow_text(flow).encode()):
                    break
            save_flow(flow, path)
        return name


def _take(draft: RecordingDraft, event: Event | Edit) -> None:
    if isinstance(event, Edit):
        apply(draft, event)
    else:
        fold(draft, event)


def unfinished() -> list[str]:
    """The recordings that were never stopped, and that no other browser is making."""
    return sorted(path.stem for path in _folder().glob("*.jsonl") if not _is_claimed_elsewhere(path))


def _is_claimed_elsewhere(journal: Path) -> bool:
    try:
        with _claim_on(journal):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


def _claim_on(journal: Path) -> FileLock:
    """The system ends it with its process."""
    return FileLock(journal.with_suffix(".lock"), timeout=0, is_singleton=True)


def _folder() -> Path:
    return folders.home() / "recordings"
