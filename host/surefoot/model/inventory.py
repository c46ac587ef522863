"""What the page script reports when asked for everything that words could name."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import fields


class Listed(Struct, frozen=True, gc=False):
    """One control, text or picture. It never holds what a user typed."""

    ref: int
    block: int
    """Its parent, as an index into the inventory's blocks."""
    tag: str = ""
    role: str = ""
    type: str = ""
    name: str = ""
    text: str = ""
    """What it shows, where that is not its name."""
    beside: str = ""
    """The text next to a field that has no label."""
    hints: str = ""
    """Its placeholder and tooltips."""
    icon: str = ""
    marks: str = ""
    """Words for programmers: its id, name, data attributes and the end of its address."""
    id: str = ""
    classes: str = ""
    options: str = ""
    """The choices of a <select>."""
    section: str = ""
    header: str = ""
    acts: bool = False
    """Whether it is there to be clicked or filled."""
    editable: bool = False
    opens: bool = False
    """Whether it opens a menu or a panel."""
    disabled: bool = False
    transparent: bool = False
    out_of_sight: bool = False
    """Whether it is cut off, off the page or behind a backdrop."""
    edges: str = ""
    """The edges of the page that it is near, such as "top right", if they were asked for."""


class Block(Struct, frozen=True, gc=False):
    """An ancestor of something listed. It comes after its own parent."""

    parent: int
    """-1 for the root."""
    start: int
    end: int
    """The range of the inventory's texts that is inside it."""
    marks: str = ""


class Inventory(Struct, frozen=True):
    origin: str
    texts: tuple[str, ...]
    """The page's text in reading order. A hidden piece is empty."""
    blocks: tuple[Block, ...]
    listed: tuple[Listed, ...]


# For each field: its distinct values with an index into them for each record, or None with plain numbers.
_Columns = dict[str, tuple[list[str | bool] | None, list[int]]]
_Record = TypeVar("_Record", Listed, Block)


class _Reply(Struct):
    origin: str
    texts: tuple[str, ...]
    blocks: _Columns
    listed: _Columns


def inventory_from(reply: str) -> Inventory:
    """Reads what the page script's `controls` gave."""
    sent = msgspec.json.decode(reply, type=_Reply)
    return Inventory(sent.origin, sent.texts, _records(Block, sent.blocks), _records(Listed, sent.listed))


def _records(kind: type[_Record], columns: _Columns) -> tuple[_Record, ...]:
    def values(name: str, default: object) -> Iterable[Any]:
        if name not in columns:
            return repeat(default)
        distinct, numbers = columns[name]
        return map(distinct.__getitem__, numbers) if distinct else numbers

    return tuple(map(kind, *(values(each.name, each.default) for each in fields(kind)))) if columns else ()
