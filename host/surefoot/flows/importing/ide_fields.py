"""Selenium IDE's commands that type, upload, submit and choose options."""

import re
from typing import cast, get_args

from msgspec.structs import replace

from surefoot.flows import steps
from surefoot.flows.importing import controls, fields
from surefoot.flows.importing.clicks import forget_opening_click
from surefoot.flows.importing.editor_markup import plain_text
from surefoot.flows.importing.ide_state import Command, IdeState
from surefoot.flows.importing.ide_text import has_keys, keystrokes, plain_value, value_of
from surefoot.flows.importing.untranslatable import Untranslatable
from surefoot.model.locator import Css, Markup, Query, TagText

_CHECKS_A_VALUE = re.compile(r"(assert|verify|waitFor)Value")
_MOST_COMMANDS_AHEAD = 200


def type_text(state: IdeState, command: Command) -> None:
    target, text = state.typed_into(command), state.text(command.value)
    draft, selectors = state.draft, " ".join(command.selectors)
    if command.command == "editContent":
        text = plain_text(text)
    if command.command != "editContent" and not has_keys(text) and fields.is_upload(target, text):
        files = tuple(map(value_of, fields.files_in(draft, text)))
        fields.add_upload(draft, steps.Upload(target=target, files=files, tab=state.tab))
    elif command.command == "sendKeys" or has_keys(text):
        _send_keys(state, command, target, text)
    else:
        effect = None if _is_checked_later(state, target) else steps.Effect(shows="value")
        value = draft.typed(value_of(text), selectors)
        fields.add_fill(draft, steps.Fill(target=target, value=value, effect=effect, tab=state.tab))
    state.open_dialog = None


def _is_checked_later(state: IdeState, target: steps.Target) -> bool:
    """Such a test may well expect the field to change or refuse what was typed."""
    for distance in range(min(len(state.pending), _MOST_COMMANDS_AHEAD)):
        name = state.upcoming(distance).command
        if name == "type" or _CHECKS_A_VALUE.fullmatch(name):
            other = state.upcoming_target(distance)
            if other and controls.are_same(other, target):
                return name != "type"
    return False


def _send_keys(state: IdeState, command: Command, target: steps.Target, text: str) -> None:
    strokes, replaces = list(keystrokes(text)), command.command != "sendKeys"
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
            value = state.draft.typed(value_of(piece), " ".join(command.selectors))
            state.add(steps.Fill(target=target, value=value, append=index > 0 or not replaces))


def submit(state: IdeState) -> None:
    match state.draft.last:
        case steps.Press(key="Enter"):
            state.draft.leave_out("The Enter before it submits the form.")
        case steps.Fill(target=field) if controls.tags_of(field.locators) <= {"input"}:
            state.add(steps.Press(key="Enter", target=field))
            state.draft.warn("it becomes Enter in the field that was filled last.")
        case _:
            raise Untranslatable("A flow submits a form only by a click, or by Enter in one of its fields.")


def select(state: IdeState, command: Command) -> None:
    target, text = state.target(command.selectors), state.text(command.value)
    kind, sign, rest = text.partition("=")
    if sign and kind == "id":
        raise Untranslatable("Surefoot chooses an option by its label, value or index.")
    key, written = (kind, rest) if sign and kind in get_args(steps.OptionKey) else ("label", text)
    by, option = cast(steps.OptionKey, key), plain_value(written)
    forget_opening_click(state.draft, target)
    if command.command == "select":
        state.add(steps.Select(target=target, options=(option,), by=by))
    else:
        # A `select` step would also drop the options that the page had chosen beforehand.
        query, is_added = _option(by, option), command.command == "addSelection"
        places = (replace(each, target=query, scope=(each.target,)) for each in target.locators)
        state.add(steps.Click(target=steps.Target(locators=tuple(places)), modifiers=("Control",)))
        state.add(steps.ExpectSelected(target=target, option=option, by=by, selected=is_added))
    if _clicks_own_option(state, target):
        state.pending.popleft()


def _option(by: steps.OptionKey, option: steps.Value) -> Query:
    if not isinstance(option, str):
        raise Untranslatable("Its option depends on a variable.")
    if by == "label":
        return TagText("option", option)
    if by == "value":
        return Markup("option", attributes=(("value", option),))
    if not re.fullmatch(r"[0-9]{1,6}", option):
        raise Untranslatable("Its index is not a number.")
    return Css("option", nth=int(option))


def _clicks_own_option(state: IdeState, target: steps.Target) -> bool:
    """The IDE records the click that made a choice after the choice itself."""
    click = state.upcoming()
    if click.command != "click" or not (clicked := state.upcoming_target()):
        return False
    if controls.are_same(clicked, target):
        return True
    names_another_list = re.search(r"#|@id|@name", click.target) and not controls.is_around(target, clicked)
    return "option" in controls.tags_of(clicked.locators) and bool(click.targets or not names_another_list)
