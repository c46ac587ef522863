"""Where Surefoot's own files are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent


def home() -> Path:
    """The folder for settings, history, logs and profiles. It may not exist yet."""
    if chosen := os.environ.get("SUREFOOT_HOME"):
        return Path(chosen).absolute()
    from platformdirs import user_data_path  # Late: the host's first reply should not wait for it.

    return user_data_path("surefoot", appauthor=False)


def extension() -> Path:
    """The extension: inside the package in a wheel, at the top of the repository in a checkout."""
    packaged = _PACKAGE / "extension"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / "extension"


def cache() -> Path:
    """The folder for what can be made again. It may not exist yet."""
    if os.environ.get("SUREFOOT_HOME"):
        return home() / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("surefoot", appauthor=False)
