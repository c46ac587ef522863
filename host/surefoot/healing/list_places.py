"""A locator that picks by place also says where its element stands in a list."""

import re
from contextlib import suppress

from msgspec import Struct

from surefoot.browsers.locating import matches_in
from surefoot.browsers.page import ask_for, page_settings
from surefoot.dialects.playwright import lookup_in_words
from surefoot.errors import BrowserError
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.locator import Locator, Markup, XPath
from surefoot.model.lookup import Lookup
from surefoot.model.settings import Settings
from surefoot.resolving.outcomes import Located

_ENDS = {
    "first": re.compile(r"nth\(0\)|\.first\b|:first-(child|of-type)"),
    "last": re.compile(r"nth\(-1\)|\.last\b|:last-(child|of-type)|\[last\(\)\]"),
}
_ANY_PLACE = re.compile(r"nth[-(]|\[\d+\]|:(first|last|only)-|last\(\)|position\(\)")
_ROW_NUMBER = re.compile(r"(/li|/tr)\[\d+\]")
_STEP_NUMBER = re.compile(r"\[\d+\]")
_MOST_PEERS = 200


class Pick(Struct, frozen=True):
    end: str = ""
    """`first` or `last`, where it asks for that of a whole list."""


def pick_of(lookup: Lookup) -> Pick | None:
    words = lookup_in_words(lookup)
    ends = [end for end, pattern in _ENDS.items() if pattern.search(words)]
    if not (ends or _ANY_PLACE.search(words)):
        return None
    is_narrowed = any(call.method == "filter" for call in lookup.calls)
    return Pick(ends[0] if len(ends) == 1 and not is_narrowed else "")


def changed_place(
    pick: Pick, learnt: Fingerprint, found: Located, settings: Settings, *, is_acted_on: bool
) -> str | None:
    """To a check, any other place may be the finding. To an action only an end: first may mean newest."""
    was, now = learnt.element, found.description
    if is_acted_on and not pick.end:
        return None
    moved = "Its row has another place in the list, and the locator asks for a place."
    if (
        not is_acted_on
        and was.path != now.path
        and _ROW_NUMBER.sub(r"\1", was.path) == _ROW_NUMBER.sub(r"\1", now.path)
    ):
        return moved
    peers_then = [each for each in learnt.look_alikes if _kind(each) == _kind(was)]
    before, after = _peers_around(found, settings) if peers_then else ([], [])
    earlier = {_words(each) for each in peers_then if _numbers(each) < _numbers(was)}
    later = {_words(each) for each in peers_then if _numbers(each) > _numbers(was)}
    if (pick.end == "first" and before and not earlier) or (pick.end == "last" and after and not later):
        return f"It is no longer the {pick.end} of its list, and the locator asks for that."
    has_swapped = (later - earlier) & {*map(_words, before)} or (earlier - later) & {*map(_words, after)}
    return moved if not is_acted_on and (has_swapped or (before and not earlier)) else None


def _peers_around(found: Located, settings: Settings) -> tuple[list[Description], list[Description]]:
    """The elements before and after it that the same template made."""
    path, classes = _kind(found.description)
    with suppress(BrowserError, ValueError):  # A path through a shadow root is no XPath, or finds others.
        styled = set(matches_in(found.frame, Locator(Markup(found.description.tag, classes=classes))))
        refs = [ref for ref in matches_in(found.frame, Locator(XPath(path))) if ref in styled]
        at = refs.index(found.ref)
        before, after = (
            ask_for(list[Description], found.frame, "descriptions", each, page_settings(settings))
            for each in (refs[:at][-_MOST_PEERS:], refs[at + 1 :][:_MOST_PEERS])
        )
        return before, after
    return [], []


def _kind(element: Description) -> tuple[str, tuple[str, ...]]:
    return _STEP_NUMBER.sub("", element.path), element.classes


def _numbers(element: Description) -> list[int]:
    """These sort as the page does, for elements of one kind."""
    return [int(step.partition("[")[2][:-1] or 1) for step in element.path.split("/")]


def _words(element: Description) -> tuple[str, str]:
    return element.name or element.text, element.row_name
