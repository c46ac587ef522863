"""Turns a run's heals into one diff. A spelling changes only if the change suits every use that was seen."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from surefoot.claims.comparing import added_texts, lost_claims
from surefoot.claims.from_locator import claims_of
from surefoot.errors import InputError, NotExpressible, SurefootError
from surefoot.healing.results import Heal, LiveLookup, Outcome
from surefoot.healing.selection import EVERY_HEAL, Selection, short_id
from surefoot.healing.source_locations import SourceLocation, SourceLocations, respelled
from surefoot.healing.written_locators import WrittenLocator, code_as_written, new_code, written_locator
from surefoot.model.locator import Locator
from surefoot.source.action_or_check import purpose_of
from surefoot.source.claims import claims_of_lookup
from surefoot.source.rewriting import unified_diff
from surefoot.source.scripts import Script, parse_script

_UNPROVEN = "Its test did not pass, or took a suggestion, so nothing shows that the heal was right."


class Change(Struct, frozen=True):
    """One broken spelling and its new locator, for however many tests use it."""

    id: str
    heals: tuple[Heal, ...]
    tests: tuple[str, ...]
    is_suggestion: bool
    old: WrittenLocator
    new: str
    """In the language of the file. Empty if the element has no locator."""
    diff: str = ""
    """Of this change alone, whether or not it is in the patch."""
    obstacle: str = ""
    """Why it cannot be written."""
    is_in_patch: bool = False


class Patch(Struct, frozen=True):
    diff: str
    texts: dict[str, str]
    """The new text of each changed file, with its byte-order mark and line ends."""
    changes: tuple[Change, ...]
    """Every heal and suggestion, selected or not, by file and line."""

    @property
    def written(self) -> dict[Heal, str]:
        """The new locator of each heal and suggestion that is in the diff."""
        return {heal: each.new for each in self.changes if each.is_in_patch for heal in each.heals}

    @property
    def left(self) -> dict[Heal, str]:
        """Why each heal that cannot be written is not."""
        heals = (each for each in self.changes if each.obstacle and not each.is_suggestion)
        return {heal: each.obstacle for each in heals for heal in each.heals}


class _Spelling(Struct):
    old: WrittenLocator
    is_suggestion: bool
    uses: list[tuple[Outcome, Heal]] = []


def make_patch(
    root: Path, outcomes: Sequence[Outcome], selection: Selection = EVERY_HEAL, *, needs_proof: bool = True
) -> Patch:
    """Without `needs_proof`, a heal counts though no test has passed with it. A wrong id is an InputError."""
    locations = SourceLocations(root, sorted({module for each in outcomes for module in each.modules}))
    spellings = _spellings(outcomes, locations)
    selection.check({name: each.is_suggestion for name, each in spellings.items()})
    changed: dict[str, Script] = {}
    taken: dict[SourceLocation, Change] = {}
    changes = []
    # Suggestions first: an accepted one settles its spelling for the heals too.
    for name, spelling in sorted(spellings.items(), key=lambda each: not each[1].is_suggestion):
        old, heals = spelling.old, tuple(heal for _, heal in spelling.uses)
        tests = tuple(dict.fromkeys(outcome.test for outcome, _ in spelling.uses))
        best = next((new_code(old, each.asked, new) for each in heals for new in each.replacements), "")
        change = Change(name, heals, tests, spelling.is_suggestion, old, best)
        is_chosen = selection.takes(name, is_suggestion=spelling.is_suggestion)
        if len(old.locations) == 1 and (rival := taken.get(old.locations[0])):
            if not spelling.is_suggestion:
                changes.append(replace(change, new=rival.new, diff=rival.diff, is_in_patch=True))
                continue
            if is_chosen:
                raise InputError(f"{rival.id} and {name} replace the same locator. Accept one of them.")
        try:
            location = _only(old.locations)
            original = locations.script(location.file)
            _check_may_change(spelling, location, locations, outcomes, needs_proof=needs_proof)
            suited = [*heals, *_heals_beside(spelling, spellings.values())]
            if _first_spelled_at(location, (asked for each in outcomes for asked in each.counted), locations):
                suited = [*map(_not_narrowed, suited)]
            text, new = _rewritten(original, original, location, suited)
            diff = unified_diff(location.file, original.text, text)
            change = replace(change, new=code_as_written(old, heals[0].asked, new, original, text), diff=diff)
            if is_chosen:
                if location.file in changed:
                    only_new = [replace(heals[0], replacements=(new,))]
                    text, _ = _rewritten(original, changed[location.file], location, only_new)
                changed[location.file] = parse_script(text, original.language, original.path)
                change = taken[location] = replace(change, is_in_patch=True)
        except SurefootError as error:
            change = replace(change, obstacle=str(error))
        changes.append(change)
    texts = {file: changed[file].text for file in sorted(changed)}
    diffs = (unified_diff(file, locations.script(file).text, text) for file, text in texts.items())
    return Patch(
        "".join(diffs), texts, tuple(sorted(changes, key=lambda each: (each.old.file, each.old.line)))
    )


def _spellings(outcomes: Sequence[Outcome], locations: SourceLocations) -> dict[str, _Spelling]:
    """By id. An id holds no line number, so it outlasts the other changes to its file."""
    spellings: dict[str, _Spelling] = {}
    for outcome in outcomes:
        for heals, is_suggestion in ((outcome.heals, False), (outcome.taken + outcome.suggestions, True)):
            for heal in heals:
                old = written_locator(heal.asked, locations)
                offered = (heal.element, heal.best) if is_suggestion else ()
                name = short_id(old.file, heal.asked.code, *offered)
                spellings.setdefault(name, _Spelling(old, is_suggestion)).uses.append((outcome, heal))
    return spellings


def _heals_beside(suggestion: _Spelling, spellings: Iterable[_Spelling]) -> list[Heal]:
    """Where other tests healed the spelling, a suggestion's locator must suit them as well."""
    healed = (each for each in spellings if suggestion.is_suggestion and not each.is_suggestion)
    return [heal for each in healed if each.old == suggestion.old for _, heal in each.uses]


