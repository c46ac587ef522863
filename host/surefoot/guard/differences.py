"""Lists the changes that a repair may not make."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from msgspec import Struct

from surefoot.dialects.playwright import lookup_in_words
from surefoot.guard.alignment import Likeness, align
from surefoot.guard.definitions import changed_definitions, rebinding_imports
from surefoot.guard.statements import ComparedStatement, running
from surefoot.guard.substitutions import Substitution, holds, replacements
from surefoot.guard.verdict import Offence
from surefoot.model.lookup import Lookup
from surefoot.source.scripts import LocatorUse

_NOUNS = {
    "action": "action",
    "assertion": "assertion",
    "wait": "wait",
    "binding": "definition",
    "import": "import",
    "control": "line that decides what runs",
    "other": "statement",
}


class Differences(Struct):
    offences: list[Offence] = []
    replaced: dict[Substitution, int] = {}
    """The licensed changes, each with the first line that has it."""
    changed_lookups: list[Lookup] = []
    """Those that changed without a licence."""


def compare(
    old: Sequence[ComparedStatement],
    new: Sequence[ComparedStatement],
    failing: Collection[Lookup],
    uses: Sequence[LocatorUse],
) -> Differences:
    """`uses` are those of the old script."""

    def agree(before: ComparedStatement, after: ComparedStatement) -> bool:
        return before.tokens == after.tokens or (
            before.outline == after.outline
            and all(replacements(*pair, failing) is not None for pair in _lookup_pairs(before, after))
        )

    @cache
    def working() -> set[Lookup]:
        return {each for step in old for each in step.lookups if not holds(each, failing)}

    likenesses: list[Likeness] = [
        lambda step: (step.outline, *[each in working() and each for each in step.lookups]),
        lambda step: step.outline,
        lambda step: step.lookups or id(step),
        lambda step: step.statement.kind,
    ]
    found = Differences()
    pairs = list(align(running(old), running(new), agree, likenesses))
    # Wrapping steps in a `try` or an `if` is one offence, and not one for each step inside.
    nesting_explained = any(
        step and step.statement.kind == "control" for pair in pairs if not all(pair) for step in pair
    )
    for before, after in (
        *changed_definitions(old, new, failing, uses),
        *rebinding_imports(old, new),
        *pairs,
    ):
        if before and after:
            _compare_pair(before, after, failing, found)
            if before.statement.depth != after.statement.depth and not (nesting_explained or before.defines):
                reason = f"The {_named(after)} was moved into or out of a block."
                found.offences.append(Offence("changed", after.statement.line, reason))
        elif before:
            reason = f"The {_named(before)} was removed, moved or commented out."
            found.offences.append(Offence("removed", before.statement.line, reason, "original"))
        elif after and not after.only_waits:
            reason = f"This {_named(after)} is not in the original script at this place."
            found.offences.append(Offence("added", after.statement.line, reason))
    return found


def _compare_pair(
    before: ComparedStatement, after: ComparedStatement, failing: Collection[Lookup], found: Differences
) -> None:
    line = after.statement.line
    if before.tokens != after.tokens:
        if len(before.lookups) == len(after.lookups):
            for old, new in _lookup_pairs(before, after):
                if (licensed := replacements(old, new, failing)) is not None:
                    for each in licensed:
                        found.replaced.setdefault(each, line)
                else:
                    found.changed_lookups.append(old)
                    change = f"{lookup_in_words(old)} was changed to {lookup_in_words(new)}"
                    reason = f"{change}, but the error does not show it failing. Put it back."
                    found.offences.append(Offence("working_locator", line, reason))
        if before.outline != after.outline:
            found.offences.append(Offence("changed", line, _how_changed(before, after)))
    if (
        (before.timeouts or before.conditions)
        and before.outline == after.outline
        and _waits_less(before, after)
    ):
        reason = f"The {_named(before)} now waits less, or for something else. A repair may only add waiting."
        found.offences.append(Offence("changed", line, reason))


def _waits_less(before: ComparedStatement, after: ComparedStatement) -> bool:
    return (
        len(after.timeouts) < len(before.timeouts)
        or any(now < then for then, now in zip(before.timeouts, after.timeouts, strict=False))
        or any(each not in after.conditions for each in before.conditions)
    )


def _how_changed(before: ComparedStatement, after: ComparedStatement) -> str:
    if len(after.lookups) < len(before.lookups):
        return f"The {_named(before)} no longer has that locator, or now computes it at run time."
    if {"force", "Force", "setForce"}.intersection(after.tokens).difference(before.tokens):
        return f"The {_named(before)} is now forced, which skips the checks that a user could do it."
    what = {
        "action": "what it does, its value or its options",
        "assertion": "what it checks or the value that it expects",
        "binding": "its value",
    }.get(before.statement.kind)
    return f"The {_named(before)} was changed{f' in {what}' if what else ''}. Put it back."


def _named(step: ComparedStatement) -> str:
    noun = _NOUNS[step.statement.kind]
    return f"{noun} ({lookup_in_words(step.lookups[0])})" if step.lookups else noun


def _lookup_pairs(before: ComparedStatement, after: ComparedStatement) -> Iterator[tuple[Lookup, Lookup]]:
    return zip(before.lookups, after.lookups, strict=True)
