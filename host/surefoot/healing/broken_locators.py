"""The locators that a run has waited for in vain and then healed. Their next use need not wait again."""

import re
from collections import defaultdict

from msgspec import Struct

from surefoot.healing.results import LiveLookup
from surefoot.model.fingerprint import Description

_CONFIDENCE_MARGIN = 0.05
_RECORD_IN_A_PATH = re.compile(r"(?<=/)(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=[/?#]|$)")
_NUMBER = re.compile(r"\d+")
_NAMING_ATTRIBUTE = re.compile(r"id|name|type|data-(test|qa|cy).*")


class Wait(Struct, frozen=True):
    """Where a look-up waits for its element, and for how long at most."""

    page: tuple[str, ...]
    seconds: float

    def covers(self, other: "Wait") -> bool:
        return self.page == other.page and self.seconds >= other.seconds


def page_named(address: str, heading: str) -> tuple[str, str]:
    """The same for two records that one template shows. The heading tells apart the views of one address."""
    return _RECORD_IN_A_PATH.sub("0", address), _NUMBER.sub("0", heading)


class Change(Struct, frozen=True):
    """What a heal takes the learnt element to have become."""

    learnt: Description
    found: Description
    confidence: float


class BrokenLocators:
    def __init__(self) -> None:
        self._healed: defaultdict[LiveLookup, list[tuple[Wait, Change]]] = defaultdict(list)
        self._working: set[LiveLookup] = set()

    def __bool__(self) -> bool:
        return bool(self._healed)

    def __contains__(self, asked: LiveLookup) -> bool:
        return _spelling(asked) in self._healed

    def worked(self, asked: LiveLookup) -> None:
        """The application still has this locator somewhere, so from now on its element may be just late."""
        self._working.add(_spelling(asked))
        self._healed.pop(_spelling(asked), None)

    def healed(self, asked: LiveLookup, wait: Wait, change: Change) -> None:
        """For a heal that came after the whole of the wait."""
        if wait.seconds and _spelling(asked) not in self._working:
            self._healed[_spelling(asked)].append((wait, change))

    def changes(self, asked: LiveLookup, wait: Wait) -> list[Change]:
        """Those that were seen on the same page, after a wait that was no shorter."""
        return [change for waited, change in self._healed.get(_spelling(asked), ()) if waited.covers(wait)]


def repeats(change: Change, earlier: list[Change]) -> bool:
    """Whether the same markup changed in the same way before, in this row or another, and as surely."""
    # What stood for one element does not stand for another: the page may not have moved on yet.
    stood_for = [_words(each.learnt) for each in earlier if _is_same(each.found, change.found)]
    if stood_for and _words(change.learnt) not in stood_for:
        return False
    return any(
        (_markup(each.learnt), _markup(each.found)) == (_markup(change.learnt), _markup(change.found))
        and change.confidence >= each.confidence - _CONFIDENCE_MARGIN
        for each in earlier
    )


def _spelling(asked: LiveLookup) -> LiveLookup:
    return LiveLookup(asked.tool, asked.by, asked.selector, asked.has_parent)


def _is_same(one: Description, other: Description) -> bool:
    return (one.path, _words(one)) == (other.path, _words(other))


def _words(element: Description) -> tuple[object, ...]:
    around = element.context.mentions if element.context else ()
    return element.name, element.text, element.section, [each for each in around if each.kind != "note"]


def _markup(element: Description) -> tuple[object, ...]:
    """Without numbers, in which the rows of one list differ."""
    names = {
        name: _NUMBER.sub("0", value)
        for name, value in element.attributes.items()
        if _NAMING_ATTRIBUTE.fullmatch(name)
    }
    return re.sub(r"\[\d+\]", "", element.path), element.role, element.classes, names, element.visible
