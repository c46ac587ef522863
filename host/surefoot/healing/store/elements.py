"""An element's file. Its name is a digest of its text, so whoever writes it writes the same."""

import hashlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec import DecodeError
from msgspec.structs import replace

from surefoot.chains.chain import FORMAT_VERSION, Chain
from surefoot.errors import InputError
from surefoot.files import read_text, write_atomically
from surefoot.healing.store.look_alikes import as_read
from surefoot.healing.store.own_queries import own_queries
from surefoot.healing.store.paths import element_file
from surefoot.healing.store.ports import portable
from surefoot.healing.store.ranked import line_of, ranked_in
from surefoot.healing.store.table import descriptions_in, table_of
from surefoot.model.fingerprint import Fingerprint

_FRAME = "\nin the frame\n"
_REMEDY = "Restore it, or run its test until it passes, which learns it again."


def element_key(chain: Chain) -> str:
    """The same for a fresh chain and for the stored one, and for captures that the resolver reads alike."""
    return key_of(text_of(chain))


def key_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def text_of(chain: Chain) -> str:
    element, *look_alikes = map(portable, (chain.fingerprint.element, *chain.fingerprint.look_alikes))
    own = own_queries(element)
    lines = [
        f"look-alikes\t{len(look_alikes)}",
        *table_of([element, *map(as_read, look_alikes)]),
        "",
        *(line_of(each, own) for each in chain.locators),
    ]
    return _FRAME.join(["\n".join(lines).rstrip("\n"), *map(text_of, chain.frames)])


def read_element(store: Path, key: str) -> str:
    """Its text, which is checked and not yet parsed: a passing run needs no more."""
    file = element_file(store, key)
    if not file.is_file():
        raise InputError(f"{file} is missing. {_REMEDY}")
    text = read_text(file, remedy=_REMEDY).replace("\r\n", "\n").rstrip("\n")
    if key_of(text) != key:
        raise InputError(f"{file} is damaged: its text does not fit its name. {_REMEDY}")
    return text


def write_element(store: Path, text: str) -> None:
    key = key_of(text)
    with suppress(InputError):
        read_element(store, key)
        return
    write_atomically(element_file(store, key), f"{text}\n")


@lru_cache(maxsize=1024)
def chain_in(text: str) -> Chain:
    try:
        own, *frames = map(_chain_without_frames, text.split(_FRAME))
    except (DecodeError, ValueError, LookupError, TypeError) as error:
        raise InputError(
            f"The stored element {key_of(text)} cannot be read: {error}. Upgrade Surefoot."
        ) from None
    return replace(own, frames=tuple(frames))


def _chain_without_frames(text: str) -> Chain:
    fingerprint, _, locators = text.partition("\n\n")
    heading, *table = fingerprint.split("\n")
    element, *look_alikes = descriptions_in(table, 1 + int(heading.partition("\t")[2]))
    own = own_queries(element)
    return Chain(
        version=FORMAT_VERSION,
        locators=tuple(ranked_in(line, own) for line in locators.split("\n") if line),
        fingerprint=Fingerprint(element, tuple(look_alikes)),
    )
