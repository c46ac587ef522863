"""The fingerprints that the pytest plugin learnt for a locator, found by the locator alone."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from surefoot.chains.chain import Chain
from surefoot.dialects import literals
from surefoot.healing.store import FOLDER, WITHIN_AN_ELEMENT, read_findings
from surefoot.source.conversion import selenium_lookup, strategy_named
from surefoot.source.lookup import Lookup
from surefoot.source.scripts import parse_lookup

_QUOTED = r'"(?:\\.|[^"\\])*"'
_LINK = re.compile(rf"(?:{_QUOTED}|'[^']*'|(?! >> ).)+")
# How Playwright spells each method in the selectors under which the plugin keeps its findings.
_METHODS = {
    rf"internal:role=(\w+)(?:\[name=({_QUOTED})([is])\])?": "get_by_role",
    rf"internal:(text|label)=({_QUOTED})([is])": "get_by_{}",
    rf"internal:attr=\[(placeholder|title)=({_QUOTED})([is])\]": "get_by_{}",
    rf"internal:attr=\[(alt)=({_QUOTED})([is])\]": "get_by_alt_text",
    rf"internal:testid=\[([\w-]+)=({_QUOTED})()s\]": "get_by_test_id",
}


def remembered_chains(script: Path, lookup: Lookup) -> list[Chain]:
    """From the nearest `.surefoot/` above the script, or above the working folder."""
    folders = (each / FOLDER for each in (*script.resolve().parents, Path.cwd(), *Path.cwd().parents))
    folder = next(filter(Path.is_dir, folders), None)
    chains: list[Chain] = []
    for file in sorted(folder.rglob("*.json")) if folder else ():
        for (key, _), found in read_findings(file).items():
            if isinstance(found, Chain) and found not in chains and _is_key_of(key, lookup):
                chains.append(found)
    return chains


def _is_key_of(key: str, lookup: Lookup) -> bool:
    if lookup.tool == "playwright":
        return parse_lookup(".".join(_calls(key)), "python") == lookup
    by, _, value = key.removeprefix(WITHIN_AN_ELEMENT).partition("=")
    return bool(strategy_named(by)) and selenium_lookup(by, value).calls == lookup.calls[-1:]


def _calls(selector: str) -> Iterator[str]:
    position = 0
    while link := _LINK.match(selector, position):
        yield _call(link[0])
        position = link.end() + len(" >> ")


def _call(link: str) -> str:
    for pattern, method in _METHODS.items():
        if found := re.fullmatch(pattern, link):
            kind, text, case = found.groups()
            exact = ", exact=True" if case == "s" else ""
            if method != "get_by_role":
                return f"{method.format(kind)}({text}{exact})"
            return f'get_by_role("{kind}", name={text}{exact})' if text else f'get_by_role("{kind}")'
    if found := re.fullmatch(rf"internal:has-text=({_QUOTED})i", link):
        return f"filter(has_text={found[1]})"
    if found := re.fullmatch(rf"internal:has=({_QUOTED})", link):
        return f"filter(has=page.{'.'.join(_calls(json.loads(found[1])))})"
    if found := re.fullmatch(r"nth=(-?\d+)", link):
        return f"nth({found[1]})"
    return "content_frame" if link == "internal:control=enter-frame" else f"locator({literals.python(link)})"
