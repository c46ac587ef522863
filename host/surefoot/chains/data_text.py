"""Tells a page's data, which differs from run to run, from its wording, which does not."""

import re

from surefoot.chains.query_kinds import words_of
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.locator import Locator, Markup
from surefoot.scoring.text import is_volatile_text

_CHOOSERS = ("combobox", "listbox")
_CONTROL_TAGS = ("a", "button", "input", "summary")
CONTROL_ROLES = ("button", "link", "menuitem", "option", "tab")
_NUMBERS = re.compile(r"\d[\d.,:/-]*")


def goes_by_data(locator: Locator, fingerprint: Fingerprint) -> bool:
    """Whether it finds the element by its own price, count, date, record or chosen option."""
    words, element = words_of(locator.target), fingerprint.element
    if isinstance(locator.target, Markup) and not words:
        # The value of a row's checkbox is the record's key in the database.
        return element.in_row and dict(locator.target.attributes).get("value", "").isdecimal()
    if not words or words.lower() in element.label.lower():
        return False
    is_shown = words.lower() in element.text.lower()
    if element.role in _CHOOSERS:
        return is_shown or bool(element.text and element.text in words)
    if _is_control(element):
        # Between "Donate $10" and "Donate $25", the amount says which one is meant.
        has_a_twin = any(
            _NUMBERS.sub("", each.text) == _NUMBERS.sub("", element.text) for each in fingerprint.look_alikes
        )
        return is_value(words) and not has_a_twin
    if not is_shown and element.text not in words:
        return False
    return is_value(words) or (
        _is_in_a_column(element) and (bool(locator.scope) or not _begins_its_row(element))
    )


def is_value(text: str) -> bool:
    return is_volatile_text(text) or (any(map(str.isdigit, text)) and not any(map(str.isalpha, text)))


def _is_control(element: Description) -> bool:
    return element.tag in _CONTROL_TAGS or element.role in CONTROL_ROLES


def _is_in_a_column(element: Description) -> bool:
    return element.tag == "td" or element.role in ("cell", "gridcell") or "/td" in element.path


def _begins_its_row(element: Description) -> bool:
    """A row's first text says which row is meant."""
    return not (element.items and element.before and element.before[0] in element.items[0])
