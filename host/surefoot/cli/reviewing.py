"""What the commands that write a review share: its flags, and the writing of its files."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from surefoot.cli.terminal import plain, tell
from surefoot.errors import InputError
from surefoot.files import write_atomically

if TYPE_CHECKING:
    from surefoot.healing.review.entries import Review

ReviewFiles = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE",
        dir_okay=False,
        help="Write a review: HTML, or Markdown if FILE ends in .md. Repeatable.",
    ),
]
Only = Annotated[
    list[str] | None, typer.Option(metavar="ID", help="Take only these heals of the review. Repeatable.")
]
Accept = Annotated[
    list[str] | None, typer.Option(metavar="ID", help="Take this suggestion of the review. Repeatable.")
]


def write_reviews(console: Console, paths: Iterable[Path], review: "Review") -> bool:
    """Says whether all were written."""
    from surefoot.healing.review.formats import review_text

    written = [write_report(console, path, review_text(review, path)) for path in paths]
    return all(written)


def write_report(console: Console, path: Path, text: str) -> bool:
    """One that cannot be written must not cost the others."""
    try:
        write_atomically(path, text)
    except InputError as error:
        tell(str(error))
        return False
    console.print(plain(f"Wrote {path}"), soft_wrap=True)
    return True
