"""A page as a trace recorded it, ready to be built again."""

from __future__ import annotations

from msgspec import Struct


class Node(Struct, frozen=True, array_like=True, gc=False):
    """An element. Its state, such as a field's value, is in attributes that begin with `__playwright_`."""

    tag: str
    attributes: dict[str, str]
    children: tuple[Node | str, ...]


class Document(Struct, frozen=True):
    url: str
    doctype: str
    root: Node


class Position(Struct, frozen=True):
    frame: str
    path: tuple[int, ...]
    """The place of each node among its parent's children, from the root down."""


class Snapshot(Struct, frozen=True):
    documents: dict[str, Document]
    """By the id of their frame."""
    top: str
    viewport: tuple[int, int]
    target: Position | None = None

    @property
    def url(self) -> str:
        return self.documents[self.top].url


class TypedValue(Struct, frozen=True):
    """Something that must stay in its trace, and that a page repeats."""

    text: str
    spellings: tuple[str, ...]
    field: dict[str, str]
    """The attributes of the field that held it, which tell whether it is a secret."""
