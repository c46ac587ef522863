"""Reads the JSON of Chrome's Recorder."""

from itertools import pairwise, zip_longest
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from surefoot.characters import folded
from surefoot.dialects import recorder
from surefoot.flows import steps
from surefoot.flows.importing import controls, fields
from surefoot.flows.importing.arrivals import check_arrival
from surefoot.flows.importing.clicks import add_click, forget_opening_click, labels
from surefoot.flows.importing.controls import are_same, control_kinds
from surefoot.flows.importing.draft import ImportDraft, Imported, secret_kind
from surefoot.flows.importing.targets import page_of, target_of, without_values
from surefoot.flows.importing.untranslatable import Untranslatable
from surefoot.model.locator import Locator, Role, Text

_BUTTONS: dict[str, Literal["left", "middle", "right"]] = {
    "primary": "left",
    "auxiliary": "middle",
    "secondary": "right",
}
_ROLES_OF_TAGS = {"a": "link", "button": "button"}
_LIGHTHOUSE = "It only tells Lighthouse what to measure."
_NOT_NEEDED = {
    "emulateNetworkConditions": "Replay does not slow the network.",
    **dict.fromkeys(["startTimespan", "endTimespan", "startNavigation", "endNavigation"], _LIGHTHOUSE),
    "snapshot": _LIGHTHOUSE,
}
_KEYS_WITHOUT_EFFECT = frozenset({"AltGraph", "CapsLock", "Dead", "NumLock", "Process", "Unidentified"})
_EDITING_KEYS = frozenset({"ArrowLeft", "ArrowRight", "Backspace", "Delete", "End", "Home"})
_STEPPING_KEYS = frozenset({"ArrowDown", "ArrowUp", "PageDown", "PageUp"})
_LONG_PRESS_MILLISECONDS = 800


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
    offset_x: float | None = None
    offset_y: float | None = None
    duration: float = 0
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    is_mobile: bool = False
    has_touch: bool = False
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
    def spot(self) -> steps.Spot | None:
        x, y = self.offset_x, self.offset_y
        return None if x is None or y is None else steps.Spot(x=round(x, 2), y=round(y, 2))

    @property
    def frames(self) -> tuple[Locator, ...]:
        return tuple(map(recorder.frame_at, self.frame))

    @property
    def selector_text(self) -> str:
        return " ".join(chain[-1] for chain in self.chains)


class _Recording(Struct):
    steps: list[_Entry]
    title: str = ""


class _Reading(Struct):
    draft: ImportDraft
    is_recent: bool
    """Recent Recorders write `pierce/` selectors, and take out the first click of a double click."""
    tabs: dict[str, int] = field(default_factory=lambda: {"main": 0, "": 0})
    held: dict[steps.Modifier, None] = {}
    in_secret_field: bool = False
    first_option: steps.Target | None = None
    adds_option: bool = False
    previous: _Entry | None = None
    following: _Entry | None = None
    next_change: _Entry | None = None
    """The next step that has an element, if it is a `change`."""
    arrivals: dict[int, str] = {}
    """Where a step has led each tab, until a later step looks for an element there."""


def read(data: object, file_name: str) -> Imported:
    recording = msgspec.convert(data, _Recording)
    is_recent = any(chain[0].startswith("pierce/") for each in recording.steps for chain in each.chains)
    reading = _Reading(ImportDraft(recording.title or file_name), is_recent)
    numbered = _with_changes_first(recording.steps)
    entries = [entry for _, entry in numbered]
    with_element = (each for each in entries if each.chains)
    upcoming = next(with_element, None)
    for (number, entry), following in zip_longest(numbered, entries[1:]):
        reading.draft.begin(f"Step {number} ({entry.type})")
        tab = _tab_of(reading, entry)
        if entry.chains:
            reading.in_secret_field = _is_secret(entry)
            upcoming = next(with_element, None)
        reading.following = following
        reading.next_change = upcoming if upcoming and upcoming.type == "change" else None
        if entry.type in ("navigate", "close") and tab in reading.arrivals:
            check_arrival(reading.draft, reading.arrivals.pop(tab), tab)
        try:
            _translate(reading, entry, tab)
        except Untranslatable as reason:
            subject = entry.expression or entry.name or (entry.chains[0][-1] if entry.chains else "")
            reading.draft.unsupported(f"{entry.type} {subject}".strip(), str(reason), tab)
        _note_arrival(reading, entry, tab)
        reading.previous = entry
    for tab, url in reading.arrivals.items():
        check_arrival(reading.draft, url, tab)
    return reading.draft.finished()


def _note_arrival(reading: _Reading, entry: _Entry, tab: int) -> None:
    if entry.chains:
        reading.arrivals.pop(tab, None)
    urls = [each.url for each in entry.asserted_events if each.url.startswith(("http://", "https://"))]
    if urls and not entry.frame and entry.type not in ("navigate", "close"):
        reading.arrivals[tab] = urls[-1]


