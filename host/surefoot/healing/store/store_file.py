"""What is stored for one test, and what a run of the test would add to it."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from surefoot.chains.chain import Chain
from surefoot.errors import InputError
from surefoot.files import write_atomically
from surefoot.healing.store.elements import chain_in, key_of, read_element, text_of, write_element
from surefoot.healing.store.entries import NOTHING, Contents, Key, Origin, Stored, Use, read_entries, written
from surefoot.healing.store.paths import remove, store_of
from surefoot.healing.store.ports import portable_selector
from surefoot.model.fingerprint import MASK

Learnt = Chain | Literal["nothing"]
Mask = Callable[[str], str | None]
"""Masks the secrets in a locator, which a test may build from a key. None if the page does not answer."""


class Entry(Struct, frozen=True):
    locator: str
    """As `stored_name` gives it: for Playwright, the selector."""
    occurrence: int
    found: Learnt | None
    """None if the element's file is missing or damaged."""
    use: Use | None


class StoreFile:
    def __init__(self, path: Path, *, relearn: bool, origin: Origin | None = None) -> None:
        self._path, self._store, self._relearn = path, store_of(path), relearn
        self._uses: Counter[str] = Counter()
        self._order: list[Key] = []
        self._fresh: dict[Key, Stored] = {}
        self._masks: dict[str, Mask] = {}
        self._masked: dict[str, str] = {}
        self._texts: dict[str, str] = {}
        self._lost: dict[Key, str] = {}
        self.problem = ""
        """Why the file is neither used nor written."""
        try:
            self._known = read_entries(path)
        except InputError as error:
            self._known, self.problem = Contents(), "" if relearn else str(error)
        # A file that two runners write belongs to neither.
        known = self._known
        is_anothers = known.entries and known.version > 1 and _runner(known.origin) != _runner(origin)
        self._origin = None if is_anothers else origin
        self._locators = {locator for locator, _ in known.entries}
        self._has_masked = any(MASK in each for each in self._locators)
        self._read_elements()

    def _read_elements(self) -> None:
        for key, each in self._known.entries.items():
            if isinstance(each.found, str) and each.found != NOTHING and each.found not in self._texts:
                try:
                    self._texts[each.found] = read_element(self._store, each.found)
                except InputError as error:
                    self._lost[key] = str(error)

    @property
    def lost(self) -> list[str]:
        """A message for each element whose file is missing or damaged, until it is saved again."""
        return [*dict.fromkeys(self._lost.values())]

    def entries(self) -> list[Entry]:
        """What was stored when the file was opened, in the order in which the test used it."""
        return [
            Entry(*key, NOTHING if each.found == NOTHING else self.chain(key), each.use)
            for key, each in self._known.entries.items()
        ]

    def next_key(self, locator: str, mask: Mask = str) -> Key:
        locator = portable_selector(locator).encode(errors="backslashreplace").decode()
        self._masks[locator] = mask
        # The page is asked only where that can matter: a learnt, passing run stays out of it.
        if locator not in self._locators and self._has_masked:
            locator = self._stored_as(locator) or locator
        self._uses[locator] += 1
        self._order.append((locator, self._uses[locator]))
        return self._order[-1]

    def chain(self, key: Key) -> Chain | None:
        found = self._known.entries[key].found if key in self._known.entries else NOTHING
        if isinstance(found, Chain):
            return found
        return chain_in(self._texts[found]) if found in self._texts else None

    def wants(self, key: Key) -> bool:
        return not self.problem and (self._relearn or key not in self._known.entries or key in self._lost)

    def learn(self, key: Key, found: Learnt, use: Use | None = None) -> None:
        if locator := self._stored_as(key[0]):
            self._fresh[locator, key[1]] = Stored(found, use)

    def _stored_as(self, locator: str) -> str | None:
        """None also for one that masks like another, whose element it would be healed to."""
        if locator not in self._masked and locator in self._masks:
            masked = self._masks[locator](locator)
            if masked is None or masked in self._masked.values():
                return None
            self._masked[locator] = masked
        return self._masked.get(locator, locator)

    def save(self) -> None:
        """For a test that passed. Locators that it no longer uses are dropped, and format 1 is migrated."""
        if self.problem:
            return
        order = [(self._masked.get(locator, locator), occurrence) for locator, occurrence in self._order]
        used = {locator for locator, _ in order}
        # A loop may go round fewer times in this run, so later occurrences stay.
        kept = {key: each for key, each in self._known.entries.items() if key[0] in used} | self._fresh
        # The elements come first, so that no file ever names one that is not there yet.
        entries = {key: self._with_key(kept[key]) for key in dict.fromkeys([*order, *kept]) if key in kept}
        # The order alone is no reason to write: it may differ from run to run.
        is_reordered = self._relearn and [*entries] != [*self._known.entries]
        if entries != self._known.entries or is_reordered or self._known.version == 1:
            if entries:
                write_atomically(self._path, written(entries, self._origin))
            else:
                remove(self._path)
        self._lost = {key: why for key, why in self._lost.items() if key in kept and key not in self._fresh}

    def _with_key(self, entry: Stored) -> Stored:
        if isinstance(entry.found, str):
            return entry
        text = text_of(entry.found)
        write_element(self._store, text)
        return Stored(key_of(text), entry.use)


def _runner(origin: Origin | None) -> str:
    return origin.runner if origin else ""
