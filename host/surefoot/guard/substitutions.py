"""Checks that a locator is another one with only its failing part replaced."""

from collections.abc import Collection
from typing import NamedTuple

from surefoot.model.lookup import Argument, Call, Lookup


class Substitution(NamedTuple):
    old: Lookup
    new: Lookup


def replacements(old: Argument, new: Argument, failing: Collection[Lookup]) -> list[Substitution] | None:
    """None if anything else differs. A failing locator may start a longer chain, or stand in a filter."""
    if old == new:
        return []
    if not (isinstance(old, Lookup) and isinstance(new, Lookup)) or old.tool != new.tool:
        return None
    for start in failing:
        kept = len(old.calls) - len(start.calls)
        if start.tool == old.tool and old.calls[: len(start.calls)] == start.calls and len(new.calls) > kept:
            cut = len(new.calls) - kept
            inner = _in_calls(old.calls[len(start.calls) :], new.calls[cut:], failing)
            if inner is not None:
                head = Lookup(new.tool, new.calls[:cut])
                return inner if head == start else [Substitution(start, head), *inner]
    return _in_calls(old.calls, new.calls, failing)


def holds(lookup: Lookup, failing: Collection[Lookup]) -> bool:
    return any(lookup.calls[: len(each.calls)] == each.calls and each.tool == lookup.tool for each in failing)


def _in_calls(
    old: tuple[Call, ...], new: tuple[Call, ...], failing: Collection[Lookup]
) -> list[Substitution] | None:
    if list(map(_outline, old)) != list(map(_outline, new)):
        return None
    found = []
    for before, after in zip(_arguments(old), _arguments(new), strict=True):
        if (inner := replacements(before, after, failing)) is None:
            return None
        found += inner
    return found


def _outline(call: Call) -> tuple[object, ...]:
    return call.method, len(call.arguments), *(name for name, _ in call.options)


def _arguments(calls: tuple[Call, ...]) -> list[Argument]:
    return [each for call in calls for each in call.values]
