"""Cuts a test runner's output into errors, each with its message and traceback but no source code."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from surefoot.files import read_text
from surefoot.scoring.selectors import MAX_LENGTH
from surefoot.source.failures.json_report import reported_errors

# JUnit reports and copied terminals keep colour codes with the escape character spelled out or lost.
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|(?:#x1B|\\u001[bB]|\\x1[bB]|\ufffd)\[[0-9;]*m")
_LOG_PREFIX = re.compile(
    r"(?:\d{4}-\d\d-\d\dT[\d:.]+Z ?)?(?:\[(?:ERROR|INFO|WARNING|xUnit\.net [\d:.]+)\] ?)?"
    # Windows PowerShell puts the program's name before the first line of its standard error.
    r"(?:(?:py|pytest|python3?|node|np[mx]|dotnet|java|mvn)(?:\.exe|\.cmd)? : )?"
)
_PYTEST_RULE = re.compile(r"_{2,} .* _{2,}$|={3,} (?!logs ).* ={3,}$")
_PYTEST_MESSAGE = re.compile(r"E(?: {2,}|$)")
_PYTEST_SUMMARY = re.compile(r"(?:FAILED|ERROR) \S.*? - ")
_NUMBERED_SOURCE = re.compile(r">? *\d* *\|(?: |$)")
_HEADLINE = re.compile(
    r"(?:Caused by: |---> )?[\w.$]*(?:Error|Exception) ?(?::(?! element\(s\) not found)|$)"
    r"|\d+\) .* [^ -~]\S{0,2} "  # Playwright's ›, also as a Windows console garbles it.
)
_CALL_LOG = re.compile(r"Call log:|=+ logs =+")

# Python prints frames before the message, outermost first. The others print them after it, innermost first.
_FRAME_BEFORE = re.compile(r'File "(.+)", line (\d{1,9})\b|(\S.*\.py):(\d{1,9}):(?: in \S+)?$')
_FRAME_OF_RAISE = re.compile(r"(\S.*\.py):(\d{1,9}): \w+$")
_FRAME_AFTER = re.compile(
    r"at (?:.* in (.+\.cs):line (\d{1,9})"
    r"|\S+\(([\w$]+\.java):(\d{1,9})\)"
    r"|(?:[^()]* \()?(.+\.[cm]?[jt]sx?):(\d{1,9}):\d+\)?$)"
)
_LONGEST_FRAME = 1000
# Room for the longest selector with its escapes. Longer lines are dumped pages, on which patterns are slow.
_LONGEST_LINE = 2 * MAX_LENGTH
_REMEDY = (
    "Save it as UTF-8. Windows PowerShell's > writes UTF-16: "
    'set PYTHONUTF8=1, and run the tests as cmd /c "COMMAND > FILE 2>&1".'
)


class TracebackLine(NamedTuple):
    file: str
    line: int


class Report(Struct):
    """One error."""

    lines: list[str] = []
    frames: list[TracebackLine] = []
    """Outermost first."""
    sources: dict[TracebackLine, str] = {}
    """The line of code that the traceback quotes for a frame."""
    has_call_log: bool = False


def read_log(path: Path) -> str:
    text = read_text(path, remedy=_REMEDY)
    reported_errors(text, str(path))  # A report that cannot be used is refused here, where it has a name.
    return text


def reports_in(text: str) -> Iterator[Report]:
    for log in reported_errors(text) or [text]:
        yield from _reports_of_log(log)


def _reports_of_log(text: str) -> Iterator[Report]:
    section: list[str] = []
    for raw in re.split(r"\r{0,3}\n|\r", _COLOUR.sub("", text).lstrip("\ufeff").removesuffix("\n")):
        line = _LOG_PREFIX.sub("", raw[:_LONGEST_LINE], count=1).strip()
        if _PYTEST_RULE.match(line):
            yield from _reports_of_section([*section, ""])
            section = []
        else:
            section.append(line)
    yield from _reports_of_section(section)


def _reports_of_section(lines: list[str]) -> Iterator[Report]:
    # Where pytest marks the message, all else is source code, local values or captured output.
    marked = any(line != "E" and _PYTEST_MESSAGE.match(line) for line in lines)
    report, coming = Report(), Report()
    pointed_at = ""
    awaits_source: TracebackLine | None = None
    for line in lines:
        is_marked = marked and _PYTEST_MESSAGE.match(line)
        line = line[1:].lstrip() if is_marked else line
        quoted_for, awaits_source = awaits_source, None
        if not is_marked and (frame := _frame(_FRAME_BEFORE, line)):
            coming.frames.append(frame)
            if pointed_at:
                coming.sources[frame], pointed_at = pointed_at, ""
            awaits_source = None if line.endswith(":") else frame
        elif marked and (frame := _frame(_FRAME_OF_RAISE, line)):
            report.frames.append(frame)
            report.sources[frame], pointed_at = pointed_at, ""
        elif frame := _frame(_FRAME_AFTER, line):
            report.frames.insert(0, frame)
        elif _NUMBERED_SOURCE.match(line):
            continue
        elif line.startswith(">") and not is_marked:
            pointed_at = line[1:].strip()
        elif quoted_for and not is_marked and not _HEADLINE.match(line):
            coming.sources[quoted_for] = line
        elif marked and not is_marked:
            report.lines.append("")
        else:
            if summary := _PYTEST_SUMMARY.match(line):
                line = "" if line.endswith("...") else line[summary.end() :]
            is_call_log = bool(_CALL_LOG.match(line))
            if summary or _HEADLINE.match(line) or (is_call_log and report.has_call_log):
                yield report
                report, coming = coming, Report()
            report.has_call_log |= is_call_log
            report.lines.append(line)
    report.frames += coming.frames
    yield report


def _frame(pattern: re.Pattern[str], line: str) -> TracebackLine | None:
    if len(line) > _LONGEST_FRAME or not (match := pattern.match(line)):
        return None
    file, number = filter(None, match.groups())
    return TracebackLine(file, int(number))
