"""Sends real input to whatever has the focus."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from selenium.common import NoSuchWindowException
from selenium.webdriver.remote.command import Command

from surefoot.flows.replaying import in_page
from surefoot.flows.replaying.attempt import Attempt
from surefoot.flows.replaying.keys import webdriver_key

Action = dict[str, object]

# Anything else is inserted as an input method would: a tab or a line break must not act as a key.
_ON_THE_KEYBOARD = re.compile(r"([ -~]+)")
_MOST_KEYSTROKES = 200


def type_text(attempt: Attempt, text: str) -> None:
    runs = _ON_THE_KEYBOARD.split(text) if len(text) <= _MOST_KEYSTROKES else [text]
    for index, run in enumerate(runs):
        if index % 2:
            _send_keys(attempt, [each for key in run for each in _stroke([key])])
        elif run:
            attempt.run(in_page.INSERT_TEXT, run)


def press_keys(attempt: Attempt, names: Iterable[str]) -> None:
    """Holds them down one after another, then lets go."""
    _send_keys(attempt, _stroke([*map(webdriver_key, names)]))


def key_actions(kind: str, keys: Iterable[str]) -> list[Action]:
    return [{"type": kind, "value": key} for key in keys]


def send_input(attempt: Attempt, sources: Sequence[object]) -> None:
    """`sources` are WebDriver's input sources, each with its actions."""
    with suppress(NoSuchWindowException):  # The input closed its own tab.
        attempt.driver.execute(Command.W3C_ACTIONS, {"actions": sources})


def _stroke(keys: Sequence[str]) -> list[Action]:
    return key_actions("keyDown", keys) + key_actions("keyUp", reversed(keys))


def _send_keys(attempt: Attempt, actions: list[Action]) -> None:
    send_input(attempt, [{"type": "key", "id": "key", "actions": actions}])
