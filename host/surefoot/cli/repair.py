"""`surefoot repair`."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from surefoot.cli.model_download import encoder_for
from surefoot.cli.options import StateFile, state_in, timeout_option
from surefoot.cli.reviewing import Accept, Only, ReviewFiles
from surefoot.cli.terminal import print_diff, say, tell
from surefoot.errors import ElementNotFound, InputError, NotExpressible
from surefoot.files import read_text, write_atomically

if TYPE_CHECKING:
    from surefoot.healing.repair import Guesses, Job, Repair
    from surefoot.model.lookup import Lookup
    from surefoot.source.scripts import Script

_tell = partial(tell, keep_lines=True)


def repair(
    context: typer.Context,
    file: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[SCRIPT]", help="The file in which the locator is spelled."),
    ] = None,
    error: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="What the failed run printed, or Playwright's JSON report."),
    ] = None,
    url: Annotated[
        str, typer.Option("--url", metavar="URL", help="The page on which the locator failed.")
    ] = "",
    write: Annotated[bool, typer.Option("--write", help="Apply the repair.")] = False,
    choose: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Where there is no safe repair, take suggestion N.")
    ] = None,
    timeout: Annotated[float, timeout_option("the element")] = 3,
    storage_state: StateFile = None,
    trace: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="TRACES...",
            help="Playwright's traces of a failing run, or folders of them. Needs no SCRIPT.",
        ),
    ] = None,
    review: ReviewFiles = None,
    only: Only = None,
    accept: Accept = None,
) -> None:
    """Print the smallest diff that repairs broken locators. Exits with 1 if a failure is left."""
    if trace:
        from surefoot.cli.repair_traces import repair_traces
        from surefoot.healing.selection import selection_of

        if error or url or choose or storage_state:
            raise InputError(
                "--trace needs no --error, --url or --storage-state, and takes --accept for --choose."
            )
        return repair_traces([*trace, *(file or ())], selection_of(only, accept), review or (), write=write)
    if review or only or accept:
        raise InputError("--review, --only and --accept go with --trace.")
    if not file:
        context.fail("Missing argument 'SCRIPT'. Give that, or --trace TRACES.")
    if not (len(file) == 1 and error and url):
        raise InputError("Give one SCRIPT with --error FILE and --url URL, or give --trace TRACES.")
    return _repair_script(file[0], error, url, write, choose, timeout, storage_state)


def _repair_script(
    file: Path,
    error: Path,
    url: str,
    write: bool,
    choose: int | None,
    timeout: float,
    storage_state: Path | None,
) -> None:
    from surefoot.browsers.drivers import driver_for
    from surefoot.browsers.open_url import visit
    from surefoot.guard.on_files import judge_and_record
    from surefoot.healing.repair import Job
    from surefoot.settings import load_settings
    from surefoot.source.failures import read_log
    from surefoot.source.rewriting import unified_diff
    from surefoot.source.scripts import read_script

    original, log, settings = read_script(file), read_log(error), load_settings()
    broken = _broken_in(original, log, error)
    if choose and len(broken) > 1:
        raise InputError(
            f"--choose is for one locator, and {error} names {len(broken)}. Give it one failure."
        )
    script, unrepaired = original, 0
    with visit(url, state_in(storage_state)) as driver:
        job = Job(driver_for(driver), original, log, settings, timeout)
        for lookup in broken:
            if done := _repaired(job, file, script, lookup, choose):
                script = done.script
            else:
                unrepaired += 1

    if script is not original:
        verdict = judge_and_record(original, script, log, strict=True)
        if not verdict:
            _tell(f"The guard rejects the repair: {verdict.offences[0].reason}", "red")
            raise typer.Exit(1)
        print_diff(unified_diff(_from_here(file), original.text, script.text))
        if write:
            if read_text(file, keep_form=True) != original.text:
                raise InputError(f"{file} changed during the repair, and was not written. Run it again.")
            write_atomically(file, script.text)
            _tell(f"Wrote {file}.")
    if unrepaired:
        raise typer.Exit(1)


def _broken_in(script: "Script", log: str, log_file: Path) -> "tuple[Lookup, ...]":
    from surefoot.dialects.playwright import lookup_in_words
    from surefoot.source.failures import failing_lookups, read_failures

    if script.syntax_error_line:
        raise InputError(f"{script.path}:{script.syntax_error_line} has a syntax error. Mend that first.")
    failures = read_failures(log)
    if broken := failing_lookups(script, failures):
        return broken
    if not failures:
        raise InputError(f"{log_file} holds no failure of Selenium or Playwright.")
    if named := [each.lookup for each in failures if each.lookup and each.is_locator_fault]:
        _tell(
            f"{lookup_in_words(named[0])} is not spelled in {script.path}, or is computed at run time. "
            "Give the file that spells it, such as its page object."
        )
    else:
        _tell(
            "The failure does not show that a locator is to blame: "
            "the element may have been there, but not as expected."
        )
    raise typer.Exit(1)


def _repaired(
    job: "Job", file: Path, script: "Script", broken: "Lookup", choice: int | None
) -> "Repair | None":
    from surefoot.dialects.playwright import lookup_in_words
    from surefoot.healing.repair import Guesses, by_fingerprint
    from surefoot.healing.store import learnt_chains

    old, chains = lookup_in_words(broken), learnt_chains(file, broken)
    try:
        found = by_fingerprint(job, script, broken, chains) if chains else _guessed(job, script, broken)
    except (ElementNotFound, NotExpressible) as reason:
        _tell(f"{old} was not repaired. {reason}", "red")
        return None
    taken = _chosen(old, found, choice) if isinstance(found, Guesses) else found
    if taken:
        _tell(f"{old} is the {taken.element} now. {taken.why}")
    return taken


def _guessed(job: "Job", script: "Script", broken: "Lookup") -> "Guesses":
    from surefoot.healing.repair import Guesses, by_words

    encoder_for(job.settings)  # Shows the download, if there is one.
    guesses = by_words(job, script, broken)
    if guesses.notice:
        _tell(guesses.notice, "yellow")
    if not guesses.repairs:
        raise ElementNotFound("It has no stored fingerprint, and nothing on the page fits its words.")
    return Guesses(guesses.repairs, "It has no stored fingerprint, so these are guesses from its words.")


def _chosen(old: str, guesses: "Guesses", choice: int | None) -> "Repair | None":
    """With no choice, it lists the suggestions."""
    if choice:
        if choice > len(guesses.repairs):
            raise InputError(f"There is no suggestion {choice}: {old} has {len(guesses.repairs)}.")
        return guesses.repairs[choice - 1]
    _tell(f"{old} was not repaired. {guesses.notice}")
    for number, each in enumerate(guesses.repairs, 1):
        say(f"  {number}. {each.element}. {each.why}")
        say(f"     {each.code}")
    _tell("Nothing was written. Take one with --choose N.")
    return None


def _from_here(file: Path) -> str:
    is_on_this_drive = file.absolute().drive.lower() == Path.cwd().drive.lower()
    return Path(os.path.relpath(file) if is_on_this_drive else file).as_posix()
