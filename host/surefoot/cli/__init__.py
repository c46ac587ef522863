"""The `surefoot` command. Each module holds a group of commands and imports what is heavy inside them."""

import sys
from typing import Annotated

import typer

from surefoot.cli import audit, converting, find, guard, locators, opening, repair, replay, setup, terminal
from surefoot.errors import SurefootError

app = typer.Typer(
    name="surefoot",
    help="Ranked, explained browser-test locators that find their element again, or refuse.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("open")(opening.open_browser)
app.command()(locators.score)
app.command()(locators.inspect)
app.command()(find.find)
app.command()(replay.replay)
app.command()(converting.export)
app.command("import")(converting.import_)
app.command()(audit.audit)
app.command()(repair.repair)
app.command()(guard.guard)
app.command()(guard.history)
app.command()(setup.install)
app.command()(setup.doctor)
app.command()(setup.demo)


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
    try:
        app(prog_name="surefoot")
    except SurefootError as error:
        terminal.err.print(terminal.plain(str(error), keep_lines=True), soft_wrap=True)
        sys.exit(2)
