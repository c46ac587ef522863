"""The options that several commands share."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from surefoot.cli.terminal import tell
from surefoot.errors import InputError

if TYPE_CHECKING:
    from surefoot.browsers.storage_state import StorageState

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Why = Annotated[bool, typer.Option("--why", help="Show the points behind each confidence.")]
Dialect = Annotated[
    str,
    typer.Option(
        metavar="NAME",
        help="Such as playwright-typescript, selenium-python or css. An unknown one lists all.",
    ),
]
StateFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Start signed in, with cookies and storage in Playwright's format."),
]


def state_in(file: Path | None) -> "StorageState | None":
    from surefoot.browsers.storage_state import load_storage_state

    if file is None:
        return None
    state, warnings = load_storage_state(file)
    for warning in warnings:
        tell(f"Warning: {warning}", "yellow")
    return state


def timeout_option(awaited: str, most: float | None = 3600) -> Any:
    help_text = f"Seconds to wait for {awaited}."
    return typer.Option(metavar="SECONDS", min=0, max=most, callback=_checked_seconds, help=help_text)


def _checked_seconds(seconds: float) -> float:
    """The range check of older Typer releases lets "nan" through, and such a wait would never end."""
    if math.isnan(seconds):
        raise InputError("--timeout takes a number of seconds, such as 5.")
    return seconds
