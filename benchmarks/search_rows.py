"""Search's input rows: for each request, the facts about each candidate."""

import csv
import gzip
import io
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from msgspec import Struct

from surefoot.search.candidates import Candidate

FILE = Path(__file__).with_name("rows") / "search.csv.gz"
_COLUMNS = ("trial", "app", "kind_of_request", "twin", "heuristic", "is_right")


class Trial(Struct, frozen=True):
    app: str
    kind: str
    candidates: Sequence[Candidate]
    heuristics: Sequence[float]
    are_right: Sequence[bool]


def write_trials(trials: Sequence[Trial]) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*_COLUMNS, *trials[0].candidates[0].facts])
    for number, trial in enumerate(trials):
        for each, *own in zip(trial.candidates, trial.heuristics, trial.are_right, strict=True):
            numbers = (f"{round(value, 2):g}" for value in (*own, *each.facts.values()))
            writer.writerow([number, trial.app, trial.kind, each.twin, *numbers])
    FILE.write_bytes(gzip.compress(text.getvalue().encode(), mtime=0))


def read_trials() -> list[Trial]:
    rows = csv.DictReader(io.StringIO(gzip.decompress(FILE.read_bytes()).decode()))
    return [_trial([*group]) for _, group in groupby(rows, key=lambda row: row["trial"])]


def _trial(rows: list[dict[str, str]]) -> Trial:
    candidates = [
        Candidate(place, int(row["twin"]), {name: float(row[name]) for name in row if name not in _COLUMNS})
        for place, row in enumerate(rows)
    ]
    heuristics, are_right = (
        [float(row["heuristic"]) for row in rows],
        [row["is_right"] == "1" for row in rows],
    )
    return Trial(rows[0]["app"], rows[0]["kind_of_request"], candidates, heuristics, are_right)
