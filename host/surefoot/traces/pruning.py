"""`learn --prune`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from surefoot.errors import InputError
from surefoot.files import read_text
from surefoot.healing.store import FOLDER, Pruned, files_in, origin_of, prune, readable
from surefoot.traces.learning import Lesson
from surefoot.traces.project import RUNNER, Project


def prune_others(project: Project, lessons: Sequence[Lesson]) -> Pruned:
    """Drops the tests that were learnt from traces and are gone. In doubt, a test only did not run."""
    here, modules = {each.file for each in lessons}, {each.module for each in lessons}

    def is_gone(file: Path) -> bool:
        origin = origin_of(file)
        if file in here or not origin or origin.runner != RUNNER or not origin.module:
            return False
        if not (module := project.root / origin.module).exists():
            return True
        name = file.stem.rpartition("-")[0]
        return origin.module in modules and name not in "".join(map(readable, read_text(module)))

    gone = []
    for file in files_in(project.root / FOLDER):
        with suppress(InputError):  # Pruning reports a file that cannot be read.
            gone += [file] * is_gone(file)
    return prune(project.root, gone)
