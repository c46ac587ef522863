"""A draft's events and edits on disk, one to a line, so that it outlives the host and the browser."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

import msgspec
from filelock import FileLock, Timeout

from surefoot import folders
from surefoot.errors import InputError
from surefoot.files import read_text, write_atomically
from surefoot.flows.file import parse_flow
from surefoot.flows.flow import MOST_STEPS
from surefoot.flows.recording import checkpoint, edits, saved
from surefoot.flows.recording.concealing import Hidden, concealed, made_secret, still_hidden
from surefoot.flows.recording.draft import RecordingDraft
from surefoot.flows.recording.editing import edited
from surefoot.flows.recording.editor import Editor, Line
from surefoot.flows.recording.events import Event
from surefoot.flows.setup import setup_chain
from surefoot.flows.steps import Part

_MOST_STEPS_OF_AN_EVENT = 2

# A checkpoint holds some of the flow's own parts, which are pydantic's.
_encode = msgspec.json.Encoder(enc_hook=lambda part: part.model_dump()).encode
_decode: Callable[[bytes], Line] = msgspec.json.Decoder(
    Line, dec_hook=lambda shape, value: cast(type[Part], shape).model_validate(value)
).decode


class Journal:
    """A host holds a claim on the journal that it writes, so that another browser does not recover it."""

    def __init__(self, recording: str) -> None:
        if not re.fullmatch(r"[0-9a-z-]{1,64}", recording):
            raise InputError("That is not the id of a recording.")
        self._path = _folder() / f"{recording}.jsonl"
        self._claim = _claim_on(self._path)
        self._hidden: list[Hidden] = []
        """Only in memory. Later pages may repeat what the user has made secret."""
        self.editor = self._read()

    @property
    def draft(self) -> RecordingDraft:
        return self.editor.draft

    @property
    def is_full(self) -> bool:
        return len(self.draft.entries) > MOST_STEPS - _MOST_STEPS_OF_AN_EVENT

    def open(self, name: str) -> None:
        """Begins with the steps of a saved flow. Safe to repeat."""
        if self.editor.source and self.editor.source.name == name:
            return
        if self.draft.seen:
            raise InputError("A flow can be opened only when no other is open or being recorded.")
        path = saved.path_of(name)
        text = read_text(path)
        self._begin_with(checkpoint.of_file(name, text, parse_flow(text, path)))

    def add(self, event: Event | edits.Edit) -> None:
        """Returns once the event is on the disk. An edit that is refused leaves no trace."""
        if event.id in self.draft.seen or (self.is_full and not isinstance(event, edits.Edit)):
            return
        if isinstance(event, edits.MadeSecret):
            if result := made_secret(self.draft, event):
                self._begin_anew(result[0], event)
                self._hidden.append(result[1])
            return
        if isinstance(event, edits.Change):
            self._check(event)
        self._hidden = still_hidden(self._hidden, event)
        if any(each.is_in(event) for each in self._hidden):
            self._add_concealed(event)
        else:
            self._append(event)
            self.editor.take(event)

    def finish(self) -> str | None:
        """Saves the flow and returns its name, or None if there are no steps. Safe to repeat."""
        is_own = self._claim.is_locked
        with self._ending("saved"):
            if not is_own:
                self.editor = self._read()  # Its writer may have gone on since.
            return self._save()

    def discard(self) -> None:
        """A flow that it was opened from stays as it is."""
        if self._path.exists() or self._claim.is_locked:
            with self._ending("discarded"):
                pass

    def _check(self, edit: edits.Change) -> None:
        draft = edited(self.draft, edit)
        if isinstance(edit, edits.SetupChosen):
            # A recording has no file yet, and no flow's name begins with a dot.
            own = saved.path_of(self.editor.source.name) if self.editor.source else saved.folder() / ".new"
            setup_chain(draft.flow(""), own)

    def _add_concealed(self, event: Event | edits.Edit) -> None:
        editor = self._read()  # A copy, in case the disk is full.
        editor.take(event)
        draft = editor.draft
        for hidden in self._hidden:
            draft = concealed(draft, hidden)
        self._begin_anew(draft, event)

    def _begin_anew(self, draft: RecordingDraft, cause: Event | edits.Edit) -> None:
        draft = msgspec.structs.replace(draft, seen=draft.seen | {cause.id})
        self._begin_with(checkpoint.of_draft(draft, self.editor.source))

    def _begin_with(self, first: checkpoint.Checkpoint) -> None:
        line, editor = _encode(first), Editor()
        editor.take(_decode(line))
        with self._writing():
            write_atomically(self._path, line, private=True)
        self.editor = editor

    def _append(self, event: Event | edits.Edit) -> None:
        with self._writing():
            self._path.touch(mode=0o600)
            with self._path.open("ab") as file:
                # The line break comes first, to end any line that was cut short.
                file.write(b"\n" + _encode(event))
                file.flush()
                os.fsync(file.fileno())

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self._claim.is_locked:
                with suppress(Timeout):  # The host before this one may still be ending.
                    self._claim.acquire()
            yield
        except OSError as error:
            raise InputError(
                f"{self._path} cannot be written: {error.strerror}. The browser keeps the steps until it can."
            ) from error

    @contextmanager
    def _ending(self, how: str) -> Iterator[None]:
        """Removes the journal, unless the work inside fails."""
        try:
            with self._claim:
                yield
                self._path.unlink(missing_ok=True)
        except Timeout:
            raise InputError("Another browser is still making this recording. Stop it there.") from None
        except OSError as error:
            raise InputError(
                f"The recording cannot be {how}: {error.strerror} ({error.filename}). Its steps are kept."
            ) from error
        self.editor, self._hidden = Editor(), []
        self._claim.release(force=True)
        with suppress(OSError):
            Path(self._claim.lock_file).unlink()

    def _read(self) -> Editor:
        editor = Editor()
        try:
            lines = self._path.read_bytes().splitlines()
        except (FileNotFoundError, NotADirectoryError):
            return editor
        except OSError as error:
            raise InputError(f"{self._path} cannot be read: {error.strerror}.") from error
        for line in lines:
            # A line that was cut short was never confirmed, so the extension sends it again.
            with suppress(ValueError):
                editor.take(_decode(line))
        return editor

    def _save(self) -> str | None:
        source = self.editor.source
        if source is None:
            recorded_at = self._path.stat().st_mtime if self._path.exists() else time.time()
            return saved.save_new(self.draft.flow, recorded_at) if self.draft.entries else None
        if not self.editor.is_changed:
            return source.name
        if not self.draft.entries:
            raise InputError("A flow needs a step. Undo, or discard the changes and delete the flow.")
        return saved.save_over(self.draft.flow, source)


def unfinished() -> list[str]:
    """The recordings that were never stopped, and that no other browser is making."""
    return sorted(path.stem for path in _folder().glob("*.jsonl") if not _is_claimed_elsewhere(path))


def opened_from(recording: str) -> str | None:
    """The name of the saved flow that an unfinished recording began with."""
    with suppress(OSError, ValueError), (_folder() / f"{recording}.jsonl").open("rb") as file:
        first = _decode(file.readline())
        if isinstance(first, checkpoint.Checkpoint) and first.source:
            return first.source.name
    return None


def drop_unchanged() -> None:
    """A browser that quits with a flow open leaves a copy of it, which holds nothing to recover."""
    for recording in filter(opened_from, unfinished()):
        with suppress(InputError):
            if not _claim_on(_folder() / f"{recording}.jsonl").is_locked:
                journal = Journal(recording)
                if not journal.editor.is_changed:
                    journal.discard()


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
