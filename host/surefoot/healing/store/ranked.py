"""A chain's locator as one line, with what the resolver reads of it.

Scores, warnings, stand-ins and how many an ambiguous one matched are for people who choose a locator.
"""

import re
from typing import Any, get_args

import msgspec
from msgspec.structs import fields

from surefoot.chains.chain import RankedLocator
from surefoot.chains.query_kinds import KINDS, kind_of
from surefoot.model.fingerprint import Description
from surefoot.model.locator import Locator, Path, Query

_SEVERAL = 2
_STEP = re.compile(r"([^/\[\]]+)(?:\[([1-9][0-9]*)\])?")
_ITS_PATH = ["its path"]
_QUERIES = {each.__struct_config__.tag: each for each in get_args(Query)}
_FIELDS = {
    by: [field for field in fields(query) if field.name != "stand_in"] for by, query in _QUERIES.items()
}
_IN_ORDER = {
    by: [field.name for field in own if field.required or field.name in ("tag", "name")]
    for by, own in _FIELDS.items()
}
"""The fields that are written without their names."""


def line_of(ranked: RankedLocator, element: Description) -> str:
    """A JSON array without its brackets: the scopes and the target, then an object with anything unusual."""
    usual = _usual(ranked.locator.target)
    matches = ranked.matches and min(ranked.matches, _SEVERAL)
    own = {"strategy": ranked.strategy, "locator_type": ranked.locator_type, "matches": matches}
    unusual = {name: value for name, value in own.items() if value != usual[name]}
    return msgspec.json.encode(_locator_data(ranked.locator, element, unusual)).decode()[1:-1]


def ranked_in(line: str, element: Description) -> RankedLocator:
    data = msgspec.json.decode(f"[{line}]")
    locator = _locator(data, element)
    facts = {**_usual(locator.target), **_split(data)[1], "locator": locator, "confidence": 0.0}
    return msgspec.convert(facts, RankedLocator)


def _usual(target: Query) -> dict[str, Any]:
    kind = KINDS[kind_of(target)]
    matches = 1 if kind.locator_type else None
    return {"strategy": kind.strategy, "locator_type": kind.locator_type, "matches": matches}


def _locator_data(locator: Locator, element: Description, more: dict[str, Any]) -> list[Any]:
    options = {
        "hosts": [_query_data(each, element) for each in locator.hosts],
        "frames": [_locator_data(each, element, {}) for each in locator.frames],
        "closed_root": locator.closed_root,
        "shallow": locator.shallow,
    }
    queries = [_query_data(each, element) for each in (*locator.scope, locator.target)]
    return _joined(queries, {name: value for name, value in options.items() if value} | more)


def _locator(data: list[Any], element: Description) -> Locator:
    queries, options = _split(data)
    *scope, target = (_query(each, element) for each in queries)
    return Locator(
        target,
        tuple(scope),
        tuple(_query(each, element) for each in options.get("hosts", ())),
        tuple(_locator(each, element) for each in options.get("frames", ())),
        options.get("closed_root", False),
        options.get("shallow", False),
    )


def _query_data(query: Query, element: Description) -> list[Any]:
    if query == _path_of(element):
        return _ITS_PATH
    by = query.__struct_config__.tag
    values = {field.name: getattr(query, field.name) for field in _FIELDS[by]}
    if query.holding:
        values["holding"] = _query_data(query.holding, element)
    if isinstance(query, Path):
        joined = "/".join(f"{tag}[{place}]" if place else tag for tag, place in query.steps)
        values["steps"] = joined if _steps(joined) == query.steps else query.steps
    in_order = [values.pop(name) for name in _IN_ORDER[by]]
    defaults = {field.name: field.default for field in _FIELDS[by]}
    return _joined(
        [by, *in_order], {name: value for name, value in values.items() if value != defaults[name]}
    )


def _query(data: list[Any], element: Description) -> Query:
    if data == _ITS_PATH:
        return _path_of(element)
    (by, *in_order), options = _split(data)
    values = dict(zip(_IN_ORDER[by], in_order, strict=True)) | options
    if "holding" in values:
        values["holding"] = msgspec.to_builtins(_query(values["holding"], element))
    if isinstance(values.get("steps"), str):
        values["steps"] = _steps(values["steps"])
    query: Query = msgspec.convert(values, _QUERIES[by])
    return query


def _path_of(element: Description) -> Path:
    return Path(_steps(element.path), "xpath")


def _steps(path: str) -> tuple[tuple[str, int], ...]:
    return tuple((tag, int(place or 0)) for tag, place in _STEP.findall(path))


def _joined(values: list[Any], options: dict[str, Any]) -> list[Any]:
    return [*values, options] if options else values


def _split(data: list[Any]) -> tuple[list[Any], dict[str, Any]]:
    return (data[:-1], data[-1]) if isinstance(data[-1], dict) else (data, {})
