"""Finds the settings file, and remembers what it held."""

import os
from functools import lru_cache
from pathlib import Path

from surefoot import folders
from surefoot.errors import InputError
from surefoot.model.settings import Settings

FILE_NAME = "surefoot.toml"
_DEFAULTS = Settings()


def load_settings(path: Path | None = None) -> Settings:
    """The settings in `path`, $SUREFOOT_SETTINGS, the current folder or Surefoot's own, else the defaults."""
    path = path or _find_file()
    if path is None:
        return _DEFAULTS
    try:
        status = path.stat()
        return _read(path.absolute(), status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise InputError(
            f"Cannot read the settings file {path}: {error.strerror}. "
            "Check the file, and SUREFOOT_SETTINGS if it is set."
        ) from None


def _find_file() -> Path | None:
    if chosen := os.environ.get("SUREFOOT_SETTINGS"):
        return Path(chosen)
    # Unlike Path.exists, this does not raise in a folder that we may not read.
    return next(filter(os.path.exists, (Path(FILE_NAME), folders.home() / FILE_NAME)), None)


@lru_cache(maxsize=8)
def _read(path: Path, _modified: int, _size: int) -> Settings:
    from surefoot.settings_file import read_settings  # Late: pydantic is slow to import.

    return read_settings(path)
