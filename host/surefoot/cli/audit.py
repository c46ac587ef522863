"""The command that scores a whole suite's locators."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from surefoot.cli.options import AsJson
from surefoot.cli.terminal import out, plain, print_json, say, tell
from surefoot.errors import InputError
from surefoot.files import write_atomically

if TYPE_CHECKING:
    from surefoot.audit import Audit, AuditedLocator

_COLOURS = {"sound": "yellow", "fragile": "red", "invalid": "red", "computed": "dim", "unscored": "dim"}
_MOST_NAMED = 5
_INDENT = "    "


def audit(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH", help="Test scripts, or their folders.")],
    as_json: AsJson = False,
    fail_under: Annotated[
        float, typer.Option(metavar="CONFIDENCE", help="Exit with 1 if a locator scores less (0 to 1).")
    ] = 0,
    sarif: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write SARIF, for GitHub code scanning.")
    ] = None,
) -> None:
    """List the fragile locators of a test suite, worst first. It scores them all, without a browser."""
    from surefoot.audit import audit as audit_suite
    from surefoot.audit.sarif import as_sarif
    from surefoot.settings import load_settings
    from surefoot.source.scripts import SUFFIXES

    if not 0 <= fail_under <= 1:
        raise InputError(f"--fail-under is a confidence from 0 to 1, such as 0.4, not {fail_under:g}.")
    if sarif and sarif.suffix.lower() in SUFFIXES:
        raise InputError(f"--sarif would write over the script {sarif}. Give a name such as audit.sarif.")
    result = audit_suite(paths, load_settings())
    if as_json:
        print_json(result)
    else:
        for finding in result.worst_first(fail_under):
            _print_finding(finding)
        _print_totals(result)
    if sarif:
        write_atomically(sarif, as_sarif(result, fail_under))
    for problem in result.problems:
        tell(problem, "yellow")
    if all(each.confidence is None for each in result.locators):
        tell(f"No locator was {'scored' if result.locators else 'read'}, so nothing was checked.", "red")
        tell("Surefoot reads selectors given straight to Playwright, Selenium, Cypress or SeleniumBase.")
        if fail_under or not result.locators:
            raise typer.Exit(2)
    if failing := result.under(fail_under):
        tell(f"{_counted(len(failing), 'locator')} scored under {fail_under:g}.")
        raise typer.Exit(1)


def _print_finding(finding: "AuditedLocator") -> None:
    score = finding.status if finding.confidence is None else f"{finding.confidence:.0%}"
    place = plain(f"{finding.file}:{finding.region.line}:", "bold")
    head, code = Text(" ").join([place, plain(score, _COLOURS[finding.status])]), plain(finding.written)
    fits = head.cell_len + code.cell_len < out.width
    out.print(head, code, sep=" " if fits else f"\n{_INDENT}", soft_wrap=True)
    if finding.confidence is not None:
        _print_indented(plain(" ".join(finding.reasons), "dim"))
    if finding.advice:
        _print_indented(plain(finding.advice))


def _print_indented(text: Text) -> None:
    for line in text.wrap(out, max(out.width - len(_INDENT), 20)):
        line.rstrip()
        out.print(Text(_INDENT) + line, soft_wrap=True)


def _print_totals(result: "Audit") -> None:
    counts: Counter[str] = Counter(each.status for each in result.locators)
    kinds = ", ".join(f"{counts[status]} {status}" for status in _COLOURS if counts[status])
    total = f"{_counted(len(result.locators), 'locator')} in {_counted(result.files, 'file')}"
    say(f"{total}: {kinds}." if kinds else f"{total}.")
    if counts["computed"]:
        say("A computed locator is put together at run time or imported, and has no score.")
    without = result.paths_without_locators
    say(f"{result.coverage}{':' if without else '.'}")
    for path in without[:_MOST_NAMED]:
        say(f"{_INDENT}{path}")
    if len(without) > _MOST_NAMED:
        say(f"{_INDENT}and {len(without) - _MOST_NAMED} more, which --json lists")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
