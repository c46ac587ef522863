"""Runs the guard on two files, and keeps its verdict in the history."""

import hashlib
import os
from pathlib import Path

import msgspec
from msgspec.structs import replace

from surefoot import history
from surefoot.files import read_text
from surefoot.guard.judging import judge
from surefoot.guard.verdict import Verdict
from surefoot.model.lookup import Lookup
from surefoot.source.failures import failing_lookups, read_failures
from surefoot.source.scripts import Script, parse_script, read_script


def guard(
    original: str | os.PathLike[str], repaired: str | os.PathLike[str], error: str, *, strict: bool = False
) -> Verdict:
    """Judges a repair: two script files, and the text that the failed run printed."""
    before = read_script(Path(original))
    after = parse_script(read_text(Path(repaired), keep_form=True), before.language, Path(repaired))
    return judge_and_record(before, after, error, strict=strict)


def judge_and_record(original: Script, repaired: Script, error: str, *, strict: bool = False) -> Verdict:
    """A history that cannot be used only adds a warning."""
    script = str(original.path.resolve()) if original.path else ""
    trouble = ""
    try:
        failed = history.failed_locators(script)
    except history.HistoryUnavailable as unavailable:
        failed, trouble = set(), str(unavailable)
    verdict = judge(
        original, repaired, error, strict=strict, failed_before=lambda new: _digest(new) in failed
    )
    if not trouble:
        offences = tuple(history.Breach(each.rule, each.line, each.script) for each in verdict.offences)
        failing = map(_digest, failing_lookups(original, read_failures(error)))
        try:
            history.record_verdict(script, verdict.accepted, offences, failing)
        except history.HistoryUnavailable as unavailable:
            trouble = str(unavailable)
    return replace(verdict, warnings=(*verdict.warnings, trouble)) if trouble else verdict


def _digest(lookup: Lookup) -> str:
    """A locator may repeat what a test typed, so its text is not kept."""
    return hashlib.sha256(ascii(msgspec.to_builtins(lookup)).encode()).hexdigest()
