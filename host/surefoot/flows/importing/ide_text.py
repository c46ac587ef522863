"""The ${variables} and ${KEY_NAMES} in Selenium IDE's text."""

import re
from collections.abc import Iterator, Mapping

from surefoot.dialects.selenium import KEY_CONSTANTS
from surefoot.flows.importing.untranslatable import Untranslatable
from surefoot.flows.steps import Value, Variable

_PLACEHOLDER = re.compile(r"\$\{([^{}]*)\}")
_KEY = re.compile(r"\$\{KEY_(\w+)\}")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_LITERAL_PATTERN = re.compile(r"regexp:(?=.*\\s)((?:\\s\+?|\\\W|[^][\\^$*+?.|(){}])+)")
_KEYS = {
    **{constant: name for name, constant in KEY_CONSTANTS.items()},
    **{name.upper(): f"Arrow{name}" for name in ("Down", "Left", "Right", "Up")},
    **dict.fromkeys(["BACK_SPACE", "BKSP"], "Backspace"),
    "PGDN": "PageDown",
    "PGUP": "PageUp",
    "COMMAND": "Meta",
    "CTRL": "Control",
    "DEL": "Delete",
    "ESC": "Escape",
    "RETURN": "Enter",
    "SPACE": " ",
}
# A few lines of `store` that each double a text would otherwise fill the memory.
_LONGEST_TEXT = 100_000


def expanded(text: str, stored: Mapping[str, str]) -> str:
    """With what `store` has set put in place."""
    if len(text) + sum(len(stored.get(name, "")) for name in _PLACEHOLDER.findall(text)) > _LONGEST_TEXT:
        raise Untranslatable("Its text is too long.")
    return _PLACEHOLDER.sub(lambda found: stored.get(found[1], found[0]), text)


def value_of(text: str) -> Value:
    """Any placeholder that is left becomes a variable of the flow."""
    pieces: list[str | Variable] = []
    for index, piece in enumerate(_PLACEHOLDER.split(text)):
        if index % 2 and (not _NAME.fullmatch(piece) or piece.startswith("KEY_")):
            raise Untranslatable("One of its placeholders is not a plain variable.")
        if piece:
            pieces.append(Variable(variable=piece) if index % 2 else piece)
    return tuple(pieces) if len(pieces) > 1 else pieces[0] if pieces else ""


def plain_value(text: str) -> Value:
    """The IDE writes a label with a no-break space as a pattern, which still means one text."""
    if literal := _LITERAL_PATTERN.fullmatch(text):
        return value_of(re.sub(r"\\s\+?|\\(.)", lambda found: found[1] or " ", literal[1]))
    if text.startswith(("glob:", "regexp:", "regexpi:")):
        raise Untranslatable("Surefoot compares whole texts, not patterns.")
    return value_of(text.removeprefix("exact:"))


def has_keys(text: str) -> bool:
    return bool(_KEY.search(text))


def keystrokes(text: str) -> Iterator[tuple[bool, str]]:
    """Each run of text and each named key, with whether it is a key."""
    for index, piece in enumerate(_KEY.split(text)):
        if index % 2 and piece not in _KEYS:
            raise Untranslatable(f"Surefoot does not know the key {piece}.")
        if piece:
            yield (True, _KEYS[piece]) if index % 2 else (False, piece)
