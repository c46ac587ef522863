"""What the store holds about a traced test's locators."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

from msgspec import Struct

from surefoot.chains.chain import Chain
from surefoot.healing.results import LiveLookup
from surefoot.healing.store import FOLDER, Entry, Key, StoreFile, element_key, files_in

COUNTED = "count of "
"""Goes before the locator of a list or an absence check, whose elements are not learnt."""


class Learnt(Struct, frozen=True):
    """One look-up, among those of the test that learnt it."""

    entries: Sequence[Entry]
    place: int

    @property
    def entry(self) -> Entry:
        return self.entries[self.place]


def chains_of(learnt: Sequence[Learnt]) -> list[Chain]:
    found = (each.entry.found for each in learnt)
    return [*{element_key(each): each for each in found if isinstance(each, Chain)}.values()]


class Memory:
    def __init__(self, root: Path) -> None:
        self._store = root / FOLDER
        self.problems: list[str] = []
        self._entries = cache(self._read)

    def recall(self, file: Path, key: Key) -> list[Learnt]:
        """The test's own. A new or renamed test has none, and then any test's use of the locator counts."""
        entries = self._entries(file)
        own = [
            Learnt(entries, at) for at, each in enumerate(entries) if (each.locator, each.occurrence) == key
        ]
        others = [] if own else self.uses_of(key[0])
        return own or [each for each in others if each.entry.occurrence == key[1]] or others

    def uses_of(self, locator: str) -> list[Learnt]:
        return self._by_locator.get(locator, [])

    def found_by(self, asked: LiveLookup) -> list[Chain]:
        """All that it has found when the same file called it, also as the last link of other locators."""
        names = (
            name for name in self._by_locator if asked.receiver and name.endswith(f">> {asked.selector}")
        )
        uses = (each for name in (asked.selector, *names) for each in self.uses_of(name))
        caller = asked.stack[0][0] if asked.stack else ""
        return chains_of([each for each in uses if each.entry.use and each.entry.use.file == caller])

    @cached_property
    def counted(self) -> set[LiveLookup]:
        return {
            LiveLookup(
                "playwright", "", name.removeprefix(COUNTED), stack=((use.file, 0),) if use.file else ()
            )
            for name, uses in self._by_locator.items()
            for each in uses
            if name.startswith(COUNTED) and (use := each.entry.use)
        }

    @cached_property
    def _by_locator(self) -> dict[str, list[Learnt]]:
        found: dict[str, list[Learnt]] = {}
        for entries in map(self._entries, files_in(self._store)):
            for place, each in enumerate(entries):
                found.setdefault(each.locator, []).append(Learnt(entries, place))
        return found

    def _read(self, path: Path) -> list[Entry]:
        file = StoreFile(path, relearn=False)
        self.problems += filter(None, [file.problem, *file.lost])
        return file.entries()
