"""The input rows of the confidence: each candidate locator's facts, and whether it outlasted a release."""

import csv
import gzip
import io
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

FILE = Path(__file__).with_name("rows") / "confidence.csv.gz"
_COLUMNS = ("app", "source", "case", "tool", "breaks_with", "survived")


class Row(Struct, frozen=True):
    app: str
    source: str
    """`releases` and `major` are redesigns; `minor` is an ordinary release."""
    case: int
    tool: str
    """`playwright`, `selenium`, or `none` for a fallback at run time."""
    breaks_with: str
    survived: bool
    facts: dict[str, float]


def write_rows(rows: Iterable[Row], names: Iterable[str]) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, [*_COLUMNS, *names], lineterminator="\n")
    writer.writeheader()
    for row in rows:
        own = (row.app, row.source, row.case, row.tool, row.breaks_with, int(row.survived))
        writer.writerow(dict(zip(_COLUMNS, own, strict=True)) | row.facts)
    FILE.write_bytes(gzip.compress(text.getvalue().encode(), mtime=0))


def read_rows() -> list[Row]:
    return [
        Row(
            *(row["app"], row["source"], int(row["case"]), row["tool"], row["breaks_with"]),
            row["survived"] == "1",
            {name: float(value) for name, value in row.items() if value and name not in _COLUMNS},
        )
        for row in csv.DictReader(io.StringIO(gzip.decompress(FILE.read_bytes()).decode()))
    ]
