"""`.surefoot/`: what each test's look-ups found when it passed."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from surefoot.chains.chain import Chain, unexplained
from surefoot.dialects.conversion import selenium_lookup, strategy_named
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.errors import InputError
from surefoot.files import read_text, write_atomically
from surefoot.healing.results import LiveLookup
from surefoot.model.fingerprint import MASK, Description, Fingerprint
from surefoot.model.lookup import Lookup

FOLDER = ".surefoot"
FORMAT_VERSION = 1
_WITHIN_AN_ELEMENT = "within an element: "
_LONGEST_NAME = 80
# A test server's port is in its pages' absolute addresses. In other text, a port is a part of the words.
_ADDRESS_ATTRIBUTE = r"(?:href|src|action|formaction|submits-to|data-(?:[\w-]+-)?(?:href|src|url|uri|link))"
_PORT = r"((?:\w+:)?//(?:[\w.-]+|\[[\da-f:]+\])):\d+"
_PORT_IN_A_SELECTOR = re.compile(rf"""([\[@]\s*{_ADDRESS_ATTRIBUTE}[\s*^$~|=,\\"']+){_PORT}""")

Key = tuple[str, int]
"""A locator, and which use of it in the test this is, from 1."""
Learnt = Chain | Literal["nothing"]
Mask = Callable[[str], str | None]
"""Masks the secrets in a locator, which a test may build from a key. None if the page does not answer."""


class _Entry(Struct, frozen=True):
    locator: str
    occurrence: int
    found: Learnt


class _Versioned(Struct, frozen=True):
    version: int


class _File(_Versioned, frozen=True):
    lookups: tuple[_Entry, ...]


def file_for(root: Path, module: PurePath, name: str, identity: str) -> Path:
    """`identity` is only hashed: a test's parameters may be long, or secret."""
    digest = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:10]
    readable = re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)[:_LONGEST_NAME]
    # With ".py" in its name, other tools would take the folder for a module.
    return root / FOLDER / module.parent / module.stem / f"{readable}-{digest}.json"


def stored_name(asked: LiveLookup) -> str:
    """Playwright's own selector, or Selenium's strategy and selector."""
    if asked.tool == "playwright":
        return asked.selector
    return f"{_WITHIN_AN_ELEMENT * asked.has_parent}{asked.by}={asked.selector}"


def learnt_chains(script: Path, lookup: Lookup) -> list[Chain]:
    """Of any test, from the nearest `.surefoot/` above the script, or above the working folder."""
    folders = (each / FOLDER for each in (*script.resolve().parents, Path.cwd(), *Path.cwd().parents))
    folder = next(filter(Path.is_dir, folders), None)
    chains: list[Chain] = []
    for file in sorted(folder.rglob("*.json")) if folder else ():
        for (name, _), found in _read(file).items():
            if isinstance(found, Chain) and found not in chains and _is_name_of(name, lookup):
                chains.append(found)
    return chains


def _is_name_of(name: str, lookup: Lookup) -> bool:
    if lookup.tool == "playwright":
        return playwright_lookup(name) == lookup
    by, _, value = name.removeprefix(_WITHIN_AN_ELEMENT).partition("=")
    return bool(strategy_named(by)) and selenium_lookup(by, value).calls == lookup.calls[-1:]


class StoreFile:
    """One test's file, and what this run of the test would add to it."""

    def __init__(self, path: Path, *, relearn: bool) -> None:
        self._path, self._relearn = path, relearn
        self._uses: Counter[str] = Counter()
        self._fresh: dict[Key, Learnt] = {}
        self._known: dict[Key, Learnt] = {}
        self._masks: dict[str, Mask] = {}
        self._masked: dict[str, str] = {}
        self.problem = ""
        try:
            self._known = _read(path)
        except InputError as error:
            self.problem = "" if relearn else str(error)

    def next_key(self, locator: str, mask: Mask = str) -> Key:
        locator = _PORT_IN_A_SELECTOR.sub(r"\1\2", locator).encode(errors="backslashreplace").decode()
        self._masks[locator] = mask
        # The page is asked only where that can matter: a learnt, passing run stays out of it.
        known = {each for each, _ in self._known}
        if locator not in known and any(MASK in each for each in known):
            locator = self._stored_as(locator) or locator
        self._uses[locator] += 1
        return locator, self._uses[locator]

    def chain(self, key: Key) -> Chain | None:
        known = self._known.get(key)
        return known if isinstance(known, Chain) else None

    def wants(self, key: Key) -> bool:
        return not self.problem and (self._relearn or key not in self._known)

    def learn(self, key: Key, found: Learnt) -> None:
        if locator := self._stored_as(key[0]):
            self._fresh[locator, key[1]] = found

    def _stored_as(self, locator: str) -> str | None:
        """None also for one that masks like another, whose element it would be healed to."""
        if locator not in self._masked and locator in self._masks:
            masked = self._masks[locator](locator)
            if masked is None or masked in self._masked.values():
                return None
            self._masked[locator] = masked
        return self._masked.get(locator, locator)

    def save(self) -> None:
        """For a test that passed. Locators that it no longer uses are dropped."""
        # A loop may go round fewer times in this run, so later occurrences stay.
        used = {self._masked.get(each, each) for each in self._uses}
        kept = {key: each for key, each in self._known.items() if key[0] in used}
        entries = kept | self._fresh
        if self.problem or entries == self._known:
            return
        if entries:
            write_atomically(self._path, _written(entries))
            return
        try:
            self._path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{self._path} cannot be removed: {error.strerror}.") from error


def _read(path: Path) -> dict[Key, Learnt]:
    if not path.is_file():
        return {}
    text = read_text(path)
    try:
        version = msgspec.json.decode(text, type=_Versioned).version
        if version <= FORMAT_VERSION:
            entries = msgspec.json.decode(text, type=_File).lookups
            return {(each.locator, each.occurrence): each.found for each in entries}
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error}. Restore it, or delete it to learn again.") from None
    raise InputError(
        f"{path} has format version {version}, and this Surefoot reads up to {FORMAT_VERSION}. "
        "Upgrade Surefoot."
    )


def _written(entries: dict[Key, Learnt]) -> str:
    lookups = tuple(
        _Entry(*key, _without_ports(unexplained(found)) if isinstance(found, Chain) else found)
        for key, found in sorted(entries.items())
    )
    return msgspec.json.format(msgspec.json.encode(_File(FORMAT_VERSION, lookups))).decode() + "\n"


def _without_ports(chain: Chain) -> Chain:
    def portable(element: Description) -> Description:
        attributes = {
            name: re.sub(_PORT, r"\1", value) if re.fullmatch(_ADDRESS_ATTRIBUTE, name) else value
            for name, value in element.attributes.items()
        }
        return replace(element, attributes=attributes)

    element, look_alikes = chain.fingerprint.element, chain.fingerprint.look_alikes
    fingerprint = Fingerprint(portable(element), tuple(map(portable, look_alikes)))
    return replace(chain, fingerprint=fingerprint, frames=tuple(map(_without_ports, chain.frames)))
