"""Where the store keeps a test and an element."""

import hashlib
import re
from pathlib import Path, PurePath

from surefoot.errors import InputError

FOLDER = ".surefoot"
ELEMENT_KEY = "[0-9a-f]{16}"
_ELEMENTS = "elements"
_LONGEST_NAME = 80


def file_for(root: Path, module: PurePath, name: str, identity: str) -> Path:
    """`identity` is only hashed: a test's parameters may be long, or secret."""
    digest = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:10]
    # With ".py" in its name, other tools would take the folder for a module.
    return root / FOLDER / module.parent / module.stem / f"{readable(name)}-{digest}.json"


def readable(name: str) -> str:
    """A test's name as it stands in the name of its file."""
    return re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)[:_LONGEST_NAME]


def files_in(store: Path) -> list[Path]:
    """The file of each test. `store` is a `.surefoot/`."""
    return sorted(filter(Path.is_file, store.rglob("*.json")))


def store_of(file: Path) -> Path:
    return next((each for each in file.parents if each.name == FOLDER), file.parent)


def element_file(store: Path, key: str) -> Path:
    return store / _ELEMENTS / f"{key}.txt"


def element_files(store: Path) -> list[Path]:
    return sorted(each for each in store.glob(f"{_ELEMENTS}/*.txt") if re.fullmatch(ELEMENT_KEY, each.stem))


def remove(file: Path) -> None:
    try:
        file.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{file} cannot be removed: {error.strerror}.") from error
