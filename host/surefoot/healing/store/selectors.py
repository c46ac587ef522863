"""A test's locator as data: a list of links, each a call such as `["get_by_role", "link", {"name": "Cart"}]`.

A `Lookup` alone would not do as a key, since it gives some different selectors one form. So a link is a call
only if that spells the very same selector again. Any other, such as plain CSS, stays as the test wrote it.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from surefoot.dialects.conversion import STRATEGIES, selenium_lookup, strategy_named
from surefoot.dialects.playwright_selectors import CAPTION_GETTERS, playwright_calls, playwright_lookup
from surefoot.healing.results import LiveLookup
from surefoot.model.locator import DEFAULT_TEST_ID
from surefoot.model.lookup import Lookup, Regex

Link = str | list[Any]

_WITHIN_AN_ELEMENT = "within an element: "
_THEN = " >> "
_SEPARATOR = re.compile(rf'\\.|"(?:\\.|[^"\\])*"|({_THEN})')
_NESTING = re.compile(r'internal:(has|has-not|and|or|chain)=(".*")', re.DOTALL)
_TEST_ID = re.compile(r"internal:testid=\[([^=]+)=")
_CAPTIONS = {getter: attribute for attribute, getter in CAPTION_GETTERS.items()}
# In the order in which Playwright writes them.
_ROLE_OPTIONS = ("checked", "disabled", "selected", "expanded", "include_hidden", "level", "name", "pressed")


def stored_name(asked: LiveLookup) -> str:
    """Playwright's own selector, or Selenium's strategy and selector."""
    if asked.tool == "playwright":
        return asked.selector
    return f"{_WITHIN_AN_ELEMENT * asked.has_parent}{asked.by}={asked.selector}"


def is_name_of(name: str, lookup: Lookup) -> bool:
    if lookup.tool == "playwright":
        return playwright_lookup(name) == lookup
    by, _, value = name.removeprefix(_WITHIN_AN_ELEMENT).partition("=")
    return bool(strategy_named(by)) and selenium_lookup(by, value).calls == lookup.calls[-1:]


def links_of(name: str) -> list[Link]:
    return [*map(_link, _pieces(name))]


def name_of(links: list[Link]) -> str:
    """Raises ValueError if a link is no call that is known."""
    return _THEN.join(map(_spelling, links))


def _pieces(name: str) -> Iterator[str]:
    start = 0
    for found in _SEPARATOR.finditer(name):
        if found[1]:
            yield name[start : found.start()]
            start = found.end()
    yield name[start:]


@lru_cache(maxsize=4096)
def _link(piece: str) -> Link:
    # Playwright for Python escapes all that is not ASCII, and the other languages do not.
    with suppress(ValueError, RecursionError):
        values, options = _call(piece)
        for each in (options, options | {"ascii": True}):
            if _spelling(link := [*values, each] if each else values) == piece:
                json.dumps(link, ensure_ascii=False).encode()  # Half an emoji cannot be written.
                return link
    return piece


def _call(piece: str) -> tuple[list[Any], dict[str, Any]]:
    by, _, value = piece.removeprefix(_WITHIN_AN_ELEMENT).partition("=")
    if by in STRATEGIES.values():
        return [by, value], {"within": True} if piece.startswith(_WITHIN_AN_ELEMENT) else {}
    if nesting := _NESTING.fullmatch(piece):
        return [nesting[1], links_of(json.loads(nesting[2]))], {}
    (call,) = playwright_calls(piece)
    options = {name: _plain(value) for name, value in call.options}
    if (test_id := _TEST_ID.match(piece)) and test_id[1] != DEFAULT_TEST_ID:
        options["attribute"] = test_id[1]
    return [call.method, *map(_plain, call.arguments)], options


def _plain(argument: object) -> object:
    return (
        ["regex", argument.source, "i" * argument.ignores_case] if isinstance(argument, Regex) else argument
    )


def _spelling(link: Link) -> str:
    if isinstance(link, str):
        return link
    values, options = (link[:-1], link[-1]) if link and isinstance(link[-1], dict) else (link, {})

    def quoted(text: object) -> str:
        return json.dumps(text, ensure_ascii="ascii" in options)

    def text(value: object, *, is_exact: bool = "exact" in options) -> str:
        match value:
            case ["regex", str(source), str(flags)]:
                escaped = re.sub(
                    r"""(\\.)|(["'`]|>(?=>)|(?<=>)>)""", lambda at: at[1] or f"\\{at[2]}", source
                )
                return f"/{escaped}/{flags}"
            case str():
                return quoted(value) + ("s" if is_exact else "i")
        return json.dumps(value, default=str)

    match values:
        case [str(by), str(value)] if by in STRATEGIES.values():
            return f"{_WITHIN_AN_ELEMENT * ('within' in options)}{by}={value}"
        case ["has" | "has-not" | "and" | "or" | "chain" as engine, list(inner)]:
            return f"internal:{engine}={quoted(name_of(inner))}"
        case ["get_by_role", str(role)]:
            given = (name for name in _ROLE_OPTIONS if name in options)
            tests = (f"[{name.replace('_', '-')}={text(options[name])}]" for name in given)
            return f"internal:role={role}{''.join(tests)}"
        case ["get_by_text" | "get_by_label" as getter, value]:
            return f"internal:{getter.removeprefix('get_by_')}={text(value)}"
        case ["get_by_test_id", value]:
            return (
                f"internal:testid=[{options.get('attribute', DEFAULT_TEST_ID)}={text(value, is_exact=True)}]"
            )
        case [str(getter), value] if getter in _CAPTIONS:
            return f"internal:attr=[{_CAPTIONS[getter]}={text(value)}]"
        case ["filter"] if "has_text" in options:
            return f"internal:has-text={text(options['has_text'])}"
        case ["filter"] if "has_not_text" in options:
            return f"internal:has-not-text={text(options['has_not_text'])}"
        case ["filter"] if "visible" in options:
            return f"visible={text(options['visible'])}"
        case ["nth", int(place)]:
            return f"nth={place}"
        case ["content_frame"]:
            return "internal:control=enter-frame"
    raise ValueError("a locator has a link of an unknown kind")
