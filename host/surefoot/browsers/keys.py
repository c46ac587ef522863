"""Translates KeyboardEvent.key names into WebDriver's keys."""

from selenium.webdriver import Keys

from surefoot.errors import InputError

_NAMED: dict[str, str] = {
    "Alt": Keys.ALT,
    "ArrowDown": Keys.ARROW_DOWN,
    "ArrowLeft": Keys.ARROW_LEFT,
    "ArrowRight": Keys.ARROW_RIGHT,
    "ArrowUp": Keys.ARROW_UP,
    "Backspace": Keys.BACKSPACE,
    "Control": Keys.CONTROL,
    "Delete": Keys.DELETE,
    "End": Keys.END,
    "Enter": Keys.RETURN,  # Keys.ENTER is the one on the number pad.
    "Escape": Keys.ESCAPE,
    "Home": Keys.HOME,
    "Insert": Keys.INSERT,
    "Meta": Keys.META,
    "PageDown": Keys.PAGE_DOWN,
    "PageUp": Keys.PAGE_UP,
    "Pause": Keys.PAUSE,
    "Shift": Keys.SHIFT,
    "Space": " ",
    "Tab": Keys.TAB,
    **{f"F{number}": getattr(Keys, f"F{number}") for number in range(1, 13)},
}


def webdriver_key(name: str) -> str:
    if len(name) > 1 and name not in _NAMED:
        raise InputError(f'"{name}" is not a key. Use one character, or one of {", ".join(_NAMED)}.')
    return _NAMED.get(name, name)
