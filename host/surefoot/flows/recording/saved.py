"""The folder of saved flows. A flow's name is its file's name."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from surefoot import folders
from surefoot.errors import InputError
from surefoot.flows.file import load_flow, save_flow

_MOST_NAME_BYTES = 200
_TURN_SECONDS = 10
# Windows' rules too, because flows are shared.
_UNFIT = re.compile(
    r'[\x00-\x1f\x7f\ud800-\udfff/\\:*?"<>|]|^[. ]|[. ]$'
    r"|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)",
    re.I,
)


def folder() -> Path:
    return folders.home() / "flows"


def path_of(name: str) -> Path:
    if _UNFIT.search(name) or not 0 < len(name.encode()) <= _MOST_NAME_BYTES:
        raise InputError(
            "That cannot be a file's name. Choose a short one with no dot at either end, "
            'and none of / \\ : * ? " < > |'
        )
    return folder() / f"{name}.json"


def names() -> list[str]:
    """Newest first."""
    paths = [path for path in folder().glob("*.json") if path.is_file() and not _UNFIT.search(path.stem)]
    return [path.stem for path in sorted(paths, key=lambda path: -path.stat().st_mtime)]


def default_names(recorded_at: float) -> Iterator[str]:
    stem = time.strftime("flow-%Y-%m-%d-%H%M", time.localtime(recorded_at))
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))


@contextmanager
def naming() -> Iterator[None]:
    """Hosts take turns from finding a name free to using it."""
    try:
        with FileLock(folders.home() / "flows.lock", timeout=_TURN_SECONDS):
            yield
    except Timeout:
        raise InputError("Another browser is saving a flow. Try again.") from None
    except OSError as error:
        raise InputError(f"{folder()} cannot be written: {error.strerror}.") from error


def rename(name: str, new_name: str) -> None:
    """Never replaces another flow. Safe to repeat."""
    old, new = path_of(name), path_of(new_name)
    if old.exists() or not new.exists():
        flow = load_flow(old)
        with naming():
            # On some systems a change of case names the same file.
            if new.exists() and not new.samefile(old):
                raise InputError(f'There is already a flow called "{new_name}". Choose another name.')
            # First what needs room on the disk, so that a failure leaves the flow as it was.
            save_flow(flow.model_copy(update={"name": new_name}), old)
            old.rename(new)
