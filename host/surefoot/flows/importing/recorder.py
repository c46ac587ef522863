"""Reads the JSON of Chrome's Recorder."""

from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from surefoot.characters import folded
from surefoot.dialects import recorder
from surefoot.flows import steps
from surefoot.flows.importing.draft import ImportDraft, Imported, Untranslatable, secret_kind
from surefoot.flows.importing.targets import control_kinds, target_of
from surefoot.model.locator import Label, Role

_BUTTONS: dict[str, Literal["left", "middle", "right"]] = {
    "primary": "left",
    "auxiliary": "middle",
    "secondary": "right",
}
_ROLES_OF_TAGS = {"a": "link", "button": "button"}
_LIGHTHOUSE = "It only tells Lighthouse what to measure."
_NOT_NEEDED = {
    "setViewport": "Replay chooses the window's size.",
    "scroll": "Replay scrolls to each element.",
    "emulateNetworkConditions": "Replay does not slow the network.",
    **dict.fromkeys(["startTimespan", "endTimespan", "startNavigation", "endNavigation"], _LIGHTHOUSE),
    "snapshot": _LIGHTHOUSE,
}
_KEYS_WITHOUT_EFFECT = frozenset({"AltGraph", "CapsLock", "Dead", "NumLock", "Process", "Unidentified"})
_EDITING_KEYS = frozenset({"ArrowLeft", "ArrowRight", "Backspace", "Delete", "End", "Home"})


class _Event(Struct):
    url: str = ""


class _Entry(Struct, rename="camel"):
    type: str
    target: str = "main"
    frame: list[int] = []
    selectors: list[str | list[str]] = []
    asserted_events: list[_Event] = []
    url: str = ""
    value: str = ""
    key: str = ""
    button: str = "primary"
    expression: str = ""
    name: str = ""
    operator: str = ">="
    count: int = 1
    visible: bool = True
    properties: dict[str, Any] = {}
    attributes: dict[str, Any] = {}

    @property
    def chains(self) -> list[list[str]]:
        chains = ([each] if isinstance(each, str) else each for each in self.selectors)
        return [chain for chain in chains if chain and all(chain)]

    @property
    def selector_text(self) -> str:
        return " ".join(chain[-1] for chain in self.chains)


class _Recording(Struct):
    steps: list[_Entry]
    title: str = ""


class _Reading(Struct):
    draft: ImportDraft
    tabs: dict[str, int] = field(default_factory=lambda: {"main": 0, "": 0})
    held: dict[steps.Modifier, None] = {}
    in_secret_field: bool = False
    before_secret_change: bool = False


def read(data: object, file_name: str) -> Imported:
    recording = msgspec.convert(data, _Recording)
    reading = _Reading(ImportDraft(recording.title or file_name))
    with_element = (each for each in recording.steps if each.chains)
    upcoming = next(with_element, None)
    for number, entry in enumerate(recording.steps, 1):
        reading.draft.begin(f"Step {number} ({entry.type})")
        tab = _tab_of(reading, entry)
        if entry.chains:
            reading.in_secret_field = _is_secret(entry)
            upcoming = next(with_element, None)
        reading.before_secret_change = bool(upcoming and upcoming.type == "change" and _is_secret(upcoming))
        try:
            _translate(reading, entry, tab)
        except Untranslatable as reason:
            subject = entry.expression or entry.name or (entry.chains[0][-1] if entry.chains else "")
            reading.draft.unsupported(f"{entry.type} {subject}".strip(), str(reason), tab)
    return reading.draft.finished()


def _is_secret(entry: _Entry) -> bool:
    return bool(secret_kind(entry.selector_text, entry.value))


def _tab_of(reading: _Reading, entry: _Entry) -> int:
    """The Recorder names a tab by its address, which changes as the tab navigates."""
    tabs = reading.tabs
    if entry.target not in tabs:
        tabs[entry.target] = max(tabs.values()) + 1
        if entry.type == "navigate":
            reading.draft.steps.append(steps.OpenTab(tab=tabs[entry.target]))
        else:
            reading.draft.warn(
                "taken to be in a new tab. If it is in a frame from another site, record it again."
            )
    if tab := tabs[entry.target]:
        tabs |= {url: tab for url in (entry.url, *(each.url for each in entry.asserted_events)) if url}
    return tab


def _translate(reading: _Reading, entry: _Entry, tab: int) -> None:
    draft = reading.draft
    match entry.type:
        case kind if kind in _NOT_NEEDED:
            draft.leave_out(_NOT_NEEDED[kind])
        case "navigate" if entry.url.startswith(("chrome://new", "edge://new")):
            draft.leave_out("It opens the browser's own start page.")
        case "navigate" if entry.url:
            draft.steps.append(steps.Navigate(url=draft.relative(entry.url), tab=tab))
        case "click" | "doubleClick" if entry.button in _BUTTONS:
            click = steps.Click(
                target=_target(entry), button=_BUTTONS[entry.button], modifiers=tuple(reading.held), tab=tab
            )
            draft.steps.append(click if entry.type == "click" else click.model_copy(update={"count": 2}))
        case "hover":
            draft.steps.append(steps.Hover(target=_target(entry), tab=tab))
        case "change":
            _change(draft, entry, tab)
        case "keyDown" if entry.key:
            _key_down(reading, entry.key, tab)
        case "keyUp":
            if entry.key in steps.MODIFIERS:
                reading.held.pop(steps.MODIFIERS[entry.key], None)
        case "close":
            draft.steps.append(steps.CloseTab(tab=tab))
        case "waitForElement":
            draft.steps += _expectations(draft, entry, tab)
        case "waitForExpression":
            raise Untranslatable("Surefoot runs no scripts.")
        case _:
            raise Untranslatable("Surefoot has no such step.")


