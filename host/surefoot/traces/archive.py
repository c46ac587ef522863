"""Finds trace files, and reads their members within limits."""

import lzma
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile, is_zipfile

from surefoot.errors import InputError

# Sizes are unpacked ones. Events are held in memory, and the rest is read only when a page asks for it.
MOST_EVENTS_MB = 250
MOST_MB = 1000
_EVENT_FILES = (".trace", ".network", ".stacks")
# An encrypted member is a RuntimeError, and so is an unknown compression.
_FAULTS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def trace_files(paths: Iterable[Path]) -> list[Path]:
    """A folder may also hold archives that tests downloaded or attached. Those are left out."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist. Give a trace.zip, or a folder of them.")
        files = sorted(filter(_may_be_a_trace, path.rglob("*.zip"))) if path.is_dir() else [path]
        if not files:
            raise InputError(f"{path} holds no trace. Run the tests with tracing on, as with --trace on.")
        found |= {file.resolve(): file for file in files}
    return [*found.values()]


def _may_be_a_trace(file: Path) -> bool:
    if not file.is_file():
        return False
    try:
        with ZipFile(file) as archive:
            return any(name.endswith(".trace") for name in archive.namelist())
    except (*_FAULTS, OSError):
        return True  # So that a damaged one is reported.


class Archive:
    def __init__(self, path: Path, members: ZipFile) -> None:
        self.path, self._members = path, members
        self.names = dict.fromkeys(members.namelist())

    def read(self, name: str) -> bytes:
        """Empty for a member that is not there. No more is unpacked than the size that was checked."""
        if name not in self.names:
            return b""
        try:
            with self._members.open(name) as member:
                return member.read(self._members.getinfo(name).file_size)
        except (*_FAULTS, OSError) as error:
            raise damaged(self.path, error) from None


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    try:
        members = ZipFile(path)
    except _FAULTS as error:
        raise damaged(path, error if is_zipfile(path) else "it is no zip file, or is cut short") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from None
    with members:
        sizes = [
            (each.filename.endswith(_EVENT_FILES), each.file_size / 10**6) for each in members.infolist()
        ]
        events, whole = sum(size for is_event, size in sizes if is_event), sum(size for _, size in sizes)
        if events > MOST_EVENTS_MB or whole > MOST_MB:
            raise InputError(
                f"{path} is too large: it unpacks to {whole:,.0f} MB, {events:,.0f} MB of it events. "
                f"The limits are {MOST_MB:,} and {MOST_EVENTS_MB} MB. Record one trace for each test."
            )
        yield Archive(path, members)


def damaged(path: Path, cause: object) -> InputError:
    return InputError(f"{path} is damaged: {str(cause).rstrip('.')}. Record or download it again.")