def _with_changes_first(entries: list[_Entry]) -> list[tuple[int, _Entry]]:
    """Numbered. Early Recorders wrote a field's text only once Enter or Tab had gone down to confirm it."""
    numbered = list(enumerate(entries, 1))
    for index, (down, change) in enumerate(pairwise(entries)):
        if not (down.type == "keyDown" and down.key in ("Enter", "Tab") and change.type == "change"):
            continue
        up, after, *_ = [*entries[index + 2 : index + 4], _Entry(""), _Entry("")]
        is_confirmed = (up.type, up.key) == ("keyUp", down.key) or change.asserted_events or not up.type
        goes_on = after.type == "change" and after.selectors == change.selectors and down.key == "Tab"
        if is_confirmed and not goes_on and not change.value.endswith("\n"):
            numbered[index : index + 2] = numbered[index + 1], numbered[index]
    return numbered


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
    if entry.type in ("change", "navigate"):
        reading.held.clear()  # The page sees no keyUp after a shortcut that leaves the window.
    match entry.type:
        case kind if kind in _NOT_NEEDED:
            draft.leave_out(_NOT_NEEDED[kind])
        case "navigate" if entry.url.startswith(("chrome://new", "edge://new")):
            draft.leave_out("It opens the browser's own start page.")
        case "navigate" if entry.url:
            draft.steps.append(steps.Navigate(url=draft.relative(entry.url), tab=tab))
        case "setViewport":
            draft.resize(entry.width, entry.height, tab)
            if entry.is_mobile or entry.has_touch:
                draft.warn("replay takes its size, but does not act as a phone or a touch screen.")
        case "scroll":
            target = _target(draft, entry) if entry.selectors else page_of(entry.frames)
            draft.steps.append(steps.Scroll(target=target, x=entry.x, y=entry.y, tab=tab))
        case "click" | "doubleClick" if entry.button in _BUTTONS:
            _click(reading, entry, tab)
        case "hover":
            draft.steps.append(steps.Hover(target=_target(draft, entry), tab=tab))
        case "change":
            _change(reading, entry, tab)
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


def _target(draft: ImportDraft, entry: _Entry) -> steps.Target:
    """A name with no role has several readings. They come last, unless another selector shows the tag."""
    readings = [recorder.parse(chain) for chain in entry.chains]
    sure = [each[0] for each in readings if len(each) == 1]
    guesses = [guess for each in readings if len(each) > 1 for guess in each]
    if entry.type == "change":
        guesses = [each for each in guesses if _may_be_a_field(each)]
    roles = {_ROLES_OF_TAGS.get(kind) for kind in control_kinds(sure)}
    sure += [each for each in guesses if isinstance(each.target, Role) and each.target.role in roles]
    target = target_of(sure, entry.frames, guesses)
    return without_values(target) if entry.type == "change" else draft.without_secret(target)


def _may_be_a_field(locator: Locator) -> bool:
    query = locator.target
    return not (isinstance(query, Text) or (isinstance(query, Role) and query.role in controls.BUTTONS))


def _target_of_another(reading: _Reading, entry: _Entry | None, kind: str) -> steps.Target | None:
    try:
        return _target(reading.draft, entry) if entry and entry.type == kind else None
    except Untranslatable:
        return None


def _click(reading: _Reading, entry: _Entry, tab: int) -> None:
    draft, spot = reading.draft, entry.spot
    target = _target(draft, entry)
    changed = _target_of_another(reading, reading.next_change, "change")
    is_typed_into = bool(changed and are_same(changed, target))
    follows_choice = _is_option(target) and reading.previous is not None and reading.previous.type == "change"
    if _is_made_by_key(reading, entry) or (follows_choice and not reading.adds_option):
        draft.leave_out("The step before it does the same.")
        return
    click = steps.Click(
        target=target,
        button=_BUTTONS[entry.button],
        count=2 if entry.type == "doubleClick" else 1,
        modifiers=("Control",) if follows_choice else tuple(reading.held),
        spot=spot,
        tab=tab,
    )
    repeats = sum(
        isinstance(each, steps.Click) and are_same(each.target, target) for each in draft.steps[-2:]
    )
    add_click(draft, click, is_typed_into=is_typed_into, lists_halves=repeats == 2 and not reading.is_recent)
    if draft.last is click and not is_typed_into and (reason := _lost_gesture(target, entry)):
        draft.steps.pop()
        raise Untranslatable(reason)


def _is_made_by_key(reading: _Reading, entry: _Entry) -> bool:
    """It comes before the key is up again, or from no point of the element."""
    last, following, spot = reading.draft.last, reading.following, entry.spot
    if not (isinstance(last, steps.Press) and last.key in ("Enter", " ")):
        return False
    is_held = following is not None and (following.type, following.key) == ("keyUp", last.key)
    return is_held or bool(spot and min(spot.x, spot.y) < 0)


