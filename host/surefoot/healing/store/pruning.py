"""Drops tests from the store, and the elements that no test uses."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from surefoot.errors import InputError
from surefoot.healing.store.entries import read_entries
from surefoot.healing.store.paths import FOLDER, element_files, files_in, remove


class Pruned(Struct, frozen=True):
    tests: tuple[Path, ...]
    elements: tuple[Path, ...]
    problems: tuple[str, ...]
    """A file that cannot be read may use any element, so with one of these every element stays."""


def prune(root: Path, tests: Iterable[Path] = ()) -> Pruned:
    """`tests` are files from `file_for`. Nothing may be learning into this store meanwhile."""
    store, unwanted = root / FOLDER, set(tests)
    dropped: list[Path] = []
    used: set[str] = set()
    problems: list[str] = []
    for file in files_in(store):
        try:
            if file in unwanted:
                remove(file)
                dropped.append(file)
            else:
                used |= {
                    each.found for each in read_entries(file).entries.values() if isinstance(each.found, str)
                }
        except InputError as error:
            problems.append(str(error))
    unused = [] if problems else [each for each in element_files(store) if each.stem not in used]
    for file in unused:
        remove(file)
    for folder in sorted({parent for file in (*dropped, *unused) for parent in file.parents}, reverse=True):
        if store in folder.parents:
            with suppress(OSError):  # It is not empty.
                folder.rmdir()
    return Pruned(tuple(dropped), tuple(unused), tuple(problems))
