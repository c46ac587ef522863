"""Reads one trace file: a test's calls, its snapshots, and whether it passed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import msgspec

from surefoot.errors import InputError
from surefoot.traces import events
from surefoot.traces.archive import Archive, damaged, open_archive
from surefoot.traces.calls import TracedCall
from surefoot.traces.events import StackFrame, TestError, events_in, stacks_in
from surefoot.traces.network import Network
from surefoot.traces.snapshots import Snapshots

_RUNNERS_FILE = "test.trace"


class Trace:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.title = self.browser = self.test_id_attribute = ""
        self.wall_time = 0.0
        self.has_runner = _RUNNERS_FILE in archive.names
        """Only Playwright's own test runner records how the test ended."""
        self.errors: list[TestError] = []
        self.snapshots, self.network = Snapshots(), Network()
        self._steps: dict[str, TracedCall] = {}
        self.calls: list[TracedCall] = []
        names = sorted(name for name in archive.names if name.endswith(".trace"))
        if not names:
            raise InputError(
                f"{archive.path} is not a Playwright trace. Give a trace.zip, or a folder of them."
            )
        for name in sorted(names, key=lambda name: name != _RUNNERS_FILE):
            self._read(name.removesuffix(".trace"))
        self.calls.sort(key=lambda call: call.start)
        if any(call.selector for call in self.calls) and not self.snapshots:
            raise InputError(f"{archive.path} has no snapshots. Record it with the option snapshots on.")

    def _read(self, part: str) -> None:
        is_runner = f"{part}.trace" == _RUNNERS_FILE
        calls = self._steps if is_runner else {}
        if not (recorded := [*events_in(self.archive, f"{part}.trace")]):
            raise ValueError(f"{part}.trace is empty")
        stacks = stacks_in(self.archive, f"{part}.stacks")
        for event in (*recorded, *events_in(self.archive, f"{part}.network")):
            match event:
                case events.Context():
                    self.title = self.title or event.title
                    self.browser = self.browser or event.browser_name
                    self.test_id_attribute = self.test_id_attribute or event.test_id_attribute_name
                    self.wall_time = max(self.wall_time, event.wall_time)
                case events.Before(call_id=name):
                    step = self._steps.get(event.step_id or name)
                    stack = stacks.get(name) or event.stack or (step.stack if step else [])
                    calls[name] = TracedCall(name, event.method, event.params, event.start_time, stack)
                    calls[name].runner_error = step.error if step else ""
                case events.After(call_id=name) if name in calls:
                    calls[name].has_ended = True
                    calls[name].error = event.error.message if event.error else ""
                case events.Log(call_id=name) if name in calls:
                    calls[name].log.append(event.message.strip())
                case events.TestError():
                    self.errors.append(event)
                case events.SnapshotEvent():
                    self.snapshots.add(event.snapshot)
                case events.ExchangeEvent():
                    self.network.add(event.snapshot)
        self.calls += [] if is_runner else calls.values()

    @cached_property
    def lookups(self) -> list[TracedCall]:
        """The calls that have a locator. Of one that was tried again and again, the try that counted."""
        fatal = {call.id for call in self.fatal_calls()}
        kept: list[TracedCall] = []
        for call in (each for each in self.calls if each.selector):
            if not (kept and kept[-1].has_failed and _is_same_line(kept[-1], call)):
                kept.append(call)
            elif kept[-1].id not in fatal or call.id in fatal:
                kept[-1] = call
        return kept

    @property
    def has_passed(self) -> bool:
        return not self.errors and not self.fatal_calls()

    def fatal_calls(self) -> list[TracedCall]:
        """Those that failed the test. It caught the failures of the others."""
        failed = [call for call in self.calls if call.has_failed]
        if self.has_runner:
            last = (
                next((call for call in reversed(failed) if _caused(call, each)), None) for each in self.errors
            )
            return [*{call.id: call for call in last if call}.values()]
        # Only a test that caught a failure makes further calls. A fixture may, to clean up.
        ends = {_outermost(call): call for call in self.calls if call.selector or call.has_failed}
        return [call for call in failed if ends[_outermost(call)] is call and (call.selector or call.error)]

    def other_errors(self) -> list[TestError]:
        """Those of no call to the browser, such as a plain assertion's."""
        fatal = self.fatal_calls()
        # The runner reports a test that ran out of time twice: once with no place, and once at its last call.
        return [
            error
            for error in self.errors
            if not any(_caused(call, error) for call in fatal) and (error.stack or not fatal)
        ]


@contextmanager
def open_trace(path: Path) -> Iterator[Trace]:
    with open_archive(path) as archive:
        try:
            trace = Trace(archive)
        except InputError:
            raise
        except (
            msgspec.DecodeError,
            ValueError,
            TypeError,
            LookupError,
            OverflowError,
            RecursionError,
        ) as error:
            raise damaged(path, error) from None
        yield trace


def _caused(call: TracedCall, error: TestError) -> bool:
    """`toPass` gives up with the error of its last try."""
    said = call.runner_error.partition("Error: ")[2].strip()  # It does not keep the error's class.
    is_quoted = bool(said) and said in error.message
    return is_quoted or (bool(error.stack) and _place(call.stack) == _place(error.stack))


def _is_same_line(one: TracedCall, other: TracedCall) -> bool:
    return (one.selector, one.stack) == (other.selector, other.stack)


def _place(stack: list[StackFrame]) -> list[tuple[str, int, int]]:
    return [(each.file, each.line, each.column) for each in stack[:1]]


def _outermost(call: TracedCall) -> tuple[str, str]:
    return (call.stack[-1].file, call.stack[-1].function) if call.stack else ("", "")