def _lost_gesture(target: steps.Target, entry: _Entry) -> str | None:
    """The Recorder writes a drag and a long press as a click with a duration."""
    if not entry.duration or control_kinds(target.locators) & {"option", *controls.FIELDS}:
        return None
    if controls.is_made_for_dragging(target, entry.spot):
        return "It seems to be a drag, of which the Recorder keeps only the end. Record this step again."
    if entry.duration >= _LONG_PRESS_MILLISECONDS and not controls.is_slider(target):
        return f"The button is held for {entry.duration:.0f} ms, and a flow has no long press."
    return None


def _is_option(target: steps.Target | None) -> bool:
    return target is not None and "option" in controls.tags_of(target.locators)


def _change(reading: _Reading, entry: _Entry, tab: int) -> None:
    draft, last = reading.draft, reading.draft.last
    target = _target(draft, entry)
    kinds = control_kinds(target.locators)
    is_toggled = isinstance(last, steps.Click) and (
        are_same(last.target, target) or labels(last.target, target)
    )
    option = _target_of_another(reading, reading.following, "click")
    if "select" in kinds or _is_option(option):
        choice = steps.Select(
            target=target, options=(entry.value,), by="value", effect=steps.Effect(shows="choice"), tab=tab
        )
        _choose(reading, choice, option if _is_option(option) else None)
    elif kinds & controls.TOGGLES or (is_toggled and entry.value == "on"):
        if not is_toggled:  # The value is the box's own, and says nothing that the click does not.
            draft.steps.append(steps.Check(target=target, checked=entry.value not in ("", "false"), tab=tab))
    elif fields.is_upload(target, entry.value):
        files = tuple(fields.files_in(draft, entry.value))
        fields.add_upload(draft, steps.Upload(target=target, files=files, tab=tab))
    else:
        _forget_earlier_typing(draft, target, tab)
        value = draft.typed(entry.value, entry.selector_text)
        fields.add_fill(
            draft, steps.Fill(target=target, value=value, effect=steps.Effect(shows="value"), tab=tab)
        )


def _choose(reading: _Reading, choice: steps.Select, option: steps.Target | None) -> None:
    """A list's value is its first chosen option. A click on another that leaves it so has chosen one more."""
    first = reading.first_option
    is_another = option is not None and not (first and are_same(first, option))
    reading.adds_option = is_another and choice == _last_choice(reading.draft)
    if not reading.adds_option:
        forget_opening_click(reading.draft, choice.target)
        reading.draft.steps.append(choice)
        reading.first_option = option


def _last_choice(draft: ImportDraft) -> steps.Step | None:
    """The last step, clicks on options aside."""
    others = (
        each
        for each in reversed(draft.steps)
        if not (isinstance(each, steps.Click) and _is_option(each.target))
    )
    return next(others, None)


def _forget_earlier_typing(draft: ImportDraft, target: steps.Target, tab: int) -> None:
    """Every pause for a shift or editing key ends a `change`, and the last one holds the whole text."""
    for index in reversed(range(len(draft.steps))):
        match draft.steps[index]:
            case steps.Press(key=key, modifiers=() | ("Shift",)) if key in _EDITING_KEYS or len(key) == 1:
                continue
            case steps.Fill() as earlier if earlier.tab == tab and are_same(earlier.target, target):
                del draft.steps[index:]
                draft.forget_if_unused(earlier.value)
        return


def _key_down(reading: _Reading, key: str, tab: int) -> None:
    is_typing = len(key) == 1 and not reading.held.keys() & {"Control", "Meta"}
    if key in steps.MODIFIERS:
        reading.held[steps.MODIFIERS[key]] = None
    elif is_typing and reading.next_change and _is_secret(reading.next_change):
        reading.draft.leave_out("It is part of a secret, which the next change types whole.")
    elif is_typing and reading.in_secret_field:
        raise Untranslatable("It types into a secret field, so its key was not copied.")
    elif key in _STEPPING_KEYS and reading.following and reading.following.type == "change":
        reading.draft.leave_out("The value that it sets is in the step after it.")
    elif key not in _KEYS_WITHOUT_EFFECT:
        reading.draft.steps.append(steps.Press(key=key, modifiers=tuple(reading.held), tab=tab))


def _expectations(draft: ImportDraft, entry: _Entry, tab: int) -> list[steps.Step]:
    target = _target(draft, entry)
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
        elif name == "checked" and isinstance(value, bool):
            expectations.append(steps.ExpectChecked(target=target, checked=value, tab=tab))
        elif name in ("innerText", "textContent") and isinstance(value, str):
            expectations.append(steps.ExpectText(target=target, text=folded(value), tab=tab))
        else:
            raise Untranslatable(f"Surefoot cannot check the property {name}.")
    return expectations
