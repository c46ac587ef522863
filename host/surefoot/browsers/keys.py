"""Translates KeyboardEvent.key names into WebDriver's keys."""

from selenium.webdriver import Keys

from surefoot.dialects.selenium import KEY_CONSTANTS
from surefoot.errors import InputError

_NAMED: dict[str, str] = {
    **{name: getattr(Keys, constant) for name, constant in KEY_CONSTANTS.items()},
    "Enter": Keys.RETURN,  # Keys.ENTER is the one on the number pad.
    "Pause": Keys.PAUSE,
    "Space": " ",
}


def webdriver_key(name: str) -> str:
    if len(name) > 1 and name not in _NAMED:
        raise InputError(f'"{name}" is not a key. Use one character, or one of {", ".join(_NAMED)}.')
    return _NAMED.get(name, name)