def _target(entry: _Entry) -> steps.Target:
    """A name with no role has several readings. They come last, unless another selector shows the tag."""
    frames = tuple(map(recorder.frame_at, entry.frame))
    readings = [recorder.parse(chain) for chain in entry.chains]
    sure = [each[0] for each in readings if len(each) == 1]
    guesses = [guess for each in readings if len(each) > 1 for guess in each]
    if entry.type == "change":
        guesses = [each for each in guesses if isinstance(each.target, Label)]
    roles = {_ROLES_OF_TAGS.get(kind) for kind in control_kinds(sure)}
    sure += [each for each in guesses if isinstance(each.target, Role) and each.target.role in roles]
    return target_of(sure, frames, guesses)


def _change(draft: ImportDraft, entry: _Entry, tab: int) -> None:
    target = _target(entry)
    kinds, last = control_kinds(target.locators), draft.last
    was_clicked = isinstance(last, steps.Click) and last.target == target
    if "select" in kinds:
        if was_clicked:
            draft.steps.pop()  # It only opened the list.
        draft.steps.append(steps.Select(target=target, options=(entry.value,), by="value", tab=tab))
    elif kinds & {"checkbox", "radio", "switch"} or (was_clicked and entry.value == "on"):
        if not was_clicked:  # The value is the box's own, and says nothing that the click does not.
            draft.steps.append(steps.Check(target=target, checked=entry.value not in ("", "false"), tab=tab))
    elif "fakepath" in entry.value.split("\\"):
        name = entry.value.rpartition("\\")[2]
        if was_clicked:
            draft.steps.pop()  # It only opened the file chooser.
        draft.steps.append(steps.Upload(target=target, files=(name,), tab=tab))
        draft.warn(f"put {name} beside the flow.")
    else:
        _forget_earlier_typing(draft, target, tab)
        value = draft.typed(entry.value, entry.selector_text)
        draft.steps.append(steps.Fill(target=target, value=value, tab=tab))


def _forget_earlier_typing(draft: ImportDraft, target: steps.Target, tab: int) -> None:
    """Every pause for a shift or editing key ends a `change`, and the last one holds the whole text."""
    for index in reversed(range(len(draft.steps))):
        match draft.steps[index]:
            case steps.Press(key=key, modifiers=() | ("Shift",)) if key in _EDITING_KEYS or len(key) == 1:
                continue
            case steps.Fill() as earlier if (earlier.target, earlier.tab) == (target, tab):
                del draft.steps[index:]
                draft.forget_if_unused(earlier.value)
        return


def _key_down(reading: _Reading, key: str, tab: int) -> None:
    is_typing = len(key) == 1 and not reading.held.keys() & {"Control", "Meta"}
    if key in steps.MODIFIERS:
        reading.held[steps.MODIFIERS[key]] = None
    elif is_typing and reading.before_secret_change:
        reading.draft.leave_out("It is part of a secret, which the next change types whole.")
    elif is_typing and reading.in_secret_field:
        raise Untranslatable("It types into a secret field, so its key was not copied.")
    elif key not in _KEYS_WITHOUT_EFFECT:
        reading.draft.steps.append(steps.Press(key=key, modifiers=tuple(reading.held), tab=tab))


def _expectations(draft: ImportDraft, entry: _Entry, tab: int) -> list[steps.Step]:
    target = _target(entry)
    wants_some = (entry.operator, entry.count) in ((">=", 1), ("==", 1))
    wants_none = (entry.operator, entry.count) in (("==", 0), ("<=", 0))
    if not (entry.properties or entry.attributes) and (wants_some or wants_none):
        # `visible: false` turns the whole condition round.
        expectation = steps.ExpectVisible if wants_some == entry.visible else steps.ExpectAbsent
        return [expectation(target=target, tab=tab)]
    if entry.attributes or not (wants_some and entry.visible):
        raise Untranslatable("Surefoot cannot check counts or attributes.")
    expectations: list[steps.Step] = []
    for name, value in entry.properties.items():
        if name == "value" and isinstance(value, str):
            expected = draft.typed(value, entry.selector_text)
            expectations.append(steps.ExpectValue(target=target, value=expected, tab=tab))
        elif name in ("innerText", "textContent") and isinstance(value, str):
            expectations.append(steps.ExpectText(target=target, text=folded(value), tab=tab))
        else:
            raise Untranslatable(f"Surefoot cannot check the property {name}.")
    return expectations
