"""Reads Playwright's and Selenium's failure messages."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from surefoot.dialects.conversion import selenium_lookup, strategy_named
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.dialects.syntax import split_syntax
from surefoot.errors import InputError
from surefoot.model.lookup import Lookup
from surefoot.source.failures.logs import Report, TracebackLine, reports_in
from surefoot.source.scripts import parse_lookup

Kind = Literal["missing", "ambiguous", "invalid", "not_actionable", "wrong_state"]

_BULLETS = re.compile(r"(?:- +|\d+ \S{1,4} )*")  # "9 × ", also as a Windows console garbles it.
_WAITING = re.compile(r"waiting for (.+?)(?: to be (visible|attached|hidden|detached))?$")
_OLD_WAITING = re.compile(r'selector "(.+)"$')
_RESOLVED = re.compile(r"(?:locator|selector) resolved to (?!0 elements)")
_LOCATOR_CALL = re.compile(r"(?:locator|frame_?locator|get_?by\w+)\(", re.IGNORECASE)
_STRICT = re.compile(r"strict mode violation: (.+) resolved to \d+ elements")
_EXPECTED_OF = re.compile(r"Locator: +(.+)")
_EXPECTATION = re.compile(r'Expect "|expect[.(]|Locator expected|LocatorAssertions')
_BAD_SYNTAX = re.compile(
    r"while parsing (?:css )?selector|is not a valid (?:selector|XPath expression)|Unknown engine"
)

_NO_SUCH_ELEMENT = re.compile(r'Unable to locate element: \{"method":"([a-z ]+)","selector":"(.*)"\}')
_BARE = re.compile(
    r"(?:[\w.$]*(?:Error|Exception) ?: |Message: )*(?:Element not found|Unable to locate element): +"
    r"(?!\{)(.+?)(?:; For documentation on this error.*)?$"
)
_JAVA_WAIT = re.compile(
    r"Expected condition failed: waiting for (.*?)By\.(\w+): (.+?)"
    r"((?: to (?:be|become|have|contain) |, but\b).*?)?(?: \(tried for .*)?$"
)
_AWAITS_ELEMENT = re.compile(r"\b(?:presence|visibility) of|to be clickable|frame to be available")
_AWAITS_ABSENCE = re.compile(r"to not be valid|invisib|no longer")
_NOT_FOUND = re.compile(r"element was not found|NoSuchElementException|no elements")
_PYTHON_TIMEOUT = re.compile(r"[\w.]*TimeoutException: Message:")
_UNNAMED: tuple[tuple[re.Pattern[str], Kind], ...] = (
    (re.compile(r"InvalidSelector(?:Exception|Error)|invalid selector: "), "invalid"),
    (re.compile(r"NoSuchElement(?:Exception|Error)"), "missing"),
    (
        re.compile(r"Element(?:NotInteractable|ClickIntercepted|NotVisible)|InvalidElementState"),
        "not_actionable",
    ),
    (re.compile(r"StaleElementReference"), "wrong_state"),
    (re.compile(r"^(?:[\w.]*(?:Assertion\w*(?:Error|Exception)|ComparisonFailure)|assert )"), "wrong_state"),
)


class Failure(Struct, frozen=True):
    lookup: Lookup | None
    """None where the message names no locator."""
    kind: Kind
    lines: tuple[TracebackLine, ...] = ()
    """The traceback, outermost first."""
    sources: tuple[str, ...] = ()
    """For each of `lines`, the code that the traceback quotes, or nothing."""
    also: tuple[Lookup, ...] = ()
    """Other readings of a bare selector, which does not say whose it is."""
    is_unnamed_wait: bool = False
    """A WebDriverWait in Python: only the script tells what it waited for."""

    @property
    def is_locator_fault(self) -> bool:
        return self.kind in ("missing", "ambiguous", "invalid")

    @property
    def readings(self) -> tuple[Lookup, ...]:
        return (self.lookup, *self.also) if self.lookup else ()


def read_failures(text: str) -> tuple[Failure, ...]:
    """Every failure in a test run's output, in order. Text that holds none gives none."""
    failures: dict[Failure, None] = {}
    seen: set[tuple[Lookup | None, Kind]] = set()
    for report in reports_in(text):
        sources = tuple(report.sources.get(frame, "") for frame in report.frames)
        for failure in [*_playwright(report), *_selenium(report), *_bare(report)] or _unnamed(report):
            # A runner's summary says each failure again, without its traceback.
            if report.frames or (failure.lookup, failure.kind) not in seen:
                seen.add((failure.lookup, failure.kind))
                failures[replace(failure, lines=tuple(report.frames), sources=sources)] = None
    return tuple(failures)


