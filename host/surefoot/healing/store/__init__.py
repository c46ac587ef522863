"""`.surefoot/`: what each test's look-ups found when it passed. docs/reference/store.md has the format."""

from surefoot.healing.store.elements import element_key
from surefoot.healing.store.entries import FORMAT_VERSION, Key, Origin, Use, origin_of
from surefoot.healing.store.paths import FOLDER, file_for, files_in, readable
from surefoot.healing.store.pruning import Pruned, prune
from surefoot.healing.store.search import learnt_chains
from surefoot.healing.store.selectors import stored_name
from surefoot.healing.store.store_file import Entry, Learnt, Mask, StoreFile

__all__ = [
    "FOLDER",
    "FORMAT_VERSION",
    "Entry",
    "Key",
    "Learnt",
    "Mask",
    "Origin",
    "Pruned",
    "StoreFile",
    "Use",
    "element_key",
    "file_for",
    "files_in",
    "learnt_chains",
    "origin_of",
    "prune",
    "readable",
    "stored_name",
]
