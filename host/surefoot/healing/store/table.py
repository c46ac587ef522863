"""A fingerprint as a table: a line for each fact, and a column for the element and each look-alike."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import fields

from surefoot.model.fingerprint import Context, Description

_ABSENT = "-"
_EMPTY = "''"
_EMPTY_LIST = "()"
_SEPARATORS = ("", "|", ";")
"""By how deeply a value is nested."""
_ATTRIBUTE = "@"
# Besides our own signs, all that an editor or git might change, and all that a terminal would obey.
_SPECIAL = re.compile(
    r"[\\|;{\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
    r"|\s\Z|\A(?=(?:-|''|\(\))\Z)."
)
_ESCAPE = re.compile(r"\\([0-9a-f]+)\\")
_PART = re.compile(r"[^|;/]*[|;/]|[^|;/]+")
_REPEAT = re.compile(r"\{(?:(\d+):)?(\d*)(-?)(\d*)\}")


def _depth(kind: inspect.Type) -> int:
    match kind:
        case inspect.VarTupleType(item_type=item):
            return 1 + _depth(item)
        case inspect.TupleType() | inspect.StructType(array_like=True):
            return 1
    return 0


def _depths(struct: type) -> dict[str, int]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {field.name: _depth(field.type) for field in info.fields}


_OF_CONTEXT = _depths(Context)
_DEPTHS = _depths(Description) | _OF_CONTEXT
_DEFAULTS = {field.name: field.default for each in (Description, Context) for field in fields(each)}


def table_of(descriptions: Sequence[Description]) -> list[str]:
    columns = [dict(_cells(each)) for each in descriptions]
    places = {name: place for place, name in enumerate(_DEPTHS)}
    names = sorted(
        set[str]().union(*columns), key=lambda name: (places.get(name, places["attributes"]), name)
    )
    alike = defaultdict(list)
    for name in names:
        cells = [column.get(name, _ABSENT) for column in columns]
        row = "\t".join([cells[0], *(_beside(cells[:at], cells[at]) for at in range(1, len(cells)))])
        alike[row.rstrip("\t")].append(name)
    return [f"{'|'.join(names)}\t{row}" for row, names in alike.items()]


def descriptions_in(table: Sequence[str], count: int) -> list[Description]:
    columns: list[dict[str, str]] = [{} for _ in range(count)]
    for line in table:
        names, *cells = line.split("\t")
        earlier: list[str] = []
        for column, cell in zip(columns, cells + [""] * count, strict=False):
            whole = _in_full(earlier, cell)
            earlier.append(whole)
            column.update({} if whole == _ABSENT else dict.fromkeys(names.split("|"), whole))
    return [*map(_description, columns)]


def _cells(description: Description) -> Iterator[tuple[str, str]]:
    facts = _without_defaults(msgspec.to_builtins(description))
    for name, value in facts.pop("attributes", {}).items():
        yield _ATTRIBUTE + _written(name, 0), _written(value, 0)
    if "context" in facts:
        context = _without_defaults(facts.pop("context"))
        if "mentions" in context:
            context["mentions"] = [each if each[-1] else each[:-1] for each in context["mentions"]]
        # Its facts tell that there is a context. One that has none is still not the lack of one.
        facts |= context or {"context": True}
    for name, value in facts.items():
        yield name, _written(value, _DEPTHS[name])


def _without_defaults(facts: dict[str, Any]) -> dict[str, Any]:
    """msgspec leaves out a default only if it is the very same object."""
    return {name: value for name, value in facts.items() if value != _DEFAULTS[name]}


def _description(cells: dict[str, str]) -> Description:
    facts: dict[str, Any] = {"attributes": {}}
    for name, cell in cells.items():
        if name.startswith(_ATTRIBUTE):
            facts["attributes"][_read(name.removeprefix(_ATTRIBUTE), 0)] = _read(cell, 0)
        elif name in _OF_CONTEXT:
            facts.setdefault("context", {})[name] = _read(cell, _DEPTHS[name])
        else:
            facts[name] = {} if name == "context" else _read(cell, _DEPTHS.get(name, 0))
    return msgspec.convert(facts, Description, strict=False)


def _written(value: Any, depth: int) -> str:
    if depth:
        return _SEPARATORS[depth].join(_written(each, depth - 1) for each in value) or _EMPTY_LIST
    if not isinstance(value, str):
        return msgspec.json.encode(value).decode()
    return _SPECIAL.sub(lambda sign: f"\\{ord(sign[0]):x}\\", value) or _EMPTY


def _read(text: str, depth: int) -> Any:
    if depth == 1 and text == _EMPTY_LIST:  # An empty list of lists is a default, and is never written.
        return []
    if depth:
        return [_read(each, depth - 1) for each in text.split(_SEPARATORS[depth])]
    return "" if text == _EMPTY else _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)


def _beside(earlier: Sequence[str], cell: str) -> str:
    """The cell without what it repeats from earlier ones of its line."""
    if cell == earlier[-1]:
        return ""
    columns, rest = [*map(_PART.findall, earlier)], _PART.findall(cell)
    text = ""
    while rest:
        piece, count = max(
            _ways_to_begin(rest, columns), key=lambda way: len("".join(rest[: way[1]])) - len(way[0])
        )
        text, rest = text + piece, rest[count:]
    return text


def _ways_to_begin(parts: list[str], columns: list[list[str]]) -> Iterator[tuple[str, int]]:
    """Each with how many parts it stands for. `{1-9}` is from the left, and `{2:1-9}` from column 2."""
    yield parts[0], 1
    for number, theirs in enumerate(columns, 1):
        column = f"{number}:" if number < len(columns) else ""
        for start in (place for place, part in enumerate(theirs) if part == parts[0]):
            count = sum(takewhile(bool, map(eq, parts, theirs[start:])))
            first, last = start + 1 if start else "", start + count if start + count < len(theirs) else ""
            yield f"{{{column}{start + 1 if count == 1 else f'{first}-{last}'}}}", count


def _in_full(earlier: Sequence[str], cell: str) -> str:
    def repeated(span: re.Match[str]) -> str:
        column, first, is_range, last = span.groups()
        parts = _PART.findall(earlier[int(column or 0) - 1])
        return "".join(parts[int(first or 1) - 1 : int((last or len(parts)) if is_range else first)])

    return _REPEAT.sub(repeated, cell) or earlier[-1]
