"""Reads back what a control shows after a step, and fails the step where that is not what was recorded."""

import re
import time
from collections.abc import Callable

import msgspec
from msgspec import Struct

from surefoot.browsers.errors import BrowserGone
from surefoot.browsers.masking import masked
from surefoot.browsers.page import DriverFrame, ask
from surefoot.characters import folded, shortened
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying.step_run import NotYet, StepRun

_LONGEST_SHOWN = 300
_TICKS = {"true": "checked", "false": "unchecked", "mixed": "partly checked"}
_CONTROLS: dict[steps.Shown, str] = {"value": "field or slider", "tick": "tick", "choice": "list"}


class Filling(Struct, frozen=True, rename="camel"):
    """What became of the text, as `extension/page/filling.js` follows it."""

    shown: str
    spread: str
    """With the boxes after it, if the focus moved on."""
    before: str
    has_moved_on: bool
    """The focus went to another element, or the field has left the page."""
    was_emptied: bool
    """The page took text out of the field, as it does to make a tag."""
    is_password: bool


class Reading(Struct, frozen=True, rename="camel"):
    shows: steps.Shown | None
    text: str
    is_password: bool
    chosen: tuple[int, ...]
    filling: Filling | None
    is_fetching: bool
    quiet_seconds: float


def read_back(frame: DriverFrame | None, run: StepRun) -> Reading | None:
    """None if the page has left, or opened a dialog. Without a frame, the session's present one is read."""
    try:
        if frame:
            frame.resume()
        return msgspec.json.decode(run.session.frame.call("effect"), type=Reading | None)
    except BrowserGone:
        raise
    except BrowserError:
        return None


def confirm_effect(run: StepRun, step: steps.WithEffect, frame: DriverFrame | None) -> None:
    """For an effect that has a text."""
    if not (effect := step.effect) or (text := effect.text) is None:
        return
    is_healed = any(each.outcome == "healed" for each in run.findings.values())

    def fault_in(reading: Reading) -> str:
        if reading.shows != effect.shows:
            run.warnings["effect"] = (
                f"Its effect was not checked: it no longer works a {_CONTROLS[effect.shows]}."
            )
            return ""
        then, now = folded(text), folded(reading.text)
        # A redesigned list may draw an arrow or a caption beside its choice.
        if then == now or (is_healed and effect.shows == "choice" and _holds_words(now, then)):
            return ""
        if effect.shows == "tick":
            return f"was {_TICKS.get(then, then)} when recorded"
        return (
            "showed another value when recorded" if reading.is_password else f'showed "{then}" when recorded'
        )

    confirm(run, frame, fault_in)


def confirm(
    run: StepRun, frame: DriverFrame | None, fault_in: Callable[[Reading], str], first: Reading | None = None
) -> None:
    """Reads until there is no fault. A fault ends a sentence about the control. `first` saves a reading."""
    start = time.monotonic()
    unread = [first] if first else []
    has_fetched = False

    def look() -> None:
        nonlocal has_fetched
        if not (reading := unread.pop() if unread else read_back(frame, run)):
            return
        if fault := fault_in(reading):
            raise NotYet(_mismatch(run, fault, reading) if run.is_last_look else fault)
        # The server may yet take back what the page showed at once.
        has_fetched |= reading.is_fetching
        is_unsettled = reading.is_fetching or (has_fetched and reading.quiet_seconds < 0)
        if is_unsettled and not run.is_last_look and time.monotonic() - start < run.plan.options.patience:
            raise NotYet("The page has yet to get its answer.")

    if not first:
        let_the_page_draw(run)
    run.until(look)


def let_the_page_draw(run: StepRun) -> None:
    """A framework starts its request, or takes a change back, only once it has drawn it."""
    try:
        run.session.frame.call("twoFrames")
    except BrowserGone:
        raise
    except BrowserError:
        pass


def _holds_words(text: str, words: str) -> bool:
    return bool(words and re.search(rf"(?<!\w)(?<!\d[.,]){re.escape(words)}(?!\w|[.,]\d)", text))


def _mismatch(run: StepRun, fault: str, reading: Reading) -> str:
    step, frame = run.step, run.session.frame
    name = (step.control if isinstance(step, steps.WithEffect) else "") or ask(frame, "widgetName")
    control = f'"{name}"' if name else "The control"
    typed = run.plan.text(step.value) if isinstance(step, steps.Fill) else ""
    if reading.is_password or run.plan.secrets.are_in(typed):
        return f"{control} ends with another value than it should. It is secret, and so not shown."
    if reading.shows == "tick":
        return f"{control} {fault}, but now it is {_TICKS.get(reading.text, reading.text)}."
    text = reading.filling.shown if reading.filling and typed else reading.text
    fault, shown = masked(frame, [fault, run.plan.secrets.scrub(folded(text))])
    return f'{control} {fault}, but now it shows "{shortened(shown, _LONGEST_SHOWN)}".'
