"""The one small tree to which every language is lowered."""

from typing import Literal

from msgspec import Struct

from surefoot.model.lookup import Regex

Form = Literal[
    "name",
    "member",  # Parts: the owner.
    "index",  # Parts: the owner and the key.
    "call",  # Parts: the callee, then the arguments. Named ones are gathered in a last record.
    "literal",
    "join",  # Text put together from its parts.
    "tuple",
    "record",
    "entry",
    "through",  # Has the value of its one expression: await, a cast, a splat.
    "assign",  # Parts: the target and the value.
    "declare",  # The same, for a variable that is new to its block. The value may be missing.
    "unknown",  # Names that get their values at run time: parameters, loop variables.
    "return",
    "function",
    "class",
    "block",
    "statement",
    "other",
]


class Expr(Struct, gc=False):
    form: Form
    start: int
    end: int
    """Offsets are in bytes of UTF-8."""
    parts: "list[Expr | str]"
    """A plain string is a keyword or a sign."""
    name: str = ""
    """For a statement, its role in `grammars.py`."""
    value: str | int | bool | Regex | None = None
