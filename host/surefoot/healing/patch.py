"""Turns a run's heals into one diff. A spelling changes only if the change suits every use that was seen."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from surefoot.claims.comparing import lost_claims
from surefoot.claims.from_locator import claims_of
from surefoot.errors import NotExpressible, SurefootError
from surefoot.healing.results import Heal, LiveLookup, Outcome
from surefoot.healing.source_locations import SourceLocation, SourceLocations, respelled, spells
from surefoot.model.locator import Locator
from surefoot.source.action_or_check import purpose_of
from surefoot.source.claims import claims_of_lookup
from surefoot.source.rewriting import unified_diff
from surefoot.source.scripts import Script, parse_script


class Patch(Struct, frozen=True):
    diff: str
    written: dict[Heal, str]
    """The new locator of each heal that is in the diff."""
    left: dict[Heal, str]
    """Why each of the others is not."""


def make_patch(root: Path, outcomes: Sequence[Outcome]) -> Patch:
    locations = SourceLocations(root, sorted({module for each in outcomes for module in each.modules}))
    working = {asked for each in outcomes for asked in each.working}
    doubted = {asked for each in outcomes for asked in each.doubted}
    proven = {heal for each in outcomes if each.passed and not each.is_tainted for heal in each.heals}
    written: dict[Heal, str] = {}
    left: dict[Heal, str] = {}
    groups: defaultdict[SourceLocation, list[Heal]] = defaultdict(list)
    for heal in (heal for each in outcomes for heal in each.heals):
        try:
            groups[_only(locations.find(heal.asked))].append(heal)
        except SurefootError as error:
            left[heal] = str(error)

    changed: dict[str, Script] = {}
    for location, heals in groups.items():
        original = locations.script(location.file)
        try:
            if proven.isdisjoint(heals):
                raise NotExpressible(
                    "Its test did not pass, or took a suggestion, so nothing shows that the heal was right."
                )
            _check_not_among(working, "still works", location, locations)
            _check_not_among(doubted, "was not healed", location, locations)
            _check_serves_no_list(original, location)
            text, new = _rewritten(original, changed.get(location.file, original), location, heals)
        except SurefootError as error:
            left |= dict.fromkeys(heals, str(error))
        else:
            changed[location.file] = parse_script(text, "python", original.path)
            written |= dict.fromkeys(heals, heals[0].asked.code_of(new))
    diffs = (unified_diff(file, locations.script(file).text, changed[file].text) for file in sorted(changed))
    return Patch("".join(diffs), written, left)


def _only(found: Sequence[SourceLocation]) -> SourceLocation:
    if not found:
        raise NotExpressible("It is computed at run time, or spelled outside the rootdir.")
    if len(found) > 1:
        raise NotExpressible(f"It is spelled in several files: {', '.join(each.file for each in found)}.")
    return found[0]


def _check_not_among(
    others: set[LiveLookup], fate: str, location: SourceLocation, locations: SourceLocations
) -> None:
    for asked in sorted(others, key=lambda each: each.stack):
        if (
            asked.tool == location.lookup.tool
            and asked.lookup == location.lookup
            and location in locations.find(asked)
        ):
            where = " at {}:{}".format(*asked.stack[-1]) if asked.stack else ""
            raise NotExpressible(f"The same spelling {fate}{where}.")


def _check_serves_no_list(script: Script, location: SourceLocation) -> None:
    for use in script.uses:
        if use.is_list and location.lookup.calls in (
            use.found.links[-1].calls,
            use.lookup and use.lookup.calls,
        ):
            raise NotExpressible(f"The same spelling is used for a list at {location.file}:{use.line}.")


def _rewritten(
    original: Script, script: Script, location: SourceLocation, heals: Sequence[Heal]
) -> tuple[str, Locator]:
    before, now = (sum(spells(use, location.lookup) for use in each.uses) for each in (original, script))
    if now > before:
        raise NotExpressible("Another repair in this file took its spelling. Apply the patch and run again.")
    shared = [new for new in heals[0].replacements if all(new in each.replacements for each in heals)]
    obstacles = (each.obstacle for each in heals if not each.replacements)
    reason = next(obstacles, "The same spelling was healed to different elements.")
    if purpose_of(original, location.lookup) == "check":
        # The heals may all have been actions, which take a synonym.
        claims = claims_of_lookup(location.lookup)
        kept = [new for new in shared if not lost_claims(claims, claims_of(new), is_acted_on=False)]
        reason = "The same spelling serves a check, whose text must not change." if shared else reason
        shared = kept
    for new in shared:
        try:
            return respelled(script, location, new), new
        except NotExpressible as error:
            reason = str(error)
    raise NotExpressible(reason)
