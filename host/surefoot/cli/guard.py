"""`guard` judges a repair, and `history` lists the verdicts."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from surefoot.cli.options import AsJson
from surefoot.cli.terminal import out, plain, print_json, say, tell


def guard(
    original: Annotated[Path, typer.Argument(metavar="ORIGINAL", help="The test script as it failed.")],
    repaired: Annotated[Path, typer.Argument(metavar="REPAIRED", help="The same script after the repair.")],
    error: Annotated[Path, typer.Option(metavar="FILE", help="What the failed run printed.")],
    strict: Annotated[
        bool, typer.Option("--strict", help="Reject if the error does not show which locator failed.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check that a repair changed the failing locator and nothing else. Exits with 1 if it did more."""
    from surefoot.guard.on_files import guard as judge_files
    from surefoot.source.failures import read_log

    verdict = judge_files(original, repaired, read_log(error), strict=strict)
    if as_json:
        print_json(verdict)
    else:
        count = len(verdict.offences)
        if verdict.accepted:
            out.print(plain("Accepted.", "green"))
        else:
            out.print(plain(f"Rejected: {count} offence{'s' * (count != 1)}.", "red"))
        for offence in verdict.offences:
            file = original if offence.script == "original" else repaired
            say(f"{file}:{offence.line}: {offence.reason}" if offence.line else offence.reason)
        for warning in verdict.warnings:
            tell(f"Warning: {warning}", "yellow")
    if not verdict.accepted:
        raise typer.Exit(1)


def history(
    limit: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**9, help="How many verdicts to list.")
    ] = 20,
    as_json: AsJson = False,
) -> None:
    """List the guard's verdicts, newest first."""
    from surefoot.guard.verdict import RULES_IN_WORDS
    from surefoot.history import verdicts

    records = [(datetime.fromtimestamp(each.time).astimezone(), each) for each in verdicts(limit)]
    if as_json:
        print_json(
            [
                {"time": when, "script": each.script, "accepted": each.accepted, "offences": each.offences}
                for when, each in records
            ]
        )
        return
    if not records:
        say("No verdicts yet. `surefoot guard` adds one each time it runs.")
    for when, each in records:
        say(f"{when:%Y-%m-%d %H:%M}  {'accepted' if each.accepted else 'rejected'}  {each.script}")
        for offence in each.offences:
            where = f"line {offence.line} of the {offence.script} script: " if offence.line else ""
            say(f"    {where}{RULES_IN_WORDS.get(offence.rule, offence.rule)}")
