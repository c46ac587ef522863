"""The values that an expression can be known to have without running it. None stands for any other."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from surefoot.model.lookup import Call, Lookup, Regex, Tool
from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.frameworks import Framework

Token = str | Lookup
LinkForm = Literal["method", "shorthand", "pair", "by", "annotation", "find_by_suffix"]


class Constant(Struct, frozen=True, gc=False):
    value: str | int | bool | Regex
    spelled: Expr
    is_strategy: bool = False
    """It is one of the constants of Selenium's `By`."""


class Link(Struct, frozen=True, gc=False):
    """One step of a locator as the source has it."""

    calls: tuple[Call, ...]
    """Empty if it is computed."""
    form: LinkForm
    expr: Expr
    """The expression that ends with this link."""
    function: str
    selector: Constant | None = None
    selector_at: Expr | None = None
    """The argument that gives the selector, which may be the name of a constant."""
    strategy: Constant | None = None
    strategy_at: Expr | None = None
    found_by: Expr | None = None
    """Selenium's `find_element` call that was given this link."""
    framework: Framework | None = None
    """With one, `calls` are only a likeness to score by, and nothing may be written in its place."""


class SpelledLocator(Struct, frozen=True, gc=False):
    """A locator, or the element that it finds."""

    tool: Tool
    links: tuple[Link, ...]
    lookup: Lookup | None
    root: tuple[Token, ...] = ()
    """What it starts from, unless that is the usual page or driver."""
    is_list: bool = False


class Marker(Struct, frozen=True):
    """Something that matters only for what it is."""

    kind: Literal["page", "object", "expectation", "condition", "chain"]
    about: SpelledLocator | None = None


class Items(Struct, frozen=True):
    values: "list[Value]"


class Scope(Struct, eq=False):
    """The names of a module, class, function or block, or the entries of a record."""

    kind: Literal["module", "class", "function", "block", "record"]
    names: "dict[str, Value]"
    parent: "Scope | None" = None
    unread: dict[str, Callable[[], None]] = {}
    """Functions whose bodies are read when they are first needed."""
    bases: "list[Scope]" = []
    is_complete: bool = True
    """False for a record with entries that cannot be named."""

    def member(self, name: str) -> "Value":
        if name in self.unread:
            self.unread.pop(name)()
        if name in self.names:
            return self.names[name]
        return next(filter(None, (base.member(name) for base in self.bases)), None)

    def has(self, name: str) -> bool:
        return name in self.names or any(base.has(name) for base in self.bases)


Value = Constant | SpelledLocator | Marker | Items | Scope | None

PAGE = Marker("page")
OBJECT = Marker("object")


def token_of(value: str | int | bool | Regex) -> str:
    if isinstance(value, Regex):
        return f"/{value.source}/{'i' * value.ignores_case}"
    return f'"{value}"' if isinstance(value, str) else str(value)
