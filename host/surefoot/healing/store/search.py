"""Finds what any test learnt for a locator."""

from pathlib import Path

from surefoot.chains.chain import Chain
from surefoot.healing.store.elements import chain_in, element_key, read_element
from surefoot.healing.store.entries import NOTHING, read_entries
from surefoot.healing.store.paths import FOLDER, files_in
from surefoot.healing.store.selectors import is_name_of
from surefoot.model.lookup import Lookup


def learnt_chains(script: Path, lookup: Lookup) -> list[Chain]:
    """Of any test, from the nearest `.surefoot/` above the script, or above the working folder."""
    folders = (each / FOLDER for each in (*script.resolve().parents, Path.cwd(), *Path.cwd().parents))
    if not (store := next(filter(Path.is_dir, folders), None)):
        return []
    chains: dict[str, Chain] = {}
    for file in files_in(store):
        for (name, _), each in read_entries(file).entries.items():
            if each.found == NOTHING or not is_name_of(name, lookup):
                continue
            if isinstance(each.found, Chain):
                chains.setdefault(element_key(each.found), each.found)
            elif each.found not in chains:
                chains[each.found] = chain_in(read_element(store, each.found))
    return [*chains.values()]
