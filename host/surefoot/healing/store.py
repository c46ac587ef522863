"""`.surefoot/`: what each test's look-ups found when it passed."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Literal

import msgspec
from msgspec import Struct

from surefoot.chains.chain import Chain, unexplained
from surefoot.errors import InputError
from surefoot.files import read_text, write_atomically

FOLDER = ".surefoot"
FORMAT_VERSION = 1
WITHIN_AN_ELEMENT = "within an element: "
_LONGEST_NAME = 80
_MASK = "•••"
_PORT = re.compile(r"(//(?:[\w.-]+|\[[\da-f:]+\])):\d+")

Key = tuple[str, int]
"""A locator, and which use of it in the test this is, from 1."""
Finding = Chain | Literal["nothing"]
Mask = Callable[[str], str | None]
"""Masks the secrets in a locator, which a test may build from a key. None if the page does not answer."""


class _Entry(Struct, frozen=True):
    locator: str
    occurrence: int
    found: Finding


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


class Memory:
    """One test's file, and what this run of the test would add to it."""

    def __init__(self, path: Path, *, relearn: bool) -> None:
        self._path, self._relearn = path, relearn
        self._uses: Counter[str] = Counter()
        self._fresh: dict[Key, Finding] = {}
        self._known: dict[Key, Finding] = {}
        self._masks: dict[str, Mask] = {}
        self._masked: dict[str, str] = {}
        self.problem = ""
        try:
            self._known = read_findings(path)
        except InputError as error:
            self.problem = "" if relearn else str(error)

    def next_key(self, locator: str, mask: Mask = str) -> Key:
        locator = _PORT.sub(r"\1", locator).encode(errors="backslashreplace").decode()
        self._masks[locator] = mask
        # The page is asked only where that can matter: a learnt, passing run stays out of it.
        known = {each for each, _ in self._known}
        if locator not in known and any(_MASK in each for each in known):
            locator = self._stored_as(locator) or locator
        self._uses[locator] += 1
        return locator, self._uses[locator]

    def chain(self, key: Key) -> Chain | None:
        known = self._known.get(key)
        return known if isinstance(known, Chain) else None

    def wants(self, key: Key) -> bool:
        return not self.problem and (self._relearn or key not in self._known)

    def learn(self, key: Key, finding: Finding | None) -> None:
        """None is a capture that failed, which the next run tries again."""
        if finding is not None and (locator := self._stored_as(key[0])):
            self._fresh[locator, key[1]] = finding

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
        findings = kept | self._fresh
        if self.problem or findings == self._known:
            return
        if findings:
            write_atomically(self._path, _written(findings))
            return
        try:
            self._path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{self._path} cannot be removed: {error.strerror}.") from error


def read_findings(path: Path) -> dict[Key, Finding]:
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


def _written(findings: dict[Key, Finding]) -> str:
    entries = tuple(
        _Entry(*key, unexplained(found) if isinstance(found, Chain) else found)
        for key, found in sorted(findings.items())
    )
    text = msgspec.json.format(msgspec.json.encode(_File(FORMAT_VERSION, entries))).decode()
    return _PORT.sub(r"\1", text) + "\n"  # A test server's port is in its pages' absolute links.
