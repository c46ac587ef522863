"""Finds the locators of a script that failures point to."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PureWindowsPath

from surefoot.model.lookup import Lookup
from surefoot.source.failures.messages import Failure
from surefoot.source.scripts import Script, Statement

# Python's expected conditions, by what a timeout says about the locator.
_NEEDS_ONLY_A_MATCH = re.compile(r"presence_of|visibility_of_a(?:ll|ny)_|find_elements")
_NEEDS_ABSENCE = re.compile(r"invisibility_of|staleness_of|until_not")


def failing_lookups(script: Script, failures: Iterable[Failure]) -> tuple[Lookup, ...]:
    """The script's locators that are at fault. One may be only the start of the script's chains."""
    lookups = dict.fromkeys(use.lookup for use in script.uses if use.lookup)
    starts = lookups | {start: None for each in lookups if len(each.calls) > 1 for start in starts_of(each)}
    failing: list[Lookup] = []
    for failure in failures:
        if not failure.lookup:
            failing += _traced(script, failure)
        elif failure.is_locator_fault:
            for named in failure.readings:
                if named.tool == "selenium":
                    failing += _ending_in(named, starts, script, failure)
                elif named in starts:
                    failing.append(named)
                else:  # Another file adds to the chain that a page object begins.
                    failing += [start for start in starts_of(named) if start in lookups][-1:]
    return tuple(dict.fromkeys(failing))


def starts_of(lookup: Lookup) -> list[Lookup]:
    """Shortest first, and itself last."""
    return [Lookup(lookup.tool, lookup.calls[: end + 1]) for end in range(len(lookup.calls))]


def lookups_in(statement: Statement) -> list[Lookup]:
    return [token for token in statement.shape if isinstance(token, Lookup)]


def _ending_in(named: Lookup, starts: Iterable[Lookup], script: Script, failure: Failure) -> list[Lookup]:
    """Selenium names only the link that failed, and not the element in which it looked."""
    candidates = [each for each in starts if each.tool == named.tool and each.calls[-1:] == named.calls]
    if len(candidates) > 1:
        for statement in _statements(script, failure):
            there = {start for lookup in lookups_in(statement) for start in starts_of(lookup)}
            if traced := [each for each in candidates if each in there]:
                return traced
    return [named] if named in candidates else candidates


def _traced(script: Script, failure: Failure) -> list[Lookup]:
    """The innermost frame that spells a locator: those further in only take it as a parameter."""
    waited = " ".join(failure.sources) if failure.is_unnamed_wait else ""
    for statement in _statements(script, failure):
        if failure.is_unnamed_wait:
            waited += " " + " ".join(token for token in statement.shape if isinstance(token, str))
        if _NEEDS_ABSENCE.search(waited):
            return []
        is_fault = failure.is_locator_fault or _NEEDS_ONLY_A_MATCH.search(waited)
        if lookups := set(lookups_in(statement)):
            return list(lookups) if is_fault and len(lookups) == 1 else []
    return []


def _statements(script: Script, failure: Failure) -> Iterator[Statement]:
    """Those of the script that the traceback runs through, innermost first."""
    lines = [line.strip() for line in script.text.lstrip("\ufeff").split("\n")]
    name = script.path.name if script.path else None
    frames = list(zip(failure.lines, failure.sources or [""] * len(failure.lines), strict=True))
    named = [(frame, source) for frame, source in frames if PureWindowsPath(frame.file).name == name]
    for (_, number), source in reversed(named or frames):
        # A copy of the script under another name is known by the code that the traceback quotes.
        if not (source and lines[number - 1 : number] == [source]):
            if named and source and lines.count(source) == 1:
                number = lines.index(source) + 1
            elif source or not named:
                continue
        yield from (each for each in reversed(script.statements) if each.line <= number <= each.end_line)
