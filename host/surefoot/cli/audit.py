"""The command that scores a whole suite's locators."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from surefoot.cli.options import AsJson
from surefoot.cli.terminal import err, out, plain, print_json, say, tell
from surefoot.errors import InputError

if TYPE_CHECKING:
    from surefoot.audit import AuditedLocator

_COLOURS = {"sound": "yellow", "fragile": "red", "invalid": "red", "computed": "dim", "unscored": "dim"}


def audit(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH", help="Test scripts, or their folders.")],
    as_json: AsJson = False,
    fail_under: Annotated[
        float, typer.Option(metavar="CONFIDENCE", help="Exit with 1 if a locator scores less (0 to 1).")
    ] = 0,
) -> None:
    """List the fragile locators of a test suite. It scores them all, without a browser."""
    from surefoot.audit import audit as audit_suite
    from surefoot.settings import load_settings

    if not 0 <= fail_under <= 1:
        raise InputError(f"--fail-under is a confidence from 0 to 1, such as 0.4, not {fail_under:g}.")
    result = audit_suite(paths, load_settings())
    failing = {
        each for each in result.locators if each.confidence is not None and each.confidence < fail_under
    }
    if as_json:
        print_json(result)
    else:
        for finding in result.locators:
            if finding.status != "sound" or finding in failing:
                _print_finding(finding)
        counts: Counter[str] = Counter(each.status for each in result.locators)
        kinds = ", ".join(f"{counts[status]} {status}" for status in _COLOURS if counts[status])
        total = f"{_counted(len(result.locators), 'locator')} in {_counted(result.files, 'file')}"
        say(f"{total}: {kinds}." if kinds else f"{total}.")
    for problem in result.problems:
        tell(problem, "yellow")
    if failing:
        err.print(plain(f"{_counted(len(failing), 'locator')} scored under {fail_under:g}."))
        raise typer.Exit(1)


def _print_finding(finding: "AuditedLocator") -> None:
    score = finding.status if finding.confidence is None else f"{finding.confidence:.0%}"
    place = plain(f"{finding.file}:{finding.line}:", "bold")
    out.print(place, plain(score, _COLOURS[finding.status]), plain(finding.locator), soft_wrap=True)
    for reason in finding.reasons:
        say(f"    {reason}")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
