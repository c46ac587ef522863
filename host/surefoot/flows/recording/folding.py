"""Folds events into the steps that a person would say they took."""

from typing import assert_never

from msgspec.structs import asdict, replace

from surefoot.flows import steps
from surefoot.flows.recording import events
from surefoot.flows.recording.draft import Entry, RecordingDraft
from surefoot.flows.recording.navigation import arrive, close
from surefoot.flows.steps import Effect, Step, Target
from surefoot.flows.wording import target_in_words, value_in_words

_UNREAD = "Its page crashed or could not be read, or the browser had no room: it holds 10 MB of steps."
_FORMATTED = "Formatted text was edited by pasting, dropping or an input method. Record it again by typing."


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
        case events.Resized():
            if event.tab in draft.tabs:
                draft.tabs[event.tab].viewport = steps.Viewport(width=event.width, height=event.height)
        case events.Closed():
            close(draft, event)
        case events.Doubled():
            _double(draft)
        case events.Dragged():
            _drag(draft, event)
        case events.Settled():
            draft.entries = [_settled(each, event) for each in draft.entries]
        case events.UrlExpected():
            _add(draft, event, steps.ExpectUrl(url=draft.url(event.url)))
        case events.DialogAnswered():
            text = None if event.text is None else draft.value(event.text, event.id)
            tab = draft.entries[-1].step.tab if draft.entries else 0
            draft.entries.append(Entry(steps.AnswerDialog(accept=event.accept, text=text, tab=tab), event))
        case events.Lost():
            reason = _FORMATTED if event.was_formatted else _UNREAD
            _add(draft, event, steps.Unsupported(original=event.original, reason=reason))
        case events.Kept():
            pass
        case events.Scrolled(on_page=True):
            _add(draft, event, steps.Scroll(x=event.x, y=event.y))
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
    control = "" if value_in_words(event.control) == target_in_words(target) else event.control
    match event:
        case events.Pressed():
            click = steps.Click(target=target, button=event.button, modifiers=event.modifiers)
            _add(draft, event, click.model_copy(update={"spot": _spot(event.spot), "control": control}))
        case events.Dropped():
            _drop(draft, event, target)
        case events.Typed():
            _drop_keys_of_typing(draft, event)
            earlier = _take_back_setting(draft, event)
            fill = steps.Fill(
                target=target,
                value=draft.value(event.value, place),
                append=event.appends,
                by_keys=event.by_keys,
                effect=Effect(shows="value"),
                control=control,
            )
            _set(draft, event, fill, earlier)
        case events.KeyDown():
            focused = None if event.on_page else target
            press = steps.Press(key=event.key, modifiers=event.modifiers, target=focused, control=control)
            _add(draft, event, press)
        case events.Chosen():
            earlier = _take_back_setting(draft, event)
            options = tuple(draft.value(each, place) for each in event.options)
            _set(
                draft,
                event,
                steps.Select(target=target, options=options, effect=Effect(shows="choice")),
                earlier,
            )
        case events.Ticked():
            _tick(draft, event, target)
        case events.Uploaded():
            _drop_clicks(draft, event.opener)
            _add(draft, event, steps.Upload(target=target, files=event.files))
        case events.Scrolled():
            _add(draft, event, steps.Scroll(target=target, x=event.x, y=event.y))
        case events.Picked():
            _add(draft, event, _picked_step(event, target, draft.value(event.value, place)))
        case _:
            assert_never(event)


def _add(draft: RecordingDraft, event: events.Event, step: Step) -> None:
    tab = draft.tab(event.tab)
    draft.viewport = draft.viewport or tab.viewport
    resizes = (each.step.viewport for each in reversed(draft.entries) if isinstance(each.step, steps.Resize))
    # Bars and bubbles of the browser change only the height, and layouts go by the width.
    if tab.viewport and tab.viewport.width != next(resizes, draft.viewport or tab.viewport).width:
        resize = steps.Resize(viewport=tab.viewport, tab=tab.number)
        draft.entries.append(Entry(resize, events.Kept(id=f"{event.id} size")))
    draft.entries.append(Entry(step.model_copy(update={"tab": tab.number}), event, event.id))


def _spot(spot: events.Spot | None) -> steps.Spot | None:
    return steps.Spot(**asdict(spot)) if spot else None


