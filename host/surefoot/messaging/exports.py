"""A saved flow as a file to download or copy, or as a test that is written beside it."""

from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from surefoot.characters import shortened
from surefoot.errors import InputError
from surefoot.files import read_text, write_atomically
from surefoot.flows.exporting import EXPORTERS, exported
from surefoot.flows.file import load_flow
from surefoot.flows.recording import saved

FLOW_FILE = "flow"
# JSON takes up to six bytes for a character, and a reply has to fit in 1 MiB.
CHARACTERS_IN_A_PART = 150_000
_MOST_WARNINGS = 20
_LONGEST_WARNING = 500

FORMATS = [(FLOW_FILE, "Surefoot flow"), *((key, each.title) for key, each in EXPORTERS.items())]
SCRIPT_FORMATS = [key for key, each in EXPORTERS.items() if not each.suffix.endswith(".json")]
"""Chrome blocks or questions the download of a script. JSON beside the flows would be taken for one."""


class FilePart(Struct, frozen=True):
    file_name: str
    text: str
    next: int | None
    warnings: list[str]


class SavedExport(Struct, frozen=True):
    path: str
    is_saved: bool
    """False if another text is in that file, and the user has not agreed to replace it."""
    warnings: list[str]


def export_part(name: str, target: str, start: int) -> FilePart:
    if start == 0:
        _whole.cache_clear()  # The flow may have changed since a download that was broken off.
    whole = _whole(saved.path_of(name), target)
    end = start + CHARACTERS_IN_A_PART
    if end >= len(whole.text):
        _whole.cache_clear()
    return FilePart(
        whole.file_name, whole.text[start:end], end if end < len(whole.text) else None, whole.warnings
    )


def save_export(name: str, target: str, *, may_replace: bool) -> SavedExport:
    if target not in SCRIPT_FORMATS:
        raise InputError(f"Only a test is saved beside its flow: {', '.join(SCRIPT_FORMATS)}.")
    whole = _export(saved.path_of(name), target)
    path = saved.folder() / whole.file_name
    if path.exists() and not may_replace:
        return SavedExport(str(path), _holds(path, whole.text), whole.warnings)
    write_atomically(path, whole.text)
    return SavedExport(str(path), True, whole.warnings)


def _holds(path: Path, text: str) -> bool:
    try:
        return read_text(path) == text
    except InputError:
        return False


def _export(path: Path, target: str) -> FilePart:
    if target == FLOW_FILE:
        return FilePart(path.name, read_text(path), None, [])
    if target not in EXPORTERS:
        raise InputError(f"There is no such format. Choose from {', '.join(EXPORTERS)}.")
    export = exported(load_flow(path), target, flow_folder=path.parent, test_folder=path.parent)
    warnings = [shortened(each, _LONGEST_WARNING) for each in export.warnings[:_MOST_WARNINGS]]
    if more := len(export.warnings) - len(warnings):
        warnings.append(f"And {more} more. `surefoot export` lists them all.")
    # Python cannot import a module with a dot in its name.
    return FilePart(path.stem.replace(".", "_") + EXPORTERS[target].suffix, export.text, None, warnings)


_whole = lru_cache(maxsize=1)(_export)
"""Made once for all its parts."""
