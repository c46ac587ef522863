"""The shipped matcher on the Similo benchmark, whose elements are rows of properties."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from surefoot.matching.matcher import match
from surefoot.matching.recognition.recorded import recorded_in
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.settings import Settings

Row = dict[str, Any]


def pick(target: Row, candidates: list[Row]) -> tuple[int, bool]:
    """The index of the best candidate, and whether the matcher accepts it."""
    recorded = recorded_in(Fingerprint(described(target)), Settings())
    ranking = match(recorded, [*map(described, candidates)], Settings())
    return ranking.candidates[0].index, ranking.accepted is not None


def described(row: Row) -> Description:
    """Roles, labels, icons and rows were not recorded, and stay unknown."""
    return Description(
        tag=row["tag"],
        role="button" if row["is_button"] else "",
        text=row["text"],
        attributes={name: row[name] for name in ("id", "name", "href", "alt") if row[name]},
        classes=tuple(row["class"].split()),
        before=(row["neighbor_text"],),
        path=row["xpath"].replace("[1]", ""),
        box=(row["x"], row["y"], row["width"], row["height"]),
    )


def sites(root: Path) -> Iterator[Row]:
    for file in sorted(root.glob("*.json.gz")):
        yield json.loads(gzip.decompress(file.read_bytes()))