def _drag(draft: RecordingDraft, event: events.Dragged) -> None:
    if draft.entries and isinstance(click := draft.entries[-1].step, steps.Click):
        kept = {name: getattr(click, name) for name in ("target", "tab", "effect", "control")}
        drag = steps.DragBy(spot=_spot(event.spot), path=event.path, **kept)
        draft.entries[-1] = replace(draft.entries[-1], step=drag)


def _drop(draft: RecordingDraft, event: events.Dropped, to: Target) -> None:
    if draft.entries and isinstance(click := draft.entries[-1].step, steps.Click):
        spots = {"spot": _spot(event.spot), "to_spot": _spot(event.to_spot)}
        drag = steps.Drag(target=click.target, to=to, tab=click.tab).model_copy(update=spots)
        draft.entries[-1] = replace(draft.entries[-1], step=drag)


def _tick(draft: RecordingDraft, event: events.Ticked, target: Target) -> None:
    """A click with a key held stays as it is, since it may tick a whole range."""
    match draft.entries[-1:]:
        case [Entry(steps.Click(modifiers=[_, *_])) as last] if last.is_on(event.ref):
            return
    _drop_clicks(draft, event.ref)
    _add(draft, event, steps.Check(target=target, checked=event.checked))


def _settled(entry: Entry, event: events.Settled) -> Entry:
    if entry.action != event.action or not isinstance(entry.step, steps.WithEffect):
        return entry
    changes: dict[str, object] = {
        "effect": event.shows and Effect(shows=event.shows, text=event.text, in_opener=event.in_opener)
    }
    if event.control and event.shows:
        changes["control"] = event.control
    if isinstance(entry.step, steps.Fill) and event.text is not None:
        changes["by_keys"] = True
    return replace(entry, step=entry.step.model_copy(update=changes))


def _take_back_setting(draft: RecordingDraft, event: events.Typed | events.Chosen) -> Entry | None:
    """A field's latest value replaces the one before it, and the clicks that placed the caret."""
    _drop_clicks(draft, event.ref, opening=False)
    last = draft.entries[-1] if draft.entries else None
    if not (last and last.is_on(event.ref) and isinstance(last.step, steps.Fill | steps.Select)):
        return None
    if isinstance(last.step, steps.Fill):
        if isinstance(event, events.Typed) and event.appends and event.chain:
            return None  # It begins to add to that text.
        if last.step.effect and last.step.effect.text == "":
            return None  # The page took that text, as for a tag.
        draft.entries.pop()
        draft.free_variable(last.step.value)
        return last
    return draft.entries.pop()


def _set(
    draft: RecordingDraft, event: events.Action, step: steps.Fill | steps.Select, earlier: Entry | None
) -> None:
    if earlier:
        kept = {name: getattr(earlier.step, name) for name in ("target", "tab", "control")}
        draft.entries.append(Entry(step.model_copy(update=kept), earlier.event, event.id))
    else:
        _add(draft, event, step)


def _drop_clicks(draft: RecordingDraft, ref: int | None, *, opening: bool = True) -> None:
    while draft.entries and (last := draft.entries[-1]).is_on(ref) and isinstance(last.step, steps.Click):
        if not opening and isinstance(last.event, events.Pressed) and last.event.opens:
            return
        draft.entries.pop()


def _drop_keys_of_typing(draft: RecordingDraft, event: events.Typed) -> None:
    """A Tab that only led to this field, the Enter that is a line break in its value, or a Select All."""
    match draft.entries[-1:]:
        case [Entry(steps.Press(key="a")) as last] if last.is_on(event.ref) and not event.appends:
            draft.entries.pop()
    while draft.entries and isinstance((last := draft.entries[-1]).step, steps.Press):
        # A Tab that stayed in this field has indented something.
        confirmed = (
            last.is_on(event.ref)
            or last.step.effect
            or (isinstance(last.event, events.KeyDown) and last.event.in_list)
        )
        if last.step.key != ("Enter" if event.new_line else "Tab") or (confirmed and not event.new_line):
            return
        draft.entries.pop()


def _double(draft: RecordingDraft) -> None:
    match draft.entries[-2:]:
        case [Entry(steps.Click(count=1) as first, event), Entry(steps.Click(count=1))]:
            draft.entries[-2:] = [Entry(first.model_copy(update={"count": 2, "effect": None}), event)]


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
