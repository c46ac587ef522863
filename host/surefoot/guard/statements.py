"""Puts statements into the form in which the guard compares them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from surefoot.guard import waiting
from surefoot.model.lookup import Lookup
from surefoot.source.scripts import Script, Statement
from surefoot.source.scripts.values import Token
from surefoot.source.scripts.vocabulary import SELVES, is_usual_root

# Setting one of these changes which tests run.
_RUNNER_NAMES = {"__test__", "__unittest_skip__", "pytestmark", "collect_ignore", "pytest_plugins"}
_NAME_OF_A_TIME = re.compile(r"timeout|wait|delay", re.IGNORECASE)


class ComparedStatement(Struct, frozen=True, gc=False):
    statement: Statement
    tokens: tuple[Token, ...]
    """Without its timeouts, and without the explicit waits by which it gets its elements."""
    timeouts: Sequence[float] = ()
    conditions: Sequence[str] = ()
    only_waits: bool = False
    defines: str = ""
    """The name that it gives to a value, if every use of that name is read as the value."""
    is_local: bool = False

    @property
    def outline(self) -> tuple[str | None, ...]:
        """The tokens with None for each locator."""
        return tuple([each if isinstance(each, str) else None for each in self.tokens])

    @property
    def lookups(self) -> tuple[Lookup, ...]:
        return tuple([each for each in self.tokens if isinstance(each, Lookup)])


def steps_of(script: Script) -> list[ComparedStatement]:
    names = [_assigned(each) for each in script.statements]
    unfollowed = _unfollowed_names(script.statements, set(names) - {""})
    return [_step(each, name, unfollowed) for each, name in zip(script.statements, names, strict=True)]


def running(steps: Sequence[ComparedStatement]) -> list[ComparedStatement]:
    """Those whose order matters."""
    return [step for step in steps if not step.defines and step.statement.kind != "import"]


def _step(statement: Statement, name: str, unfollowed: dict[str, set[Token]]) -> ComparedStatement:
    shape = statement.shape
    is_local = matters = False
    if name:
        is_local = bool(statement.function) and "." not in shape[: shape.index("=")]
        matters = name in unfollowed[statement.function if is_local else ""] or is_usual_root(name)
    if statement.kind == "binding":
        defines = "" if matters else name
        if _NAME_OF_A_TIME.search(defines) and (time := waiting.number_of(shape[-1])) is not None:
            return ComparedStatement(statement, shape[:-1], [time], defines=defines, is_local=is_local)
        return ComparedStatement(statement, shape, defines=defines, is_local=is_local)
    if not waiting.may_wait(statement):
        return ComparedStatement(statement, shape)
    only_waits = (
        statement.kind != "control" and waiting.only_waits(shape) and (not matters or "wait" in name.lower())
    )
    tokens, times = waiting.without_timeouts(shape)
    conditions: list[str] = []
    if statement.kind != "wait" and not only_waits:
        tokens, conditions = waiting.without_explicit_waits(tokens)
    return ComparedStatement(statement, tuple(tokens), times, conditions, only_waits)


def _assigned(statement: Statement) -> str:
    if "=" not in statement.text or statement.kind == "control" or "=" not in statement.shape:
        return ""
    return str(statement.shape[statement.shape.index("=") - 1])


def _unfollowed_names(statements: Sequence[Statement], assigned: set[str]) -> dict[str, set[Token]]:
    """For each function, and under "" for the whole script, the names that steps use as they stand."""
    names: dict[str, set[Token]] = defaultdict(set)
    for statement in statements:
        if statement.kind in ("binding", "import") or assigned.isdisjoint(statement.shape):
            continue
        shape = ("", "", *statement.shape, "")
        ends = ("=",) if statement.kind == "control" else ("=", ":")
        names[statement.function].update(
            token
            for owner, before, token, after in zip(shape, shape[1:], shape[2:], shape[3:], strict=False)
            if token in assigned and (before != "." or owner in SELVES) and after not in ends
        )
    names[""] = set().union(_RUNNER_NAMES, *names.values())
    return names
