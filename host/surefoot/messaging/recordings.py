"""Answers the requests about recordings and saved flows. Importing this loads pydantic."""

from functools import lru_cache
from typing import assert_never

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from surefoot.chains.ranking import build_chain
from surefoot.characters import shortened
from surefoot.flows.flow import target_for
from surefoot.flows.recording import saved
from surefoot.flows.recording.editor import Editor
from surefoot.flows.recording.edits import Edit
from surefoot.flows.recording.events import Event, OnElement
from surefoot.flows.recording.journal import Journal, drop_unchanged, opened_from, unfinished
from surefoot.flows.steps import Step
from surefoot.flows.wording import step_in_words
from surefoot.messaging import exports, messages
from surefoot.messaging.framing import MAX_OUTGOING_BYTES
from surefoot.messaging.step_forms import step_form
from surefoot.messaging.step_views import StepView, choice_views, step_view
from surefoot.settings import load_settings

_BYTES_OF_STEPS_IN_A_PART = MAX_OUTGOING_BYTES - 10_000
_LONGEST_CAPTION = 300

_journal = lru_cache(maxsize=1)(Journal)


class StepsView(Struct, frozen=True):
    steps: list[StepView]
    is_full: bool
    next: int | None
    name: str | None
    """Of the saved flow, if one was opened."""
    setup: str
    is_changed: bool
    undo: str | None
    """What Undo would take back."""


class FlowsView(Struct, frozen=True):
    folder: str
    names: list[str]
    unfinished: list[str]
    formats: list[tuple[str, str]]
    script_formats: list[str]
    opened_from: dict[str, str]
    """For the unfinished recordings that began with a saved flow, its name."""
    setups: dict[str, str]


def handle_recording(request: messages.RecordingRequest, dialect: str) -> object:
    match request:
        case messages.Record():
            event = msgspec.json.decode(request.event, type=Event | Edit)
            _journal(request.recording).add(_with_chain(event))
        case messages.GetSteps():
            return _steps(_journal(request.recording), request.start, dialect)
        case messages.GetChoices():
            step = _step(request.recording, request.step)
            return choice_views(step, dialect) if step else []
        case messages.GetStepForm():
            step = _step(request.recording, request.step)
            return step_form(step) if step else None
        case messages.FinishRecording():
            return _journal(request.recording).finish()
        case messages.DiscardRecording():
            _journal(request.recording).discard()
        case messages.OpenFlow():
            _journal(request.recording).open(request.name)
        case messages.GetFlows():
            return _flows()
        case messages.RenameFlow():
            saved.rename(request.name, request.to)
        case messages.DeleteFlow():
            saved.delete(request.name)
        case messages.ExportFlow():
            return exports.export_part(request.name, request.format, request.start)
        case messages.SaveExport():
            return exports.save_export(request.name, request.format, may_replace=request.replace)
        case _:
            assert_never(request)
    return None


def _with_chain(event: Event | Edit) -> Event | Edit:
    if not isinstance(event, OnElement) or event.capture is None:
        return event
    chain = target_for(build_chain(event.capture, load_settings())).chain
    return replace(event, capture=None, chain=chain, approach=event.capture.approach)


def _step(recording: str, id: str) -> Step | None:
    return next((each.step for each in _journal(recording).draft.entries if each.event.id == id), None)


def _steps(journal: Journal, start: int, dialect: str) -> StepsView:
    views: list[StepView] = []
    room = _BYTES_OF_STEPS_IN_A_PART
    for view in (step_view(each, dialect) for each in journal.draft.entries[start:]):
        room -= len(msgspec.json.encode(view)) + len(",")
        if views and room < 0:
            break
        views.append(view)
    end, editor = start + len(views), journal.editor
    return StepsView(
        steps=views,
        is_full=journal.is_full,
        next=end if end < len(journal.draft.entries) else None,
        name=editor.source.name if editor.source else None,
        setup=shortened(journal.draft.setup, _LONGEST_CAPTION),
        is_changed=editor.is_changed,
        undo=_undo_in_words(editor),
    )


def _undo_in_words(editor: Editor) -> str | None:
    if entry := editor.step_to_undo:
        return shortened(step_in_words(entry.step), _LONGEST_CAPTION)
    return "the last change" if editor.can_undo else None


def _flows() -> FlowsView:
    drop_unchanged()
    recordings = unfinished()
    return FlowsView(
        folder=str(saved.folder()),
        names=saved.names(),
        unfinished=recordings,
        formats=exports.FORMATS,
        script_formats=exports.SCRIPT_FORMATS,
        opened_from={each: name for each in recordings if (name := opened_from(each))},
        setups=saved.setups(),
    )
