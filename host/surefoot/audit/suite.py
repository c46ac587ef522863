"""Audits each script under the given paths, and counts those that told nothing."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from surefoot.audit.findings import AuditedLocator, findings_in
from surefoot.errors import InputError
from surefoot.files import real_path
from surefoot.model.settings import Settings
from surefoot.source.scripts import SUFFIXES, read_script

_SKIPPED_FOLDERS = ("node_modules", "site-packages", "__pycache__")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


class Audit(Struct, frozen=True):
    files: int
    locators: tuple[AuditedLocator, ...]
    problems: tuple[str, ...]
    """Files that could not be read, or only in part."""
    files_without_locators: int = 0
    paths_without_locators: tuple[str, ...] = ()
    """They may have none, or have them in a form that Surefoot does not know."""

    def under(self, least: float) -> list[AuditedLocator]:
        return [each for each in self.locators if each.is_under(least)]

    def worst_first(self, least: float) -> list[AuditedLocator]:
        """Those that are not sound or score under `least`. Those with no score come last."""
        listed = (each for each in self.locators if each.status != "sound" or each.is_under(least))
        return sorted(listed, key=lambda each: (each.confidence is None, each.confidence or 0))

    @property
    def coverage(self) -> str:
        files = f"{self.files} file{'s' * (self.files != 1)}"
        return f"{self.files_without_locators} of {files} held no locator that Surefoot knows"


def audit(paths: Sequence[Path], settings: Settings) -> Audit:
    findings: list[AuditedLocator] = []
    problems: list[str] = []
    files = {real_path(each): each for path in paths for each in _scripts_in(path, problems)}
    if not files:
        raise InputError(f"There are no scripts in {', '.join(map(str, paths))}. Give a test suite's folder.")
    for path in files.values():
        try:
            script = read_script(path, for_scoring=True)
        except InputError as error:
            if path in paths:
                raise
            problems.append(str(error))
            continue
        if script.syntax_error_line:
            problems.append(f"{path}:{script.syntax_error_line} does not parse, so locators may be missed.")
        findings += findings_in(script, settings)
    read = {each.file for each in findings}
    without = tuple(name for name in map(str, files.values()) if name not in read)
    return Audit(len(files), tuple(findings), tuple(problems), len(without), without)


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
