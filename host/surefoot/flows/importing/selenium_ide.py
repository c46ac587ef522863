"""Reads Selenium IDE's .side projects."""

import re
from collections import deque

import msgspec
from msgspec import Struct

from surefoot.errors import InputError
from surefoot.flows import steps
from surefoot.flows.importing import controls, ide_fields, ide_mouse, ide_state
from surefoot.flows.importing.draft import ImportDraft, Imported, secret_kind
from surefoot.flows.importing.ide_state import Command, IdeState
from surefoot.flows.importing.ide_text import plain_value, value_of
from surefoot.flows.importing.targets import page_of
from surefoot.flows.importing.untranslatable import Untranslatable

_BLOCK_STARTS = frozenset({"if", "while", "times", "do", "forEach"})
_BLOCK_ENDS = frozenset({"end", "repeatIf"})
_NOT_NEEDED = {
    "mouseOut": "The next step moves the pointer.",
    **dict.fromkeys(["pause", "setSpeed"], "Replay waits for each element."),
    **dict.fromkeys(["echo", "debugger"], "It does nothing to the page."),
}
_DIALOG_ANSWERS = {
    **dict.fromkeys(["chooseOkOnNextConfirmation", "webdriverChooseOkOnVisibleConfirmation"], True),
    **dict.fromkeys(["answerOnNextPrompt", "webdriverAnswerOnVisiblePrompt", "answerPrompt"], True),
    **dict.fromkeys(["acceptAlert", "acceptConfirmation"], True),
    **dict.fromkeys(["chooseCancelOnNextConfirmation", "webdriverChooseCancelOnVisibleConfirmation"], False),
    **dict.fromkeys(["chooseCancelOnNextPrompt", "webdriverChooseCancelOnVisiblePrompt"], False),
    **dict.fromkeys(["dismissConfirmation", "dismissPrompt"], False),
}
_ASSERTION = re.compile(r"(?:assert|verify|waitFor)(\w+)")
_SELECTED = re.compile(r"(Not)?Selected(Label|Value|Index)")
_OPTION_KEYS: dict[str, steps.OptionKey] = {"Label": "label", "Value": "value", "Index": "index"}
_NUMBER = r"\s*(-?\d{1,9}(?:\.\d+)?)\s*"
_SCROLLS = re.compile(rf"\s*(?:window\.)?scroll(To|By)?\({_NUMBER},{_NUMBER}\);?\s*")
_SIZE = re.compile(f"{_NUMBER}[x,]{_NUMBER}")


class _Test(Struct):
    commands: list[Command]
    name: str = ""


class _Project(Struct):
    tests: list[_Test]
    url: str = ""


def read(data: object, file_name: str) -> list[Imported]:
    project = msgspec.convert(data, _Project)
    if not project.tests:
        raise InputError("it has no tests")
    return [_read_test(test, project.url, file_name) for test in project.tests]


def _read_test(test: _Test, url: str, file_name: str) -> Imported:
    draft = ImportDraft(test.name or file_name)
    state, depth = IdeState(draft, deque(test.commands)), 0
    while state.pending:
        command = state.pending.popleft()
        name = command.command
        draft.begin(f"Command {len(test.commands) - len(state.pending)} ({name})")
        if name.startswith("//"):
            draft.leave_out("It is disabled.")
        if not name or name.startswith("//"):
            continue
        depth += name in _BLOCK_STARTS
        try:
            if depth:
                raise Untranslatable("A flow has no conditions or loops.")
            if name == "open":
                _open(state, command, url)
            else:
                _translate(state, command)
        except Untranslatable as reason:
            draft.unsupported(_quoted(command), str(reason), state.tab)
            if name.startswith(("store", "execute")):
                state.stored.pop(command.value, None)
        depth = max(0, depth - (name in _BLOCK_ENDS))
        ide_state.note_new_window(state, command)
    if state.next_answer:
        draft.unsupported("an answer for the next dialog", "No command says which step opens it.", state.tab)
    return draft.finished()


def _quoted(command: Command) -> str:
    """Without whatever may be a secret: the value, what is stored, and an address."""
    is_private = command.command in ("store", "storeJson", "open") or (
        command.command.startswith(("execute", "runScript"))
        and secret_kind(f"{command.target} {command.value}")
    )
    return command.command if is_private else f"{command.command} {command.target}".strip()


