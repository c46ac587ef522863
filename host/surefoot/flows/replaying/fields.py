"""Performs the steps that type, choose or upload. Each waits first and then acts once, outside any retry."""

from contextlib import suppress

from surefoot.browsers.page import DriverFrame, act, ask
from surefoot.characters import folded
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying.actionability import (
    Needs,
    Ready,
    Typing,
    control_of,
    not_usable,
    ready,
)
from surefoot.flows.replaying.capturing import capture_before_acting
from surefoot.flows.replaying.effects import Reading, confirm, confirm_effect
from surefoot.flows.replaying.filling import confirm_filling, type_into
from surefoot.flows.replaying.keystrokes import Field
from surefoot.flows.replaying.step_run import NotYet, StepFailed, StepRun
from surefoot.flows.replaying.targets import find

_MOST_OPTIONS_SHOWN = 10


def fill(run: StepRun, step: steps.Fill) -> None:
    text = run.plan.text(step.value)
    typing = Typing(step.append, is_secret=run.plan.secrets.are_in(text))
    needs = Needs(field=True, control="text", action="keys", typing=typing)
    element = run.until(lambda: ready(run, step.target, needs))
    field = Field(element.frame, element.ref, element.kind, element.segments)
    if field.kind == "list":
        # Chrome Recorder writes a choice in a list just as it writes typing.
        effect = step.effect and steps.Effect(shows="choice")
        select(run, steps.Select(target=step.target, options=(step.value,), by="value", effect=effect))
    elif field.kind == "whole":
        if refusal := act(field.frame, "setValue", field.ref, text):
            raise StepFailed(refusal)
        confirm_filling(run, step, field)
    else:
        type_into(run, step, field)


def press(run: StepRun, step: steps.Press) -> None:
    def focus() -> DriverFrame | None:
        if not step.target:
            with suppress(BrowserError):  # The last step's frame may be gone, and the key needs none.
                run.session.frame.call("noteKeyAtFocus")
            return None
        # A list of suggestions may lie over the field that has the focus.
        element = ready(run, step.target, Needs(uncovered=False, action="keys"))
        if not ask(element.frame, "takeFocus", element.ref):
            raise not_usable("does not take the focus")
        return element.frame

    frame = run.until(focus)
    run.session.keyboard.press([*step.modifiers, step.key])
    confirm_effect(run, step, frame)


def select(run: StepRun, step: steps.Select) -> None:
    wanted = [folded(run.plan.text(each)) for each in step.options]

    def look() -> tuple[Ready, list[int]]:
        field = ready(run, step.target, Needs(field=True, control="list", action="keys"))
        options = ask(field.frame, "options", field.ref)
        if len(wanted) > 1 and not options["takesSeveral"]:
            raise not_usable("takes only one option")
        offered = {folded(each[step.by]): each for each in reversed(options["enabled"])}
        if missing := [each for each in wanted if each not in offered]:
            shown = ", ".join(f'"{each}"' for each in [*reversed(offered)][:_MOST_OPTIONS_SHOWN])
            raise NotYet(f'No enabled option has the {step.by} "{missing[0]}". It offers {shown or "none"}.')
        return field, [int(offered[each]["index"]) for each in wanted]

    def fault_in(reading: Reading) -> str:
        is_right = set(reading.chosen) == set(indexes)
        return "" if is_right else f'should have "{", ".join(wanted)}" chosen'

    field, indexes = run.until(look)
    act(field.frame, "chooseOptions", field.ref, indexes)
    if step.effect and step.effect.text is None:
        confirm(run, field.frame, fault_in)
    else:
        confirm_effect(run, step, field.frame)


def upload(run: StepRun, step: steps.Upload) -> None:
    def look() -> int:
        # File fields are mostly hidden behind a button.
        found = find(run, step.target, hidden=True)
        ref = control_of(found, "file")
        if ask(found.frame, "fits", ref, ":disabled"):
            raise not_usable("is disabled")
        capture_before_acting(run, step.target, found)
        found.frame.call("noteScreen", found.ref)
        return ref

    ref = run.until(look)
    run.session.frame.call("clearFiles", ref)
    run.session.add_files(ref, map(run.plan.file, step.files))
