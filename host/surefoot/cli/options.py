"""The options that several commands share."""

import math
from typing import Annotated, Any

import typer

from surefoot.errors import InputError

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Why = Annotated[bool, typer.Option("--why", help="Show the points behind each confidence.")]
Dialect = Annotated[
    str,
    typer.Option(
        metavar="NAME",
        help="Such as playwright-typescript, selenium-python or css. An unknown one lists all.",
    ),
]


def timeout_option(awaited: str, most: float | None = 3600) -> Any:
    help_text = f"Seconds to wait for {awaited}."
    return typer.Option(metavar="SECONDS", min=0, max=most, callback=_checked_seconds, help=help_text)


def _checked_seconds(seconds: float) -> float:
    """The range check of older Typer releases lets "nan" through, and such a wait would never end."""
    if math.isnan(seconds):
        raise InputError("--timeout takes a number of seconds, such as 5.")
    return seconds
