"""A chain's locator as one line, with what the resolver reads of it.

Scores, warnings, stand-ins and how many an ambiguous one matched are for people who choose a locator.
"""

from collections.abc import Iterator
from typing import Any, get_args

import msgspec
from msgspec.structs import fields, replace

from surefoot.chains.chain import RankedLocator
from surefoot.chains.query_kinds import KINDS, kind_of
from surefoot.healing.store.own_queries import steps_in
from surefoot.model.locator import Locator, Path, Query

Own = dict[str, Query]
"""From `own_queries`."""

_SEVERAL = 2
_IS_AMBIGUOUS = "+"
_HOLDING = "has:"
_INEXACT = "~"
_QUERIES = {each.__struct_config__.tag: each for each in get_args(Query)}
_FIELDS = {
    by: [field for field in fields(query) if field.name not in ("stand_in", "holding")]
    for by, query in _QUERIES.items()
}
_IN_ORDER = {
    by: [field.name for field in own if field.required or field.name in ("tag", "name")]
    for by, own in _FIELDS.items()
}
"""The fields that are written without their names."""


def line_of(ranked: RankedLocator, own: Own) -> str:
    """A cell for each scope and the target, then a JSON object with anything unusual."""
    usual = _usual(ranked.locator.target)
    is_ambiguous = (ranked.matches or 0) >= _SEVERAL
    facts = {"strategy": ranked.strategy, "locator_type": ranked.locator_type}
    more = facts if is_ambiguous else facts | {"matches": ranked.matches}
    unusual = {name: value for name, value in more.items() if value != usual[name]}
    return _line(ranked.locator, own, unusual) + _IS_AMBIGUOUS * is_ambiguous


def ranked_in(line: str, own: Own) -> RankedLocator:
    locator, unusual = _locator(line.removesuffix(_IS_AMBIGUOUS), own)
    facts = {**_usual(locator.target), **unusual, "locator": locator, "confidence": 0.0}
    several = {"matches": _SEVERAL} if line.endswith(_IS_AMBIGUOUS) else {}
    return msgspec.convert(facts | several, RankedLocator)


def _usual(target: Query) -> dict[str, Any]:
    kind = KINDS[kind_of(target)]
    matches = 1 if kind.locator_type else None
    return {"strategy": kind.strategy, "locator_type": kind.locator_type, "matches": matches}


def _line(locator: Locator, own: Own, more: dict[str, Any]) -> str:
    options = {
        "hosts": [_line(Locator(each), own, {}) for each in locator.hosts],
        "frames": [_line(each, own, {}) for each in locator.frames],
        "closed_root": locator.closed_root,
        "shallow": locator.shallow,
    }
    unusual = {name: value for name, value in options.items() if value} | more
    cells = [cell for each in (*locator.scope, locator.target) for cell in _cells(each, own)]
    return "\t".join([*cells, _json(unusual)] if unusual else cells)


def _locator(line: str, own: Own) -> tuple[Locator, dict[str, Any]]:
    cells = line.split("\t")
    options = msgspec.json.decode(cells.pop()) if cells[-1].startswith("{") else {}
    queries: list[Query] = []
    held = None
    for cell in reversed(cells):
        query = replace(_query(cell.removeprefix(_HOLDING), own), holding=held)
        held = query if cell.startswith(_HOLDING) else None
        queries = queries if held else [query, *queries]
    return Locator(
        queries[-1],
        tuple(queries[:-1]),
        tuple(_locator(each, own)[0].target for each in options.get("hosts", ())),
        tuple(_locator(each, own)[0] for each in options.get("frames", ())),
        options.get("closed_root", False),
        options.get("shallow", False),
    ), options


def _cells(query: Query, own: Own, prefix: str = "") -> Iterator[str]:
    bare = replace(query, holding=None, stand_in=None)
    if not getattr(bare, "exact", True):
        bare, prefix = replace(bare, exact=True), prefix + _INEXACT
    yield prefix + (next((name for name, each in own.items() if each == bare), "") or _spelt_out(bare))
    if query.holding:
        yield from _cells(query.holding, own, _HOLDING)


def _spelt_out(query: Query) -> str:
    """Its kind, then a JSON array without the brackets."""
    by = query.__struct_config__.tag
    values = {field.name: getattr(query, field.name) for field in _FIELDS[by]}
    if isinstance(query, Path):
        joined = "/".join(f"{tag}[{place}]" if place else tag for tag, place in query.steps)
        values["steps"] = joined if steps_in(joined) == query.steps else query.steps
    in_order = [value for name in _IN_ORDER[by] if (value := values.pop(name)) is not None]
    defaults = {field.name: field.default for field in _FIELDS[by]}
    options = {name: value for name, value in values.items() if value != defaults[name]}
    return f"{by}={_json([*in_order, options] if options else in_order)[1:-1]}"


def _query(cell: str, own: Own) -> Query:
    if cell.startswith(_INEXACT):
        return replace(_query(cell.removeprefix(_INEXACT), own), exact=False)
    if cell in own:
        return own[cell]
    by, _, arguments = cell.partition("=")
    data = msgspec.json.decode(f"[{arguments}]")
    options = data.pop() if data and isinstance(data[-1], dict) else {}
    values = dict(zip(_IN_ORDER[by], data, strict=False)) | options
    if isinstance(values.get("steps"), str):
        values["steps"] = steps_in(values["steps"])
    query: Query = msgspec.convert(values, _QUERIES[by])
    return query


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
