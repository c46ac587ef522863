"""How often each locator found its element, and the guard's verdicts, in one shared SQLite file."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from surefoot import folders
from surefoot.errors import SurefootError
from surefoot.model.locator import Locator

SCHEMA_VERSION = 1
BUSY_SECONDS = 3.0
FAILURE_LASTS_SECONDS = 30 * 24 * 3600
"""After that, a locator that once failed may be tried again: pages change back."""

_CREATE = """
CREATE TABLE IF NOT EXISTS locators (
    site TEXT NOT NULL,
    locator TEXT NOT NULL,
    successes INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    last_used REAL NOT NULL,
    PRIMARY KEY (site, locator)
) WITHOUT ROWID
"""
_CREATE_VERDICTS = """
CREATE TABLE IF NOT EXISTS verdicts (
    time REAL NOT NULL,
    script TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    offences TEXT NOT NULL,
    failed TEXT NOT NULL
)
"""
_ADD = """
INSERT INTO locators VALUES (?, ?, ?, ?, ?)
ON CONFLICT DO UPDATE SET
    successes = successes + excluded.successes,
    failures = failures + excluded.failures,
    last_used = excluded.last_used
"""


class HistoryUnavailable(SurefootError):
    """The database is locked, damaged, newer or not writable. Callers warn and go on."""


class Use(NamedTuple):
    url: str
    """Only its host and port are kept."""
    locator: Locator
    succeeded: bool


class Tally(NamedTuple):
    successes: int = 0
    failures: int = 0


class Breach(msgspec.Struct, frozen=True):
    """An offence without its reason, which may quote the script."""

    rule: str
    line: int | None
    script: str


class PastVerdict(NamedTuple):
    time: float
    script: str
    accepted: bool
    offences: tuple[Breach, ...]


def history_file() -> Path:
    return folders.home() / "history.sqlite3"


def record(uses: Iterable[Use]) -> None:
    now = time.time()
    rows = [(*_key(url, locator), succeeded, not succeeded, now) for url, locator, succeeded in uses]
    if rows:
        with _opened() as database:
            database.executemany(_ADD, rows)


def tallies(url: str, locators: Iterable[Locator]) -> list[Tally]:
    """For each locator, its record on the site of that address."""
    query = "SELECT successes, failures FROM locators WHERE site = ? AND locator = ?"
    with _opened() as database:
        return [Tally(*database.execute(query, _key(url, each)).fetchone() or ()) for each in locators]


def record_verdict(script: str, accepted: bool, offences: tuple[Breach, ...], failed: Iterable[str]) -> None:
    """`failed` holds digests of the locators that the error showed failing."""
    row = time.time(), _storable(script), accepted, msgspec.json.encode(offences).decode(), " ".join(failed)
    with _opened() as database:
        database.execute("INSERT INTO verdicts VALUES (?, ?, ?, ?, ?)", row)


def verdicts(limit: int) -> list[PastVerdict]:
    """Newest first."""
    query = "SELECT time, script, accepted, offences FROM verdicts ORDER BY rowid DESC LIMIT ?"
    with _opened() as database:
        return [
            PastVerdict(when, script, bool(accepted), msgspec.json.decode(offences, type=tuple[Breach, ...]))
            for when, script, accepted, offences in database.execute(query, (limit,))
        ]


def failed_locators(script: str) -> set[str]:
    query = "SELECT failed FROM verdicts WHERE script = ? AND time > ?"
    with _opened() as database:
        rows = database.execute(query, (_storable(script), time.time() - FAILURE_LASTS_SECONDS))
        return {digest for (failed,) in rows for digest in failed.split()}


def _storable(path: str) -> str:
    return path.encode(errors="backslashreplace").decode()


def _key(url: str, locator: Locator) -> tuple[str, str]:
    return urlsplit(url).netloc.rpartition("@")[2].lower(), msgspec.json.encode(locator).decode()


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    """One transaction."""
    path = history_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, BUSY_SECONDS, isolation_level="IMMEDIATE")) as database, database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise HistoryUnavailable(f"The history in {path} is of a newer Surefoot. Upgrade to use it.")
            # SQLite does not wait for this lock. Whoever gets it makes the change for all.
            with suppress(sqlite3.OperationalError):
                database.execute("PRAGMA journal_mode = WAL")
            if version < SCHEMA_VERSION:
                database.execute("BEGIN IMMEDIATE")
                database.execute(_CREATE)
                database.execute(_CREATE_VERDICTS)
                database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            yield database
    except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
        raise HistoryUnavailable(
            f"The history in {path} cannot be used: {error}. If this goes on, delete the file."
        ) from error