def _check_may_change(
    spelling: _Spelling,
    location: SourceLocation,
    locations: SourceLocations,
    outcomes: Sequence[Outcome],
    *,
    needs_proof: bool,
) -> None:
    is_proven = any(outcome.passed and not outcome.is_tainted for outcome, _ in spelling.uses)
    if needs_proof and not (is_proven or spelling.is_suggestion):
        raise NotExpressible(_UNPROVEN)
    # Whoever accepts a suggestion has answered the doubt that led to it, and no other.
    answered = {(outcome.test, heal.asked) for outcome, heal in spelling.uses if spelling.is_suggestion}
    doubted = {asked for each in outcomes for asked in each.doubted if (each.test, asked) not in answered}
    _check_not_among(
        {asked for each in outcomes for asked in each.working}, "still works", location, locations
    )
    _check_not_among(doubted, "was not healed", location, locations)
    _check_serves_no_list(locations.script(location.file), location)


def _only(found: Sequence[SourceLocation]) -> SourceLocation:
    if not found:
        raise NotExpressible(
            "No file of the project spells it now: it is computed at run time, or was changed since the run."
        )
    if len(found) > 1:
        raise NotExpressible(f"It is spelled in several files: {', '.join(each.file for each in found)}.")
    return found[0]


def _check_not_among(
    others: set[LiveLookup], fate: str, location: SourceLocation, locations: SourceLocations
) -> None:
    if asked := _first_spelled_at(location, others, locations):
        where = " at {}:{}".format(*asked.stack[-1]) if asked.stack else ""
        raise NotExpressible(f"The same spelling {fate}{where}.")


def _first_spelled_at(
    location: SourceLocation, lookups: Iterable[LiveLookup], locations: SourceLocations
) -> LiveLookup | None:
    equal = (each for each in lookups if each.tool == location.lookup.tool and each.lookup == location.lookup)
    return next(
        (each for each in sorted(equal, key=lambda each: each.stack) if location in locations.find(each)),
        None,
    )


def _not_narrowed(heal: Heal) -> Heal:
    """A check that no error shows would pass over every other error, once it names this one's words."""
    claims = claims_of_lookup(heal.asked.lookup)
    kept = tuple(new for new in heal.replacements if not added_texts(claims, new))
    obstacle = "The same spelling serves a list or an absence check, and only its words find the element."
    return replace(heal, replacements=kept, obstacle=heal.obstacle or obstacle * (not kept))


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
    before, now = (sum(location.is_spelled_by(use) for use in each.uses) for each in (original, script))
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
