"""Answers the requests about recordings and saved flows. Importing this loads pydantic."""

from functools import lru_cache
from pathlib import Path
from typing import assert_never

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from surefoot.chains.ranking import build_chain
from surefoot.errors import InputError
from surefoot.files import read_text
from surefoot.flows.exporting import EXPORTERS, export_flow
from surefoot.flows.file import load_flow
from surefoot.flows.flow import target_for
from surefoot.flows.recording import saved
from surefoot.flows.recording.edits import Edit
from surefoot.flows.recording.events import Event, OnElement
from surefoot.flows.recording.journal import Journal, unfinished
from surefoot.messaging import messages
from surefoot.messaging.framing import MAX_OUTGOING_BYTES
from surefoot.messaging.step_views import StepView, choice_views, step_view
from surefoot.settings import load_settings

FLOW_FILE = "flow"
# JSON takes up to six bytes for a character, and a reply has to fit in 1 MiB.
CHARACTERS_IN_A_PART = 150_000
_BYTES_OF_STEPS_IN_A_PART = MAX_OUTGOING_BYTES - 1000

_journal = lru_cache(maxsize=1)(Journal)


class StepsView(Struct, frozen=True):
    steps: list[StepView]
    is_full: bool
    next: int | None = None


class FlowsView(Struct, frozen=True):
    folder: str
    names: list[str]
    unfinished: list[str]
    formats: list[tuple[str, str]]


class FilePart(Struct, frozen=True):
    file_name: str
    text: str
    next: int | None


def handle_recording(request: messages.RecordingRequest, dialect: str) -> object:
    match request:
        case messages.Record():
            _journal(request.recording).add(
                _with_chain(msgspec.json.decode(request.event, type=Event | Edit))
            )
            return None
        case messages.GetSteps():
            return _steps(_journal(request.recording), request.start, dialect)
        case messages.GetChoices():
            entries = _journal(request.recording).draft.entries
            return next(
                (choice_views(each.step, dialect) for each in entries if each.event.id == request.step), []
            )
        case messages.FinishRecording():
            return _journal(request.recording).finish()
        case messages.GetFlows():
            formats = [(FLOW_FILE, "Surefoot flow"), *((key, each.title) for key, each in EXPORTERS.items())]
            return FlowsView(str(saved.folder()), saved.names(), unfinished(), formats)
        case messages.RenameFlow():
            saved.rename(request.name, request.to)
            return None
        case messages.ExportFlow():
            return _export(request.name, request.format, request.start)
        case _:
            assert_never(request)


def _with_chain(event: Event | Edit) -> Event | Edit:
    if not isinstance(event, OnElement) or event.capture is None:
        return event
    chain = target_for(build_chain(event.capture, load_settings())).chain
    return replace(event, capture=None, chain=chain, approach=event.capture.approach)


def _steps(journal: Journal, start: int, dialect: str) -> StepsView:
    views: list[StepView] = []
    room = _BYTES_OF_STEPS_IN_A_PART
    for view in (step_view(each, dialect) for each in journal.draft.entries[start:]):
        room -= len(msgspec.json.encode(view)) + len(",")
        if views and room < 0:
            return StepsView(views, journal.is_full, start + len(views))
        views.append(view)
    return StepsView(views, journal.is_full)


def _export(name: str, target: str, start: int) -> FilePart:
    if start == 0:
        _exported.cache_clear()  # The flow may have changed since a download that was broken off.
    file_name, text = _exported(saved.path_of(name), target)
    end = start + CHARACTERS_IN_A_PART
    if end >= len(text):
        _exported.cache_clear()
    return FilePart(file_name, text[start:end], end if end < len(text) else None)


@lru_cache(maxsize=1)
def _exported(path: Path, target: str) -> tuple[str, str]:
    """A file's name and text, made once for all its parts."""
    if target == FLOW_FILE:
        return path.name, read_text(path)
    if target not in EXPORTERS:
        raise InputError(f"There is no such format. Choose from {', '.join(EXPORTERS)}.")
    return path.stem + EXPORTERS[target].suffix, export_flow(load_flow(path), target)
