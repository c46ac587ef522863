"""The matcher's input rows: for each trial, the facts about each candidate that recognition left standing."""

import csv
import gzip
import io
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from msgspec import Struct

FILE = Path(__file__).with_name("rows") / "matcher.csv.gz"
SOURCES = (
    "releases",
    "ordinary",
    "relocation",
    "small pages",
    "mutations",
    "removals",
    "relocation removals",
)
_COLUMNS = (
    "trial",
    "source",
    "group",
    "survives",
    "candidate",
    "is_right",
    "is_doubted",
    "is_unchanged",
    "related",
)


class Candidate(Struct, frozen=True):
    facts: dict[str, float]
    is_right: bool
    is_doubted: bool
    is_unchanged: bool
    related: int
    """A bit for each candidate of the trial that is one thing with it, as a link and its text are."""


class Trial(Struct, frozen=True):
    source: str
    group: int
    """The app, site or small page, which is left out whole."""
    survives: bool
    candidates: tuple[Candidate, ...]


def write_trials(trials: Iterable[Trial], names: Iterable[str]) -> None:
    """A trial with no candidate left has one row, whose candidate is -1."""
    text = io.StringIO()
    writer = csv.DictWriter(text, [*_COLUMNS, *names], lineterminator="\n")
    writer.writeheader()
    for number, trial in enumerate(trials):
        common = (number, SOURCES.index(trial.source), trial.group, int(trial.survives))
        for place, each in enumerate(trial.candidates):
            own = (place, int(each.is_right), int(each.is_doubted), int(each.is_unchanged), each.related)
            facts = {name: f"{value:.3g}" for name, value in each.facts.items()}
            writer.writerow(dict(zip(_COLUMNS, (*common, *own), strict=True)) | facts)
        if not trial.candidates:
            writer.writerow(dict(zip(_COLUMNS, (*common, -1), strict=False)))
    FILE.write_bytes(gzip.compress(text.getvalue().encode(), mtime=0))


def read_trials() -> list[Trial]:
    rows = csv.DictReader(io.StringIO(gzip.decompress(FILE.read_bytes()).decode()))
    return [_trial([*group]) for _, group in groupby(rows, key=lambda row: row["trial"])]


def _trial(rows: list[dict[str, str]]) -> Trial:
    candidates = tuple(
        Candidate(
            {name: float(value) for name, value in row.items() if value and name not in _COLUMNS},
            row["is_right"] == "1",
            row["is_doubted"] == "1",
            row["is_unchanged"] == "1",
            int(row["related"]),
        )
        for row in rows
        if row["candidate"] != "-1"
    )
    first = rows[0]
    return Trial(SOURCES[int(first["source"])], int(first["group"]), first["survives"] == "1", candidates)
