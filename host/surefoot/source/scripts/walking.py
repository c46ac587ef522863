"""Lists the scripts in a folder, without those of its dependencies."""

import os
from collections.abc import Iterator
from pathlib import Path

from surefoot.errors import InputError
from surefoot.source.scripts.languages import SUFFIXES

_SKIPPED_FOLDERS = ("node_modules", "site-packages", "__pycache__")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


def scripts_in(path: Path, problems: list[str]) -> Iterator[Path]:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long.)
        raise InputError(f"{path} does not exist. Give a script or a folder of scripts.")
    if not path.is_dir():
        yield path
        return
    for folder, folders, names in os.walk(
        path, onerror=lambda error: problems.append(f"{error.filename} cannot be read: {error.strerror}.")
    ):
        if Path(folder) != path and any(mark in (*folders, *names) for mark in _ENVIRONMENT_MARKS):
            folders.clear()
            continue
        folders[:] = sorted(each for each in folders if each[0] != "." and each not in _SKIPPED_FOLDERS)
        files = (Path(folder, name) for name in sorted(names) if name[0] != ".")
        yield from (each for each in files if each.suffix.lower() in SUFFIXES and each.is_file())
