"""Stores a chain for each locator of a passing test's trace."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from msgspec import Struct

from surefoot.healing.store import StoreFile, Use
from surefoot.traces.calls import TracedCall
from surefoot.traces.capturing import Captures
from surefoot.traces.memory import COUNTED
from surefoot.traces.page import TracedPages
from surefoot.traces.project import Project
from surefoot.traces.snapshots import Moment, stood_there
from surefoot.traces.trace import Trace

_MOST_CALLS_BACK = 40


class Lesson(Struct):
    """What one trace gave."""

    file: Path
    module: str
    has_passed: bool
    learnt: int = 0
    known: int = 0
    problems: list[str] = []


def learn_from(pages: TracedPages, project: Project, captures: Captures, *, relearn: bool) -> Lesson:
    trace, test = pages.trace, project.test_of(pages)
    lesson = Lesson(test.file, test.module, trace.has_passed)
    calls = trace.lookups
    if not (lesson.has_passed and calls):
        return lesson
    file = StoreFile(lesson.file, relearn=relearn, origin=test.origin)
    earlier: list[Moment | None] = []
    plain: set[str] = set()
    counted: set[str] = set()
    for call in calls:
        stack = project.stack(call.stack)
        caller = stack[0][0] if stack else ""
        if not call.needs_one_element:
            if call.selector not in counted:  # A poll may go round any number of times.
                counted.add(call.selector)
                if file.wants(key := file.next_key(COUNTED + call.selector, pages.masked)):
                    file.learn(key, "nothing", Use(False, caller, 0))
                earlier += earlier[-1:] or [None]
            continue
        key = file.next_key(
            call.selector, lambda locator: locator if locator in plain else pages.masked(locator)
        )
        moment = _moment_of(trace, call)
        if not file.wants(key):
            lesson.known += 1
        elif call.has_failed:
            file.learn(key, "nothing")  # The test caught that, so it is never repaired.
        elif moment and (captured := captures.of(pages, call, moment)):
            plain.update([key[0]] * captured.is_plain)
            there = _calls_stood_there(moment, earlier) if captured.is_followed else 0
            file.learn(key, captured.chain, Use(call.is_acted_on, caller, there))
            lesson.learnt += 1
        else:
            where = "{}:{}".format(*stack[0]) if stack else str(trace.archive.path)
            lesson.problems.append(f"{where}: a locator was not learnt, as no snapshot shows its element.")
        earlier.append(moment)
    file.save()
    lesson.problems += filter(None, [file.problem])
    return lesson


def _moment_of(trace: Trace, call: TracedCall) -> Moment | None:
    """An action may take its element away, and a check may have had to wait for it."""
    phases = (trace.snapshots.of(call.id, "action"), trace.snapshots.of(call.id, "after"))
    moments = [*filter(None, phases)]
    return next((each for each in moments if each.snapshot.target), moments[0] if moments else None)


def _calls_stood_there(moment: Moment, earlier: Sequence[Moment | None]) -> int:
    back = reversed(earlier[-_MOST_CALLS_BACK:])
    return len([*takewhile(lambda each: each and stood_there(moment.snapshot, each.snapshot), back)])
