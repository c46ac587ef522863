"""The folder of saved flows. A flow's name is its file's name."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from surefoot import folders
from surefoot.errors import InputError
from surefoot.files import read_text
from surefoot.flows.file import flow_text, load_flow, parse_flow, resave_flow, save_flow
from surefoot.flows.flow import Flow
from surefoot.flows.recording.checkpoint import Source, digest_of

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


def setups() -> dict[str, str]:
    """For each flow whose set-up flow is in the folder, that one's name."""
    found = {}
    for name in names():
        with suppress(ValueError, RecursionError):  # A damaged flow is reported when it is opened.
            setup = Path(msgspec.json.decode(read_text(path_of(name)), type=_Head).setup)
            if setup.parent == Path() and setup.suffix == ".json":
                found[name] = setup.stem
    return found


class _Head(msgspec.Struct):
    setup: str = ""


def save_new(flow_named: Callable[[str], Flow], recorded_at: float) -> str:
    """Returns the name that it chose."""
    with naming():
        return _save_as(flow_named, time.strftime("flow-%Y-%m-%d-%H%M", time.localtime(recorded_at)))


def save_over(flow_named: Callable[[str], Flow], source: Source) -> str:
    """Returns the name. It is a new one if the file has changed since it was opened. Safe to repeat."""
    path, flow = path_of(source.name), flow_named(source.title)
    with naming():
        if not path.exists():
            save_flow(flow, path)
        elif digest_of(_text_at(path)) == source.digest:
            resave_flow(flow, path)
        elif not _holds(path, flow):
            stem = source.name.encode()[: _MOST_NAME_BYTES - 20].decode(errors="ignore")
            return _save_as(flow_named, f"{stem} (edited)")
    return source.name


def _save_as(flow_named: Callable[[str], Flow], stem: str) -> str:
    for name in (stem if number == 1 else f"{stem}-{number}" for number in count(1)):
        flow, path = flow_named(name), path_of(name)
        # The same bytes are there if a host died between saving and removing the journal.
        if not path.exists() or (path.is_file() and path.read_bytes() == flow_text(flow).encode()):
            break
    save_flow(flow, path)
    return name


def _text_at(path: Path) -> str:
    """Empty if it can no longer be read."""
    with suppress(InputError):
        return read_text(path)
    return ""


def _holds(path: Path, flow: Flow) -> bool:
    with suppress(InputError):
        return parse_flow(_text_at(path), path) == flow
    return False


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
    """Never replaces another flow. Those that have it as their set-up follow. Safe to repeat."""
    old, new = path_of(name), path_of(new_name)
    if old.exists() or not new.exists():
        flow = load_flow(old)
        with naming():
            # On some systems a change of case names the same file.
            if new.exists() and not new.samefile(old):
                raise InputError(f'There is already a flow called "{new_name}". Choose another name.')
            # First what needs room on the disk, so that a failure leaves the flow as it was.
            resave_flow(flow.model_copy(update={"name": new_name}), old)
            old.rename(new)
    for path in [path_of(each) for each, setup in setups().items() if setup == name != new_name]:
        try:
            with naming():
                resave_flow(load_flow(path).model_copy(update={"setup": new.name}), path)
        except InputError as error:
            raise InputError(
                f"The flow was renamed, but another still has the old name as its set-up: {error}"
            ) from None


def delete(name: str) -> None:
    path = path_of(name)
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path} cannot be deleted: {error.strerror}.") from error
