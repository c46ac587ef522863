"""A fingerprint as a table: a line for each fact, and a column for the element and each look-alike."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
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
_PART = re.compile(r"[|;/]|[^|;/]+")
_REPEAT = re.compile(r"\{(\d+)-(\d+)\}")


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
        row = "\t".join([cells[0], *(_beside(left, cell) for left, cell in pairwise(cells))])
        alike[row.rstrip("\t")].append(name)
    return [f"{'|'.join(names)}\t{row}" for row, names in alike.items()]


def descriptions_in(table: Sequence[str], count: int) -> list[Description]:
    columns: list[dict[str, str]] = [{} for _ in range(count)]
    for line in table:
        names, *cells = line.split("\t")
        whole = ""
        for column, cell in zip(columns, cells + [""] * count, strict=False):
            whole = _in_full(whole, cell)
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


def _beside(left: str, cell: str) -> str:
    """The cell without what it repeats from the one on its left. `{1-9}` is that one's parts 1 to 9."""
    if cell == left:
        return ""
    theirs, ours = _PART.findall(left), _PART.findall(cell)
    changes = SequenceMatcher(None, theirs, ours, autojunk=False).get_opcodes()
    pieces = []
    for change, their_start, their_end, start, end in changes:
        text = "".join(ours[start:end])
        pieces.append(min(text, f"{{{their_start + 1}-{their_end}}}", key=len) if change == "equal" else text)
    return "".join(pieces)


def _in_full(left: str, cell: str) -> str:
    parts = _PART.findall(left)
    return _REPEAT.sub(lambda span: "".join(parts[int(span[1]) - 1 : int(span[2])]), cell) or left