def _playwright(report: Report) -> Iterator[Failure]:
    found: Kind = "wrong_state" if any(map(_EXPECTATION.search, report.lines)) else "not_actionable"
    is_invalid = any(map(_BAD_SYNTAX.search, report.lines))
    is_gone = any("element(s) not found" in each for each in report.lines)
    kinds: dict[str, Kind] = {}
    awaited = ""
    for line in (_BULLETS.sub("", each, count=1) for each in report.lines):
        if line.startswith(("Aria snapshot:", "# Page snapshot")):
            break
        if match := _STRICT.search(line):
            kinds[match[1]] = "ambiguous"
        elif match := _EXPECTED_OF.match(line):
            kinds.setdefault(match[1], "missing" if is_gone else "wrong_state")
        elif (match := _WAITING.match(line)) and (
            _LOCATOR_CALL.match(match[1]) or _OLD_WAITING.match(match[1]) or is_invalid
        ):
            awaited = match[1]
            if match[2] in ("hidden", "detached"):
                kinds.setdefault(awaited, "wrong_state")
            elif kinds.get(awaited) not in ("ambiguous", "not_actionable"):
                kinds[awaited] = "invalid" if is_invalid else "missing"
        elif _RESOLVED.match(line) and kinds.get(awaited) == "missing":
            kinds[awaited] = found
    for written, kind in kinds.items():
        if _LOCATOR_CALL.match(written):
            yield Failure(_parsed(written), kind)
        elif kind == "invalid" or _OLD_WAITING.match(written):
            yield Failure(playwright_lookup(_OLD_WAITING.sub(r"\1", written)), kind)
        elif written.startswith('"'):
            yield Failure(playwright_lookup(written[1:-1]), kind)


def _selenium(report: Report) -> Iterator[Failure]:
    for line in report.lines:
        if (match := _JAVA_WAIT.search(line)) and strategy_named(match[2]):
            yield Failure(selenium_lookup(match[2], match[3]), _wait_kind(match[1], match[4] or ""))
        elif (match := _NO_SUCH_ELEMENT.search(line)) and strategy_named(match[1]):
            yield Failure(selenium_lookup(match[1], match[2]), "missing")


def _wait_kind(before: str, after: str) -> Kind:
    condition, _, outcome = f"{before} {after}".partition(", but")
    if _AWAITS_ABSENCE.search(condition):
        return "wrong_state"
    if _NOT_FOUND.search(outcome) or 'Current text: "null"' in after:
        return "missing"
    if not _AWAITS_ELEMENT.search(condition):
        return "wrong_state"
    return "not_actionable" if outcome.strip(". ") else "missing"


def _bare(report: Report) -> Iterator[Failure]:
    for match in filter(None, map(_BARE.match, report.lines)):
        selector = match[1]
        if _LOCATOR_CALL.match(call := re.sub(r"^[Pp]age\.", "", selector)):
            yield Failure(_parsed(call), "missing")
            continue
        if len(selector) > 2 and selector[0] == selector[-1] in "'\"`":
            selector = selector[1:-1]
        readings = [selenium_lookup(*split_syntax(selector)), selenium_lookup("link text", selector)]
        if "Unable to locate" not in match[0]:
            readings.insert(0, playwright_lookup(selector))
        yield Failure(readings[0], "missing", also=tuple(readings[1:]))


def _unnamed(report: Report) -> list[Failure]:
    headline = report.lines[0] if report.lines else ""
    if _PYTHON_TIMEOUT.match(headline):
        # The timeout takes over the stack trace of the last "no such element". With none, it was found.
        was_found = len(report.lines) > 1 and "Stacktrace:" not in report.lines
        return [Failure(None, "not_actionable" if was_found else "missing", is_unnamed_wait=True)]
    return [Failure(None, kind) for pattern, kind in _UNNAMED if pattern.search(headline)][:1]


def _parsed(written: str) -> Lookup | None:
    try:
        return parse_lookup(written)
    except InputError:  # Nested too deeply. The log's other failures still count.
        return None
