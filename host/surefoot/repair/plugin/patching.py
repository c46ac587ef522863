"""From a run's heals to one diff. A spelling changes only if the change suits every use that was seen."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from surefoot.errors import NotExpressible, SurefootError
from surefoot.repair.plugin.events import Asked, Heal, Outcome, Replacement
from surefoot.repair.plugin.spellings import Spelling, Spellings, lookup_of, respelled, spells
from surefoot.repair.rewriting import unified_diff
from surefoot.repair.scripts import Script, parse_script


class Patch(Struct, frozen=True):
    diff: str
    written: dict[Heal, str]
    """The new locator of each heal that is in the diff."""
    left: dict[Heal, str]
    """Why each of the others is not."""


def make_patch(root: Path, outcomes: Sequence[Outcome]) -> Patch:
    spellings = Spellings(root, sorted({module for each in outcomes for module in each.modules}))
    working = {asked for each in outcomes for asked in each.working}
    proven = {heal for each in outcomes if each.passed for heal in each.heals}
    written: dict[Heal, str] = {}
    left: dict[Heal, str] = {}
    groups: defaultdict[Spelling, list[Heal]] = defaultdict(list)
    for heal in (heal for each in outcomes for heal in each.heals):
        try:
            groups[_only(spellings.find(heal.asked, heal.old))].append(heal)
        except SurefootError as error:
            left[heal] = str(error)

    changed: dict[str, Script] = {}
    for spelling, heals in groups.items():
        original = spellings.script(spelling.file)
        try:
            if proven.isdisjoint(heals):
                raise NotExpressible("Its test did not pass, so nothing shows that the heal was right.")
            _check_not_in_use(spelling, heals[0], working, spellings)
            text, new = _rewritten(original, changed.get(spelling.file, original), spelling, heals)
        except SurefootError as error:
            left |= dict.fromkeys(heals, str(error))
        else:
            changed[spelling.file] = parse_script(text, "python", original.path)
            written |= dict.fromkeys(heals, new.code)
    diffs = (unified_diff(file, spellings.script(file).text, changed[file].text) for file in sorted(changed))
    return Patch("".join(diffs), written, left)


def _only(found: Sequence[Spelling]) -> Spelling:
    if not found:
        raise NotExpressible("It is computed at run time, or spelled outside the rootdir.")
    if len(found) > 1:
        raise NotExpressible(f"It is spelled in several files: {', '.join(each.file for each in found)}.")
    return found[0]


def _check_not_in_use(spelling: Spelling, heal: Heal, working: set[Asked], spellings: Spellings) -> None:
    for asked in sorted(working, key=lambda each: each.stack):
        is_same = asked.tool == heal.asked.tool and (
            asked.selector == heal.asked.selector
            if asked.tool == "playwright"
            else lookup_of(asked, heal.old) == spelling.lookup
        )
        if is_same and spelling in spellings.find(asked, heal.old):
            where = " at {}:{}".format(*asked.stack[-1]) if asked.stack else ""
            raise NotExpressible(f"The same spelling still works{where}.")
    for use in spellings.script(spelling.file).uses:
        if use.is_list and spelling.lookup.calls in (
            use.found.links[-1].calls,
            use.lookup and use.lookup.calls,
        ):
            raise NotExpressible(f"The same spelling is used for a list at {spelling.file}:{use.line}.")


def _rewritten(
    original: Script, script: Script, spelling: Spelling, heals: Sequence[Heal]
) -> tuple[str, Replacement]:
    before, now = (sum(spells(use, spelling.lookup) for use in each.uses) for each in (original, script))
    if now > before:
        raise NotExpressible("Another repair in this file took its spelling. Apply the patch and run again.")
    shared = [new for new in heals[0].replacements if all(new in each.replacements for each in heals)]
    reason = "No locator is unique to the healed element."
    if not shared and all(each.replacements for each in heals):
        reason = "The same spelling was healed to different elements."
    for new in shared:
        try:
            return respelled(script, spelling, new.locator), new
        except NotExpressible as error:
            reason = str(error)
    raise NotExpressible(reason)