def _translate(state: IdeState, command: Command) -> None:
    name = command.command
    match name:
        case _ if name in _NOT_NEEDED:
            state.draft.leave_out(_NOT_NEEDED[name])
        case "setWindowSize" if size := _SIZE.fullmatch(state.text(command.target)):
            state.draft.resize(float(size[1]), float(size[2]), state.tab)
        case "setWindowSize":
            raise Untranslatable("Its size is not two numbers, as in 1280x800.")
        case "runScript" | "executeScript" if scroll := _SCROLLS.fullmatch(command.target):
            _scroll(state, float(scroll[2]), float(scroll[3]), is_relative=scroll[1] == "By")
        case "runScript" | "executeScript" | "executeAsyncScript":
            raise Untranslatable("Surefoot runs no scripts.")
        case "store":
            state.stored[command.value] = state.text(command.target)
        case "click" | "clickAt" | "doubleClick" | "doubleClickAt":
            ide_mouse.click(state, command)
        case "mouseOver" | "mouseMove" | "mouseMoveAt":
            ide_mouse.hover(state, command)
        case "mouseDown" | "mouseDownAt":
            ide_mouse.press(state, command)
        case "mouseUp" | "mouseUpAt":
            raise Untranslatable("A flow cannot hold the button down over other steps.")
        case "check" | "uncheck":
            state.add(steps.Check(target=state.target(command.selectors), checked=name == "check"))
        case "dragAndDropToObject":
            state.add(steps.Drag(target=state.target(command.selectors), to=state.target([command.value])))
        case "type" | "editContent" | "sendKeys":
            ide_fields.type_text(state, command)
        case "submit":
            ide_fields.submit(state)
        case "select" | "addSelection" | "removeSelection":
            ide_fields.select(state, command)
        case "selectFrame":
            ide_state.select_frame(state, command)
        case "selectWindow":
            ide_state.select_window(state, command)
        case "storeWindowHandle":
            state.handles[command.target] = state.tab
        case "close":
            state.add(steps.CloseTab())
        case _ if name in _DIALOG_ANSWERS:
            ide_state.answer(state, command, accept=_DIALOG_ANSWERS[name])
        case _ if assertion := _ASSERTION.fullmatch(name):
            _expect(state, command, assertion[1])
        case _:
            raise Untranslatable("Surefoot has no such step.")


def _open(state: IdeState, command: Command, project_url: str) -> None:
    """The IDE resolves a path against its base as a link would, so only the base's site is kept."""
    url = state.text(command.target)
    if not url.startswith("${"):
        base = state.draft.relative(project_url) if project_url else "/"
        folder = base.rpartition("/")[0]
        is_below_base = not url.startswith("/") and not re.match(r"[A-Za-z][\w+.-]*:", url)
        url = (f"{folder}/{url}" if url else base) if is_below_base else state.draft.relative(url)
    state.frames = ()
    state.add(steps.Navigate(url=value_of(url)))


def _scroll(state: IdeState, x: float, y: float, *, is_relative: bool) -> None:
    page, last = page_of(state.frames), state.draft.last
    if not is_relative or (isinstance(last, steps.Navigate) and not page):
        state.add(steps.Scroll(target=page, x=x, y=y))
    elif isinstance(last, steps.Scroll) and (last.target, last.tab) == (page, state.tab):
        state.add(steps.Scroll(target=page, x=last.x + x, y=last.y + y))
    else:
        state.draft.leave_out("Where it starts is not known, and replay scrolls to each element.")


def _expect(state: IdeState, command: Command, subject: str) -> None:
    if subject in ("Alert", "Confirmation", "Prompt"):
        ide_state.check_dialog(state, plain_value(state.text(command.target)))
    elif subject in ("ElementPresent", "ElementVisible", "ElementNotPresent", "ElementNotVisible"):
        expectation = steps.ExpectAbsent if "Not" in subject else steps.ExpectVisible
        state.add(expectation(target=state.target(command.selectors)))
        if subject.endswith("Present"):
            state.draft.warn("a hidden element now counts as absent.")
    elif subject == "Text":
        text = plain_value(state.text(command.value))
        state.add(steps.ExpectText(target=state.target(command.selectors), text=text))
    elif subject == "Value":
        _expect_value(state, command)
    elif subject in ("Checked", "NotChecked"):
        state.add(steps.ExpectChecked(target=state.target(command.selectors), checked=subject == "Checked"))
    elif chosen := _SELECTED.fullmatch(subject):
        target, option = state.target(command.selectors), plain_value(state.text(command.value))
        by = _OPTION_KEYS[chosen[2]]
        state.add(steps.ExpectSelected(target=target, option=option, by=by, selected=not chosen[1]))
    else:
        raise Untranslatable("Surefoot has no such check.")


def _expect_value(state: IdeState, command: Command) -> None:
    """To the IDE a box's value is "on" or "off". In the page it is "on" either way."""
    text = state.text(command.value)
    value = state.draft.typed(plain_value(text), " ".join(command.selectors))
    target = state.target(command.selectors)
    if text in ("on", "off") and controls.control_kinds(target.locators) <= {"input", *controls.TOGGLES}:
        state.add(steps.ExpectChecked(target=target, checked=text == "on"))
    else:
        state.add(steps.ExpectValue(target=target, value=value))
