"""Audits each script under the given paths, and counts those that told nothing."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from surefoot.audit.findings import AuditedLocator, findings_in
from surefoot.errors import InputError
from surefoot.files import real_path
from surefoot.model.settings import Settings
from surefoot.source.scripts import read_script
from surefoot.source.scripts.walking import scripts_in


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
    files = {real_path(each): each for path in paths for each in scripts_in(path, problems)}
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
