"""Reads Selenium IDE's .side projects."""

import re
from typing import cast, get_args

import msgspec
from msgspec import Struct

from surefoot.errors import InputError
from surefoot.flows import steps
from surefoot.flows.importing import ide_state
from surefoot.flows.importing.draft import ImportDraft, Imported, Untranslatable, secret_kind
from surefoot.flows.importing.ide_state import Command, IdeState
from surefoot.flows.importing.ide_text import has_keys, keystrokes, value_of

_BLOCK_STARTS = frozenset({"if", "while", "times", "do", "forEach"})
_BLOCK_ENDS = frozenset({"end", "repeatIf"})
_NOT_NEEDED = {
    "setWindowSize": "Replay chooses the window's size.",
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
_ONLY_SCROLLS = re.compile(r"window\.scroll(To|By)?\([-\d., ]*\);?")
_FILE_PATH = re.compile(r"[A-Za-z]:\\fakepath\\(.+)")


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
    state, depth = IdeState(draft), 0
    downs = _latest("mouseDown", test.commands)
    ups = _latest("mouseUp", test.commands[::-1])[::-1]
    for number, (command, down, up) in enumerate(zip(test.commands, downs, ups, strict=True), 1):
        name = command.command
        draft.begin(f"Command {number} ({name})")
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
            elif name.startswith(("mouseDown", "mouseMove", "mouseUp")):
                _mouse(state, command, down, up)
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


def _latest(start: str, commands: list[Command]) -> list[Command | None]:
    """For each command, the last one so far whose name has that start."""
    latest: list[Command | None] = [None]
    for each in commands:
        latest.append(each if each.command.startswith(start) else latest[-1])
    return latest[1:]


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
        case "runScript" if _ONLY_SCROLLS.fullmatch(command.target):
            state.draft.leave_out("Replay scrolls to each element.")
        case "runScript" | "executeScript" | "executeAsyncScript":
            raise Untranslatable("Surefoot runs no scripts.")
        case "store":
            state.stored[command.value] = state.text(command.target)
        case "click" | "clickAt":
            state.add(steps.Click(target=state.target(command.selectors)))
        case "doubleClick" | "doubleClickAt":
            state.add(steps.Click(target=state.target(command.selectors), count=2))
        case "mouseOver":
            state.add(steps.Hover(target=state.target(command.selectors)))
        case "check" | "uncheck":
            state.add(steps.Check(target=state.target(command.selectors), checked=name == "check"))
        case "dragAndDropToObject":
            state.add(steps.Drag(target=state.target(command.selectors), to=state.target([command.value])))
        case "editContent" if re.search("[<&]", command.value):
            raise Untranslatable("It sets markup, and a flow types only text.")
        case "type" | "editContent" | "sendKeys":
            _type(state, command)
        case "select" | "addSelection" | "removeSelection":
            _select(state, command)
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


def _type(state: IdeState, command: Command) -> None:
    target, text = state.target(command.selectors), state.text(command.value)
    draft, selectors = state.draft, " ".join(command.selectors)
    replaces = command.command != "sendKeys"
    if path := _FILE_PATH.fullmatch(text):
        if isinstance(draft.last, steps.Click) and draft.last.target == target:
            draft.steps.pop()  # It only opened the file chooser.
        state.add(steps.Upload(target=target, files=(value_of(path[1]),)))
        draft.warn(f"put {path[1]} beside the flow.")
        return
    if replaces and not has_keys(text):
        state.add(steps.Fill(target=target, value=draft.typed(value_of(text), selectors)))
        return
    strokes = list(keystrokes(text))
    if replaces and strokes[0][0]:
        state.add(steps.Fill(target=target, value=""))
    held: tuple[steps.Modifier, ...] = ()
    for index, (is_key, piece) in enumerate(strokes):
        if is_key and piece in steps.MODIFIERS:
            held = tuple(dict.fromkeys([*held, steps.MODIFIERS[piece]]))
        elif is_key or (held and len(piece) == 1):
            state.add(steps.Press(key=piece, modifiers=held, target=target))
        elif held:
            raise Untranslatable("It holds a modifier key over several characters.")
        elif any(stroke == (True, "Tab") for stroke in strokes[:index]):
            raise Untranslatable("It types into whichever field the Tab key leads to.")
        else:
            value = draft.typed(value_of(piece), selectors)
            state.add(steps.Fill(target=target, value=value, append=index > 0 or not replaces))


def _select(state: IdeState, command: Command) -> None:
    target, text = state.target(command.selectors), state.text(command.value)
    kind, sign, rest = text.partition("=")
    if sign and kind == "id":
        raise Untranslatable("Surefoot chooses an option by its label, value or index.")
    by, option = (kind, rest) if sign and kind in get_args(steps.OptionKey) else ("label", text)
    options, last = [_plain(option)], state.draft.last
    is_same_list = isinstance(last, steps.Select | steps.Click) and not set(last.target.locators).isdisjoint(
        target.locators
    )
    if command.command != "select" and isinstance(last, steps.Select) and is_same_list:
        if last.by != by:
            raise Untranslatable("It names its option in another way than the command before it.")
        kept = [each for each in last.options if each not in options]
        options = kept + options if command.command == "addSelection" else kept
        state.draft.steps.pop()
    elif command.command == "removeSelection":
        raise Untranslatable("The recording does not say which options stay chosen.")
    elif isinstance(last, steps.Click) and is_same_list:
        state.draft.steps.pop()  # It only opened the list.
    state.add(steps.Select(target=target, options=tuple(options), by=cast(steps.OptionKey, by)))


def _mouse(state: IdeState, command: Command, down: Command | None, up: Command | None) -> None:
    """The IDE records a slow click as down, move and up on one spot, and then as the click itself."""
    if down and up and (down.target, down.value) == (up.target, up.value) and command.command.endswith("At"):
        state.draft.leave_out("The pointer does not move while its button is down.")
    elif not (down and up) or down.target == up.target:
        raise Untranslatable("A flow drags only from one element to another.")
    elif command is up:
        state.add(steps.Drag(target=state.target(down.selectors), to=state.target(up.selectors)))


def _expect(state: IdeState, command: Command, subject: str) -> None:
    if subject in ("Alert", "Confirmation", "Prompt"):
        ide_state.check_dialog(state)
    if subject in ("ElementPresent", "ElementVisible", "ElementNotPresent", "ElementNotVisible"):
        expectation = steps.ExpectAbsent if "Not" in subject else steps.ExpectVisible
        state.add(expectation(target=state.target(command.selectors)))
        if subject.endswith("Present"):
            state.draft.warn("a hidden element now counts as absent.")
    elif subject == "Text":
        text = _plain(state.text(command.value))
        state.add(steps.ExpectText(target=state.target(command.selectors), text=text))
    elif subject == "Value":
        value = state.draft.typed(_plain(state.text(command.value)), " ".join(command.selectors))
        state.add(steps.ExpectValue(target=state.target(command.selectors), value=value))
    else:
        raise Untranslatable("Surefoot has no such check.")


def _plain(text: str) -> steps.Value:
    if text.startswith(("glob:", "regexp:", "regexpi:")):
        raise Untranslatable("Surefoot compares whole texts, not patterns.")
    return value_of(text.removeprefix("exact:"))
