"""The `surefoot` command. Each module holds a group of commands and imports what is heavy inside them."""

import logging
import signal
import sys
from typing import Annotated, NoReturn

import typer

from surefoot.cli import (
    audit,
    converting,
    find,
    guard,
    learn,
    locators,
    opening,
    repair,
    replay,
    score,
    setup,
    terminal,
)
from surefoot.errors import SurefootError

app = typer.Typer(
    name="surefoot",
    help="Ranked, explained browser-test locators that find their element again, or refuse.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Its tables show a flag as taking a <bool>.
    context_settings={"max_content_width": 110},
)
app.command("open")(opening.open_browser)
app.command()(score.score)
app.command()(locators.inspect)
app.command()(find.find)
app.command()(replay.replay)
app.command()(converting.export)
app.command("import")(converting.import_)
app.command()(audit.audit)
app.command()(learn.learn)
app.command()(repair.repair)
app.command()(guard.guard)
app.command()(guard.history)
app.command()(setup.install)
app.command()(setup.doctor)
app.command()(setup.demo)
app.command()(setup.pack)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"surefoot {version('surefoot')}")
        raise typer.Exit


@app.callback()
def _common_options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main() -> None:
    terminal.prepare_output()
    _stop_as_on_ctrl_c()
    logging.getLogger("urllib3").setLevel(logging.ERROR)  # It would log each try to reach a dead driver.
    try:
        app(prog_name="surefoot")
    except SurefootError as error:
        _give_up(str(error))
    except UnicodeEncodeError as error:
        _give_up(f"{error.object[:100]} holds bytes that are not text. Set the terminal to UTF-8.")
    except OSError as error:
        terminal.discard(sys.stdout)  # It may be what failed, on a full disk.
        subject = f"use {error.filename}" if error.filename else "go on"
        _give_up(f"Surefoot cannot {subject}: {error.strerror or error}.")


def _stop_as_on_ctrl_c() -> None:
    """So that `kill` and a closed terminal leave no browser either. Under nohup, SIGHUP stays ignored."""
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def _give_up(reason: str) -> NoReturn:
    terminal.tell(reason, keep_lines=True)
    sys.exit(2)
