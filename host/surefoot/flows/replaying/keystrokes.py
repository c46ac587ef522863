"""The ways in which a person gets a text into a field: keys, slow keys, or all at once."""

import re
from typing import Literal, NamedTuple

from surefoot.browsers.page import DriverFrame, act
from surefoot.browsers.session import BrowserSession

FieldKind = Literal["plain", "box", "segments", "editor", "code", "whole", "list"]
"""A box takes one character. An editor is editable content, and a code editor has an `EditContext`."""
Manner = Literal["keys", "slow keys", "inserted", "pasted"]

# Anything else is inserted as an input method would: a tab or a line break must not act as a key.
_ON_THE_KEYBOARD = re.compile(r"([ -~]+)")
_MOST_KEYSTROKES = 200


class Field(NamedTuple):
    """It has the focus, and the session is in its frame."""

    frame: DriverFrame
    ref: int
    kind: FieldKind
    segments: int


class Way(NamedTuple):
    manner: Manner
    text: str
    by_shift_enter: bool = False
    """For an editor that breaks a line only on a real key. Enter alone may send a message."""


def clear(session: BrowserSession, field: Field) -> None:
    """With real keys, which every mask and editor understands."""
    if field.kind != "segments":
        session.keyboard.select_all()
        act(field.frame, "twoFrames")
        session.keyboard.press(["Backspace"])
        act(field.frame, "twoFrames")


def enter(session: BrowserSession, field: Field, way: Way, *, replaces: bool) -> None:
    if field.kind == "code" and replaces:
        session.keyboard.select_all()
    if field.kind in ("code", "editor"):
        act(field.frame, "twoFrames")  # An editor learns of the selection from a later event.
    if not way.text:
        if replaces:
            session.keyboard.press(["Delete"])
    elif way.manner == "pasted":
        if not act(field.frame, "offerPaste", way.text):
            _insert(session, field, way.text)
    elif way.manner == "inserted":
        _insert(session, field, way.text)
    elif len(parts := re.findall(r"[^\W_]+", way.text)) == field.segments > 1:
        # A segment that could take another digit does not move on by itself.
        for index, part in enumerate(parts):
            act(field.frame, "focusSegment", index)
            session.keyboard.type(part, slowly=True)
    else:
        _type_lines(session, field, way)


def _type_lines(session: BrowserSession, field: Field, way: Way) -> None:
    is_slow = way.manner == "slow keys"
    for number, line in enumerate(way.text.split("\n") if field.kind == "editor" else [way.text]):
        if number:
            _break_line(session, field, way)
        parts = _ON_THE_KEYBOARD.split(line) if len(way.text) <= _MOST_KEYSTROKES else [line]
        for index, part in enumerate(parts):
            if index % 2:
                session.keyboard.type(part, slowly=is_slow)
            elif part:
                _insert(session, field, part)


def _break_line(session: BrowserSession, field: Field, way: Way) -> None:
    if way.by_shift_enter:
        session.keyboard.press(["Shift", "Enter"])
    else:
        act(field.frame, "breakParagraph")
    act(field.frame, "twoFrames")


def _insert(session: BrowserSession, field: Field, text: str) -> None:
    if not session.keyboard.insert(text):
        act(field.frame, "insertText", text)
