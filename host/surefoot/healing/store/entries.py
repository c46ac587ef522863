"""A test's file: a line for each look-up, which names its element by its key. Format 1 held the chains."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from surefoot.chains.chain import Chain
from surefoot.errors import InputError
from surefoot.files import read_text
from surefoot.healing.store.paths import ELEMENT_KEY
from surefoot.healing.store.selectors import Link, links_of, name_of

FORMAT_VERSION = 2
NOTHING: Literal["nothing"] = "nothing"

Key = tuple[str, int]
"""A locator, and which use of it in the test this is, from 1."""


class Use(Struct, frozen=True, array_like=True):
    """How the test used a look-up."""

    is_acted_on: bool
    file: str
    """The project's file that made the call."""
    there_for: int
    """For how many earlier look-ups of the test the element was already on the page."""


class Origin(Struct, frozen=True, omit_defaults=True):
    """Who wrote a file, and for what. A runner prunes only its own. Paths are from the project's root."""

    runner: str
    module: str = ""
    fixture_in: str | None = None
    """For a shared fixture, the file that defines it. Empty if that is outside the project."""


class Stored(Struct, frozen=True):
    found: str | Chain
    """An element's key or "nothing". A chain comes from format 1."""
    use: Use | None = None


class Contents(Struct, frozen=True):
    version: int = FORMAT_VERSION
    origin: Origin | None = None
    entries: dict[Key, Stored] = {}


class _Versioned(Struct, frozen=True):
    version: int


class _Line(Struct, frozen=True, array_like=True):
    found: Annotated[str, Meta(pattern=rf"\A(?:{NOTHING}|{ELEMENT_KEY})\Z")]
    locator: list[Link]
    occurrence: int = 1
    use: Use | None = None


class _File(Struct, frozen=True):
    lookups: list[_Line]
    origin: Origin | None = None


class _LineOfFormat1(Struct, frozen=True):
    locator: str
    occurrence: int
    found: Chain | Literal["nothing"]


class _FileOfFormat1(Struct, frozen=True):
    lookups: list[_LineOfFormat1]


def read_entries(path: Path) -> Contents:
    if not path.is_file():
        return Contents()
    text = read_text(path)
    try:
        version = msgspec.json.decode(text, type=_Versioned).version
        if version < FORMAT_VERSION:
            old = msgspec.json.decode(text, type=_FileOfFormat1).lookups
            return Contents(1, None, {(each.locator, each.occurrence): Stored(each.found) for each in old})
        if version == FORMAT_VERSION:
            file = msgspec.json.decode(text, type=_File)
            entries = {
                (name_of(each.locator), each.occurrence): Stored(each.found, each.use)
                for each in file.lookups
            }
            return Contents(version, file.origin, entries)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        cause = "it has the markers of a merge conflict" if "\n<<<<<<< " in f"\n{text}" else error
        raise InputError(f"{path} is damaged: {cause}. Restore it, or delete it to learn again.") from None
    raise InputError(
        f"{path} has format version {version}, and this Surefoot reads up to {FORMAT_VERSION}. "
        "Upgrade Surefoot."
    )


def origin_of(path: Path, *, in_format_1: Origin | None = None) -> Origin | None:
    """Format 1 names none. Raises InputError if the file cannot be read."""
    contents = read_entries(path)
    return contents.origin if contents.version == FORMAT_VERSION else in_format_1


def written(entries: dict[Key, Stored], origin: Origin | None) -> str:
    lines = []
    for (name, occurrence), each in entries.items():
        assert isinstance(each.found, str)
        rest = [occurrence, each.use] if each.use else [occurrence] * (occurrence > 1)
        lines.append(_json([each.found, links_of(name), *rest]))
    by = f'"origin":{_json(origin)},' if origin else ""
    return f'{{"version":{FORMAT_VERSION},{by}"lookups":[\n' + ",\n".join(lines) + "\n]}\n"


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
