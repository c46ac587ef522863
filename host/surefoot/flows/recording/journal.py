"""A recording's events on disk, one to a line, so that it outlives the host and the browser."""

import os
import re
from contextlib import suppress
from pathlib import Path

import msgspec

from surefoot import folders
from surefoot.errors import InputError
from surefoot.flows.file import flow_text, save_flow
from surefoot.flows.flow import MOST_STEPS
from surefoot.flows.recording import saved
from surefoot.flows.recording.draft import Draft
from surefoot.flows.recording.events import Edit, Event
from surefoot.flows.recording.folding import fold

_MOST_STEPS_OF_AN_EVENT = 2


class Journal:
    def __init__(self, recording: str) -> None:
        if not re.fullmatch(r"[0-9a-z-]{1,64}", recording):
            raise InputError("That is not the id of a recording.")
        self._path = _folder() / f"{recording}.jsonl"
        self.draft = Draft()
        with suppress(FileNotFoundError):
            for line in self._path.read_bytes().splitlines():
                # A line that was cut short was never confirmed, so the extension sends it again.
                with suppress(ValueError):
                    fold(self.draft, msgspec.json.decode(line, type=Event))

    @property
    def is_full(self) -> bool:
        return len(self.draft.entries) > MOST_STEPS - _MOST_STEPS_OF_AN_EVENT

    def add(self, event: Event) -> None:
        """Returns once the event is on the disk."""
        if event.id in self.draft.seen or (self.is_full and not isinstance(event, Edit)):
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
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
        fold(self.draft, event)

    def finish(self) -> str | None:
        """Saves the flow and returns its name, or None if there are no steps. Safe to repeat."""
        name = self._save() if self.draft.entries else None
        self._path.unlink(missing_ok=True)
        self.draft = Draft()
        return name

    def _save(self) -> str:
        for name in saved.default_names(self._path.stat().st_mtime):
            flow, path = self.draft.flow(name), saved.path_of(name)
            # The same bytes are there if a host died between saving and removing the journal.
            if not path.exists() or path.read_bytes() == flow_text(flow).encode():
                break
        save_flow(flow, path)
        return name


def unfinished() -> list[str]:
    return sorted(path.stem for path in _folder().glob("*.jsonl"))


def _folder() -> Path:
    return folders.home() / "recordings"
