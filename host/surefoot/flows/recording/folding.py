"""Folds events into the steps that a person would say they took."""

from typing import assert_never

from surefoot.flows import steps
from surefoot.flows.recording import events
from surefoot.flows.recording.draft import Entry, RecordingDraft
from surefoot.flows.recording.navigation import arrive, close
from surefoot.flows.steps import Step, Target


def fold(draft: RecordingDraft, event: events.Event) -> None:
    """An event that the draft has seen changes nothing."""
    if event.id in draft.seen:
        return
    draft.seen.add(event.id)
    match event:
        case events.Arrived():
            arrive(draft, event)
        case events.Leaving():
            if event.tab in draft.tabs:
                draft.tabs[event.tab].left_at = event.at
        case events.Closed():
            close(draft, event)
        case events.Doubled():
            _double(draft)
        case events.UrlExpected():
            _add(draft, event, steps.ExpectUrl(url=draft.url(event.url)))
        case events.DialogAnswered():
            text = None if event.text is None else draft.value(event.text, event.id)
            tab = draft.entries[-1].step.tab if draft.entries else 0
            draft.entries.append(Entry(steps.AnswerDialog(accept=event.accept, text=text, tab=tab), event))
        case events.Lost():
            reason = "Its page crashed, or the browser had no room to keep it: it holds 10 MB of steps."
            _add(draft, event, steps.Unsupported(original=event.original, reason=reason))
        case events.Kept():
            pass
        case _:
            _act(draft, event)


def _act(draft: RecordingDraft, event: events.Action) -> None:
    if event.chain:
        draft.targets[event.ref] = Target(chain=event.chain, approach=event.approach)
    target = draft.targets.get(event.ref)
    if target is None or target.chain is None:
        if not (draft.entries and draft.entries[-1].is_on(event.ref)):
            reason = "Its frame closed before it could be described. Record the step again."
            _add(draft, event, steps.Unsupported(original=type(event).__name__.lower(), reason=reason))
        return
    place = target.chain.fingerprint.element.path
    match event:
        case events.Pressed():
            _add(draft, event, steps.Click(target=target, button=event.button, modifiers=event.modifiers))
        case events.Dropped():
            if draft.entries and isinstance(start := draft.entries[-1].step, steps.Click):
                _add(draft, draft.entries.pop().event, steps.Drag(target=start.target, to=target))
        case events.Typed():
            _drop_keys_of_typing(draft, event)
            _set(draft, event, steps.Fill(target=target, value=draft.value(event.value, place)))
        case events.KeyDown():
            focused = None if event.on_page else target
            _add(draft, event, steps.Press(key=event.key, modifiers=event.modifiers, target=focused))
        case events.Chosen():
            options = tuple(draft.value(each, place) for each in event.options)
            _set(draft, event, steps.Select(target=target, options=options))
        case events.Ticked():
            _drop_clicks(draft, event.ref)
            _add(draft, event, steps.Check(target=target, checked=event.checked))
        case events.Uploaded():
            _drop_clicks(draft, event.opener)
            _add(draft, event, steps.Upload(target=target, files=event.files))
        case events.Picked():
            _add(draft, event, _picked_step(event, target, draft.value(event.value, place)))
        case _:
            assert_never(event)


def _add(draft: RecordingDraft, event: events.Event, step: Step) -> None:
    draft.entries.append(Entry(step.model_copy(update={"tab": draft.tab(event.tab).number}), event))


def _set(draft: RecordingDraft, event: events.Action, step: steps.Fill | steps.Select) -> None:
    """A field's latest value replaces the one before it, and the clicks that placed the caret."""
    _drop_clicks(draft, event.ref)
    last = draft.entries[-1] if draft.entries else None
    if last and last.is_on(event.ref) and isinstance(last.step, steps.Fill | steps.Select):
        _add(draft, draft.entries.pop().event, step.model_copy(update={"target": last.step.target}))
    else:
        _add(draft, event, step)


def _drop_clicks(draft: RecordingDraft, ref: int | None) -> None:
    while draft.entries and draft.entries[-1].is_on(ref) and isinstance(draft.entries[-1].step, steps.Click):
        draft.entries.pop()


def _drop_keys_of_typing(draft: RecordingDraft, event: events.Typed) -> None:
    """The Tab that led to this field, or the Enter that is now a line break in its value."""
    key = "Enter" if event.new_line else "Tab"
    while draft.entries and isinstance(last := draft.entries[-1].step, steps.Press) and last.key == key:
        draft.entries.pop()


def _double(draft: RecordingDraft) -> None:
    match draft.entries[-2:]:
        case [Entry(steps.Click(count=1) as first, event), Entry(steps.Click(count=1))]:
            draft.entries[-2:] = [Entry(first.model_copy(update={"count": 2}), event)]


def _picked_step(event: events.Picked, target: Target, value: steps.Value) -> Step:
    match event.purpose:
        case "hover":
            return steps.Hover(target=target)
        case "visible":
            return steps.ExpectVisible(target=target)
        case "absent":
            return steps.ExpectAbsent(target=target)
        case "text":
            return steps.ExpectText(target=target, text=value)
        case "value":
            return steps.ExpectValue(target=target, value=value)
