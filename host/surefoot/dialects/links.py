"""Turns a test's `Lookup` into the links that the page script runs as the test's own tool would."""

from collections.abc import Iterator, Sequence

from surefoot.dialects.conversion import query_of
from surefoot.dialects.playwright import lookup_as_code
from surefoot.dialects.playwright_css import css_alternatives
from surefoot.dialects.playwright_selectors import CAPTION_GETTERS, as_getter
from surefoot.dialects.playwright_test_ids import attribute_of
from surefoot.errors import InputError
from surefoot.model import links
from surefoot.model.links import Link, Words
from surefoot.model.locator import Role
from surefoot.model.lookup import CONTENT_FRAME, Argument, Call, Lookup, Regex

_SOURCES = {
    "get_by_text": "text",
    "get_by_label": "label",
    **{method: attribute for attribute, method in CAPTION_GETTERS.items()},
}
_ROLES_WITH_STATE = {
    "checked": "checkbox menuitemcheckbox menuitemradio option radio switch treeitem",
    "expanded": "application button checkbox columnheader combobox gridcell link listbox menuitem "
    "menuitemcheckbox menuitemradio row rowheader switch tab treeitem",
    "level": "heading listitem row treeitem",
    "pressed": "button",
    "selected": "columnheader gridcell option row rowheader tab treeitem",
}


def links_by_frame(lookup: Lookup) -> list[tuple[Link, ...]]:
    """Each frame's links, then the element's. Raises InputError for what cannot be counted exactly."""
    groups = []
    start = 0
    for end, call in enumerate((*lookup.calls, CONTENT_FRAME)):
        if call != CONTENT_FRAME:
            continue
        if not (calls := lookup.calls[start:end]):
            raise InputError("This ends at a frame. Add the element to find inside it.")
        if lookup.tool == "selenium":
            groups.append(tuple(_in_selenium(calls, is_frame=end < len(lookup.calls))))
        else:
            groups.append(_in_playwright(calls, lookup.calls[:start]))
        start = end + 1
    return groups


def _in_selenium(calls: Sequence[Call], *, is_frame: bool) -> Iterator[Link]:
    for place, call in enumerate(calls):
        if call.method == "nth":
            yield links.Nth(int(str(call.arguments[0])))
            continue
        if place:
            yield links.Nth(0)  # find_element gives the first match.
        by, value = (
            call.selector if call.method == "locator" else (call.method, "".join(map(str, call.values)))
        )
        yield links.FindInSelenium(by, value)
    if is_frame:
        yield links.Nth(0)


def _in_playwright(calls: Sequence[Call], frames: tuple[Call, ...]) -> tuple[Link, ...]:
    return tuple(link for call in calls for link in _links(call, frames))


def _links(written: Call, frames: tuple[Call, ...]) -> list[Link]:
    def inner(lookup: Lookup) -> tuple[Link, ...]:
        """It may repeat the way into the frame."""
        return _in_playwright(lookup.calls[len(frames) * (lookup.calls[: len(frames)] == frames) :], ())

    engine, body = written.selector
    call = as_getter(written)
    options = dict(call.options)
    match call:
        case Call("locator") if engine == "css":
            return [links.FindCss(css_alternatives(body))]
        case Call("nth", (int(place),)):
            return [links.Nth(place)]
        case Call("filter", (), (("visible", bool(wanted)),)):
            return [links.KeepState("visible", wanted)]
        case Call("filter", (), (("has_text" | "has_not_text" as name, str() | Regex() as text),)):
            return [links.KeepWords("text", _words(text), name == "has_text")]
        case Call("filter", (), (("has" | "has_not" as name, Lookup() as held),)):
            return [links.KeepHolders(inner(held), name == "has")]
        case Call("and_" | "or_", (Lookup() as other,)):
            return [links.Combine("and" if call.method == "and_" else "or", inner(other))]
        case Call("get_by_role", (str(role),)):
            # The `role=` engine has a third way to compare names: whole, but in any case.
            if not (engine and isinstance(options.get("name"), str) and "exact" not in options):
                return _role_links(role, options)
        case Call("get_by_text", (str(text),), (("exact", True),)) if engine:
            return [links.FindWords("text", Words(text, "own"))]
        case Call("get_by_test_id", (Regex() as pattern,)):
            return [links.FindWords(attribute_of(call), _words(pattern))]
        case Call(method, (str() | Regex() as text,)) if method in _SOURCES and set(options) <= {"exact"}:
            if method == "get_by_text" or isinstance(text, Regex):
                return [links.FindWords(_SOURCES[method], _words(text, is_exact="exact" in options))]
    if call.method != "get_by_role" and (query := query_of(call)):
        return [links.Find(query)]
    raise InputError(f"Surefoot cannot count {lookup_as_code(Lookup('playwright', (written,)))} exactly.")


def _role_links(role: str, options: dict[str, Argument]) -> list[Link]:
    name, is_exact = options.pop("name", None), options.pop("exact", False) is True
    with_hidden = options.pop("include_hidden", False) is True
    if with_hidden and name is not None:
        raise InputError("Surefoot cannot count hidden elements by name. Leave out include_hidden.")
    found: list[Link] = [
        links.Find(Role(role, name, is_exact) if isinstance(name, str) else Role(role), with_hidden)
    ]
    if isinstance(name, Regex):
        found.append(links.KeepWords("name", _words(name)))
    for state, value in options.items():
        if state not in (*_ROLES_WITH_STATE, "disabled") or not isinstance(value, int | str):
            raise InputError(f"Surefoot cannot count a role by {state}. Leave that option out.")
        if role not in _ROLES_WITH_STATE.get(state, role).split():
            raise InputError(f"Playwright refuses the option {state} for the role {role}. Leave it out.")
        found.append(links.KeepState(state, value))
    return found


def _words(text: str | Regex, *, is_exact: bool = False) -> Words:
    if isinstance(text, Regex):
        return Words(text.source, "pattern", "i" * text.ignores_case)
    return Words(text, "whole" if is_exact else "part")
