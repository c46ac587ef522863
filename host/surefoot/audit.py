"""Scores the locators of a test suite without a browser."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from surefoot.chains.lookups import rank_lookup
from surefoot.dialects.playwright import lookup_in_words
from surefoot.errors import InputError
from surefoot.files import real_path
from surefoot.model.settings import Settings
from surefoot.source.scripts import SUFFIXES, LocatorUse, Script, read_script

FRAGILE_BELOW = 0.45

Status = Literal["sound", "fragile", "invalid", "computed", "unscored"]

_SKIPPED_FOLDERS = ("node_modules", "site-packages", "__pycache__")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


class AuditedLocator(Struct, frozen=True):
    file: str
    line: int
    locator: str
    status: Status
    confidence: float | None
    reasons: tuple[str, ...]


class Audit(Struct, frozen=True):
    files: int
    locators: tuple[AuditedLocator, ...]
    problems: tuple[str, ...]
    """Files that could not be read, or only in part."""


def audit(paths: Sequence[Path], settings: Settings) -> Audit:
    findings: list[AuditedLocator] = []
    problems: list[str] = []
    files = {real_path(each): each for path in paths for each in _scripts_in(path, problems)}
    if not files:
        raise InputError(f"There are no scripts in {', '.join(map(str, paths))}. Give a test suite's folder.")
    for path in files.values():
        try:
            script = read_script(path)
        except InputError as error:
            if path in paths:
                raise
            problems.append(str(error))
            continue
        if script.syntax_error_line:
            problems.append(f"{path}:{script.syntax_error_line} does not parse, so locators may be missed.")
        findings += findings_in(script, settings)
    return Audit(len(files), tuple(findings), tuple(problems))


def findings_in(script: Script, settings: Settings) -> list[AuditedLocator]:
    """One for each place where a locator is spelled, however often it is used."""
    spelled: dict[object, list[LocatorUse]] = {}
    for use in script.uses:
        link = use.found.links[-1]
        is_alone = link.selector and len(use.found.links) == 1
        at = link.selector.spelled if link.selector and is_alone else link.expr
        spelled.setdefault((at.start, use.lookup), []).append(use)
    continued = {id(link.expr) for use in script.uses for link in use.found.links[:-1]}
    findings = []
    for uses in spelled.values():
        acted_on = [use for use in uses if use.action]
        is_scope = id(uses[0].found.links[-1].expr) in continued
        may_be_many = all(use.is_list for use in acted_on) if acted_on else is_scope or uses[0].is_list
        findings.append(_finding(str(script.path or ""), uses[0], settings, 1 if may_be_many else None))
    return sorted(findings, key=lambda each: each.line)


def _scripts_in(path: Path, problems: list[str]) -> Iterator[Path]:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long.)
        raise InputError(f"{path} does not exist. Give a script or a folder of scripts.")
    if not path.is_dir():
        yield path
        return
    for folder, folders, names in os.walk(
        path, onerror=lambda error: problems.append(f"{error.filename} cannot be read: {error.strerror}.")
    ):
        if Path(folder) != path and any(mark in (*folders, *names) for mark in _ENVIRONMENT_MARKS):
            folders.clear()
            continue
        folders[:] = sorted(each for each in folders if each[0] != "." and each not in _SKIPPED_FOLDERS)
        files = (Path(folder, name) for name in sorted(names) if name[0] != ".")
        yield from (each for each in files if each.suffix.lower() in SUFFIXES and each.is_file())


def _finding(file: str, use: LocatorUse, settings: Settings, matches: int | None) -> AuditedLocator:
    if not use.lookup:
        reason = "It is computed at run time, so it has no score."
        return AuditedLocator(file, use.line, " ".join(use.written.split()), "computed", None, (reason,))
    # `rows.first` is spelled where it stands, not where `rows` is.
    last = use.found.links[-1].selector
    line = use.defined_line if last and isinstance(last.value, str) else use.line
    words = lookup_in_words(use.lookup)
    try:
        weakest = rank_lookup(use.lookup, settings, matches)
    except InputError as error:
        return AuditedLocator(file, line, words, "invalid", 0.0, (str(error),))
    if not weakest:
        return AuditedLocator(
            file, line, words, "unscored", None, ("Surefoot does not know its selector engine.",)
        )
    reasons = weakest.warnings
    if not reasons and weakest.explanation:
        reasons = (f"{weakest.explanation.summary.partition(';')[0]}.",)
    status: Status = "fragile" if weakest.confidence < FRAGILE_BELOW else "sound"
    return AuditedLocator(file, line, words, status, weakest.confidence, reasons)
