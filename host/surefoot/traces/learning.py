"""Stores a chain for each locator of a passing test's trace."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import takewhile
from pathlib import Path

from msgspec import Struct, json

from surefoot import folders
from surefoot.browsers.page import page_settings
from surefoot.browsers.photo_cache import has_photo, keep_photo
from surefoot.browsers.photos import photo_of
from surefoot.chains.chain import Chain
from surefoot.chains.ranking import build_chain
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.errors import InputError
from surefoot.files import read_text
from surefoot.healing.store import FOLDER, Pruned, StoreFile, Use, files_in, origin_of, prune, readable
from surefoot.traces.calls import TracedCall
from surefoot.traces.page import TracedPages
from surefoot.traces.project import RUNNER, Project
from surefoot.traces.snapshots import Moment, stood_there
from surefoot.traces.trace import Trace

_MOST_CALLS_BACK = 40
_MOST_RECENT = 500


class Lesson(Struct):
    """What one trace gave."""

    file: Path
    module: str
    has_passed: bool
    learnt: int = 0
    known: int = 0
    problems: list[str] = []


class _Captured(Struct, frozen=True):
    chain: Chain
    is_followed: bool
    """We find the element by its locator too. Otherwise we could not tell later whether that is broken."""
    is_plain: bool
    """Its locator holds no secret."""


_recent: dict[bytes, _Captured] = {}


def learn_from(pages: TracedPages, project: Project, *, relearn: bool) -> Lesson:
    trace, test = pages.trace, project.test_of(pages)
    lesson = Lesson(test.file, test.module, trace.has_passed)
    calls = [call for call in trace.calls if call.needs_one_element]
    if not (lesson.has_passed and calls):
        return lesson
    file = StoreFile(lesson.file, relearn=relearn, origin=test.origin)
    earlier: list[Moment | None] = []
    plain: set[str] = set()
    for call in calls:
        key = file.next_key(
            call.selector, lambda locator: locator if locator in plain else pages.masked(locator)
        )
        moment = _moment_of(trace, call)
        stack = project.stack(call.stack)
        if not file.wants(key):
            lesson.known += 1
        elif call.has_failed:
            file.learn(key, "nothing")  # The test caught that, so it is never repaired.
        elif moment and (captured := _captured(pages, call, moment, key[0])):
            plain.update([key[0]] * captured.is_plain)
            there = _calls_stood_there(moment, earlier) if captured.is_followed else 0
            file.learn(key, captured.chain, Use(call.is_acted_on, stack[0][0] if stack else "", there))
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


def _captured(pages: TracedPages, call: TracedCall, moment: Moment, locator: str) -> _Captured | None:
    """Tests begin alike, with a sign-in or a menu. What was captured in an equal snapshot is used again."""
    snapshot, sheets = moment.snapshot, pages.trace.network.style_sheets(moment)
    # The ids of frames differ between traces.
    target = snapshot.target and ([*snapshot.documents].index(snapshot.target.frame), snapshot.target.path)
    page = ([*snapshot.documents.values()], snapshot.viewport, sorted(sheets.items()))
    setting = (pages.typed, pages.settings, str(folders.cache()))  # Its photo went to that folder.
    digest = sha256(json.encode([page, target, call.selector, locator, setting])).digest()
    captured = _recent.pop(digest, None) or _capture(pages, call, moment, locator)
    # Only the page can mask a locator, so it must be shown for one that holds a secret.
    if captured and captured.is_plain:
        _recent[digest] = captured
        if len(_recent) > _MOST_RECENT:
            del _recent[next(iter(_recent))]
    return captured


def _capture(pages: TracedPages, call: TracedCall, moment: Moment, locator: str) -> _Captured | None:
    marked, matches = pages.show(moment), pages.matches(playwright_lookup(call.selector)) or []
    # Not every call marks its element, and calls that overlap may mark each other's.
    if marked and matches and marked not in matches and not marked.frame.way_in:
        return None
    if not (element := marked or next(iter(matches), None)):
        return None
    chain = build_chain(element.frame.capture(element, page_settings(pages.settings)), pages.settings)
    if not has_photo(chain):
        keep_photo(chain, photo_of(element))
    return _Captured(chain, element in matches, pages.masked(locator) == locator)


def _calls_stood_there(moment: Moment, earlier: Sequence[Moment | None]) -> int:
    back = reversed(earlier[-_MOST_CALLS_BACK:])
    return len([*takewhile(lambda each: each and stood_there(moment.snapshot, each.snapshot), back)])


def prune_others(project: Project, lessons: Sequence[Lesson]) -> Pruned:
    """Drops the tests that were learnt from traces and are gone. In doubt, a test only did not run."""
    here, modules = {each.file for each in lessons}, {each.module for each in lessons}

    def is_gone(file: Path) -> bool:
        origin = origin_of(file)
        if file in here or not origin or origin.runner != RUNNER or not origin.module:
            return False
        if not (module := project.root / origin.module).exists():
            return True
        name = file.stem.rpartition("-")[0]
        return origin.module in modules and name not in "".join(map(readable, read_text(module)))

    gone = []
    for file in files_in(project.root / FOLDER):
        with suppress(InputError):  # Pruning reports a file that cannot be read.
            gone += [file] * is_gone(file)
    return prune(project.root, gone)
