"""Loads the search's model for a command, and shows its download."""

from contextlib import ExitStack
from typing import TYPE_CHECKING

from surefoot.cli.terminal import err, tell

if TYPE_CHECKING:
    from surefoot.model.settings import Settings
    from surefoot.search.encoding import Encoder


def encoder_for(settings: "Settings") -> "Encoder":
    """Prints nothing if the model is already here."""
    from rich.progress import BarColumn, DownloadColumn, Progress

    from surefoot.search.encoding import load_encoder

    bar = Progress(BarColumn(), DownloadColumn(), console=err, redirect_stdout=False)
    with ExitStack() as shown:

        def note(done: int, total: int) -> None:
            if not bar.tasks:
                tell(f"Downloading the model {settings.search.model}, once.")
                shown.enter_context(bar).add_task("")
            bar.update(bar.task_ids[0], completed=done, total=total or None)

        return load_encoder(settings.search.model, note)
