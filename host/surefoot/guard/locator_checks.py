"""Checks, without a page, whether a new locator is too generic or names the wrong kind of element."""

from contextlib import suppress
from functools import lru_cache

from surefoot.model.lookup import Call, Lookup
from surefoot.scoring.selector_parts import InvalidSelector, Parts
from surefoot.scoring.selectors import read_selector

# A page usually has one of these, so that the tag or role alone is a name.
_SINGLE_TAGS = {"main", "h1", "dialog", "title"}
_SINGLE_ROLES = {
    "main",
    "banner",
    "contentinfo",
    "search",
    "searchbox",
    "dialog",
    "alertdialog",
    "alert",
    "status",
}
_NAMELESS_LINKS = {"nth", "content_frame", "owner"}

_ROLE_OF_TAG = {"button": "button", "a": "link", "select": "select", "textarea": "textbox", "img": "img"} | {
    f"h{level}": "heading" for level in range(1, 7)
}
_ROLE_OF_TYPE = (
    dict.fromkeys(("button", "submit", "reset", "image"), "button")
    | dict.fromkeys(("text", "email", "password", "search", "tel", "url", "number"), "textbox")
    | {"checkbox": "checkbox", "radio": "radio", "file": "file field"}
)
_NO_FIELDS = {"button", "link", "heading", "img", "tab", "menuitem", "table", "row", "list", "dialog"}
_TOGGLES = {"checkbox", "radio", "switch"}
_TEXT_FIELDS = {"textbox", "searchbox", "spinbutton"}
_CONTROLS = _TOGGLES | _TEXT_FIELDS | {"button", "link", "tab", "menuitem", "select", "combobox", "input"}
_UNSUITED = {
    **dict.fromkeys(("fill", "clear"), _NO_FIELDS | _TOGGLES | {"select", "option", "file field"}),
    **dict.fromkeys(
        ("check", "uncheck", "set_checked", "to_be_checked", "is_checked"),
        _NO_FIELDS | _TEXT_FIELDS | {"select", "combobox", "file field"},
    ),
    **dict.fromkeys(("to_have_value", "input_value"), _NO_FIELDS - {"button"}),
    "select_option": _NO_FIELDS | _TOGGLES | _TEXT_FIELDS | {"input", "option", "file field"},
    "set_input_files": (_NO_FIELDS - {"button"}) | _TOGGLES | {"select"},
}
_TAKE_SELENIUM_KEYS = {"select", "file field"}


def is_generic(lookup: Lookup) -> bool:
    """It asks for nothing but tags, roles and places."""
    return not any(map(_names_something, lookup.calls))


def unsuited_kind(lookup: Lookup, action: str) -> str | None:
    """The kind of element that the locator asks for, if that kind cannot take the action."""
    kind = _kind_of(lookup) if action in _UNSUITED else ""
    if lookup.tool == "selenium" and action == "fill" and kind in _TAKE_SELENIUM_KEYS:
        return None
    return kind if kind in _UNSUITED.get(action, ()) else None


def names_a_control(lookup: Lookup) -> bool:
    is_a_field = lookup.calls[-1].method in ("get_by_label", "get_by_placeholder")
    return is_a_field or _kind_of(lookup) in _CONTROLS


def _names_something(call: Call) -> bool:
    if call.method in _NAMELESS_LINKS:
        return False
    options = [value for name, value in call.options if not isinstance(value, bool) and name != "level"]
    if any(not is_generic(each) if isinstance(each, Lookup) else each != "" for each in options):
        return True
    first = call.arguments[0] if call.arguments else ""
    if isinstance(first, Lookup):
        return not is_generic(first)
    if call.method == "get_by_role":
        return first in _SINGLE_ROLES or (first == "heading" and ("level", 1) in call.options)
    if call.method == "locator":
        return _selector_names_something(*call.selector)
    return first != ""


def _selector_names_something(engine: str, body: str) -> bool:
    if (parts := _parts(engine, body)) is None:
        return bool(body) and not (engine == "role" and body.isalpha())
    return (
        any(not step.is_bare for step in parts.path + parts.others)
        or parts.path[-1].tag in _SINGLE_TAGS
        or "-" in parts.path[-1].tag  # A custom element.
    )


def _kind_of(lookup: Lookup) -> str:
    call = next(
        (each for each in reversed(lookup.calls) if each.method not in {*_NAMELESS_LINKS, "filter"}), None
    )
    if call is None or not call.arguments or not isinstance(first := call.arguments[0], str):
        return ""
    if call.method == "get_by_role":
        return first
    if call.method in ("link_text", "partial_link_text"):
        return "link"
    parts = _parts(*call.selector)
    if parts is None or parts.has_alternatives:
        return ""
    tag, attributes = parts.path[-1].tag, dict(parts.path[-1].attributes)
    if "contenteditable" in attributes:
        return "textbox"
    return (
        attributes.get("role")
        or _ROLE_OF_TAG.get(tag)
        or _ROLE_OF_TYPE.get(attributes.get("type", "").lower())
        or ("input" if tag == "input" else "")
    )


@lru_cache(maxsize=256)
def _parts(engine: str, body: str) -> Parts | None:
    """None for Playwright's own engines, and for what is not valid."""
    with suppress(InvalidSelector):
        if engine in ("css", "xpath"):
            return read_selector("css" if engine == "css" else "xpath", body)
    return None
