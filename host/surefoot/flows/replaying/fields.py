"""Performs the steps that type, choose or upload. Each waits first and then acts once, outside any retry."""

import re
from contextlib import suppress

from surefoot.browsers.page import act, ask
from surefoot.characters import folded
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying.actionability import Needs, control_of, not_usable, ready
from surefoot.flows.replaying.capturing import capture_before_acting
from surefoot.flows.replaying.step_run import NotYet, StepFailed, StepRun
from surefoot.flows.replaying.targets import find

_MOST_OPTIONS_SHOWN = 10
# Anything else is inserted as an input method would: a tab or a line break must not act as a key.
_ON_THE_KEYBOARD = re.compile(r"([ -~]+)")
_MOST_KEYSTROKES = 200


def fill(run: StepRun, step: steps.Fill) -> None:
    text = run.plan.text(step.value)

    def look() -> tuple[int, str]:
        field = ready(run, step.target, Needs(field=True), control="text")
        way = ask(field.frame, "startFilling", field.ref, step.append, run.plan.secrets.are_in(text))
        if way not in ("typed", "set", "chosen"):
            raise not_usable(way)
        return field.ref, way

    ref, way = run.until(look)
    if way == "chosen":
        # Chrome Recorder writes a choice in a list just as it writes typing.
        select(run, steps.Select(target=step.target, options=(step.value,), by="value"))
    elif way == "set":
        if refusal := act(run.session.frame, "setValue", ref, text):
            raise StepFailed(refusal)
    elif text:
        _type(run, text)
    elif not step.append:
        run.session.keyboard.press(["Delete"])


def _type(run: StepRun, text: str) -> None:
    parts = _ON_THE_KEYBOARD.split(text) if len(text) <= _MOST_KEYSTROKES else [text]
    for index, part in enumerate(parts):
        if index % 2:
            run.session.keyboard.type(part)
        elif part:
            act(run.session.frame, "insertText", part)


def press(run: StepRun, step: steps.Press) -> None:
    def focus() -> None:
        if step.target:
            # A list of suggestions may lie over the field that has the focus.
            element = ready(run, step.target, Needs(uncovered=False))
            if not ask(element.frame, "takeFocus", element.ref):
                raise not_usable("does not take the focus")
        else:
            with suppress(BrowserError):  # The last step's frame may be gone, and the key needs none.
                run.session.frame.call("noteScreenAtFocus")

    run.until(focus)
    run.session.keyboard.press([*step.modifiers, step.key])


def select(run: StepRun, step: steps.Select) -> None:
    wanted = [folded(run.plan.text(each)) for each in step.options]

    def look() -> tuple[int, list[int]]:
        field = ready(run, step.target, Needs(field=True), control="list")
        options = ask(field.frame, "options", field.ref)
        if len(wanted) > 1 and not options["takesSeveral"]:
            raise not_usable("takes only one option")
        offered = {folded(each[step.by]): each for each in reversed(options["enabled"])}
        if missing := [each for each in wanted if each not in offered]:
            shown = ", ".join(f'"{each}"' for each in [*reversed(offered)][:_MOST_OPTIONS_SHOWN])
            raise NotYet(f'No enabled option has the {step.by} "{missing[0]}". It offers {shown or "none"}.')
        return field.ref, [int(offered[each]["index"]) for each in wanted]

    act(run.session.frame, "chooseOptions", *run.until(look))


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
