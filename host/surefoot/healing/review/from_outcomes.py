"""The review of a suite's run, or of its traces."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from surefoot.healing.patch import Change, Patch
from surefoot.healing.results import Failure, Outcome
from surefoot.healing.review.entries import Entry, Flags, Kind, Review
from surefoot.healing.selection import short_id
from surefoot.healing.source_locations import SourceLocations
from surefoot.healing.written_locators import WrittenLocator, written_locator
from surefoot.model.picture import Photo, Picture

_TRACE_FLAGS = Flags("--write")


def review_of(root: Path, outcomes: Sequence[Outcome], patch: Patch, flags: Flags = _TRACE_FLAGS) -> Review:
    """`patch` is of the same outcomes."""
    return Review((*map(_change_entry, patch.changes), *_failure_entries(root, outcomes)), flags)


def _change_entry(change: Change) -> Entry:
    # The least sure, so that one entry for many uses hides no doubt.
    heal = min(change.heals, key=lambda each: each.confidence)
    alike = [each for each in change.heals if each.element == heal.element]
    return Entry(
        id=change.id,
        kind="suggestion" if change.is_suggestion else "heal",
        title=heal.element,
        reason=heal.reason,
        tests=change.tests,
        file=change.old.file,
        line=change.old.line,
        old=_shown(change.old),
        new=change.new,
        confidence=heal.confidence,
        before=_best(each.before for each in alike),
        after=_best(each.after for each in alike),
        diff=change.diff,
        obstacle=change.obstacle,
        is_selected=change.is_in_patch,
    )


def _failure_entries(root: Path, outcomes: Sequence[Outcome]) -> Iterator[Entry]:
    locations = SourceLocations(root, sorted({module for each in outcomes for module in each.modules}))
    groups: defaultdict[str, list[tuple[str, Failure, WrittenLocator]]] = defaultdict(list)
    for outcome in outcomes:
        suggested = {each.asked for each in outcome.suggestions}
        for failure in outcome.failures:
            if failure.is_refusal and failure.asked in suggested:
                continue
            old = _written(failure, locations)
            # One locator can fail its checks in many ways, but is gone in only one.
            detail = "" if failure.is_refusal and failure.asked else failure.reason
            groups[short_id("failure", old.file, old.code, detail)].append((outcome.test, failure, old))
    for name, group in groups.items():
        _, failure, old = group[0]
        kind: Kind = "refusal" if failure.is_refusal else "other"
        title, _, reason = failure.reason.partition("\n")
        yield Entry(
            id=name,
            kind=kind,
            title=title,
            reason=reason,
            tests=tuple(dict.fromkeys(test for test, _, _ in group)),
            file=old.file,
            line=old.line,
            old=_shown(old),
            before=failure.before,
            after=failure.after,
        )


def _written(failure: Failure, locations: SourceLocations) -> WrittenLocator:
    """A refusal is mended where its locator is spelled. Another failure is read where it happened."""
    old = written_locator(failure.asked, locations) if failure.asked else WrittenLocator("", 0, "")
    stack = failure.stack or (failure.asked.stack if failure.asked else ())
    return (
        WrittenLocator(*stack[0], old.code, old.locations)
        if stack and not (failure.is_refusal and old.file)
        else old
    )


def _shown(old: WrittenLocator) -> str:
    """What no file spells was put together in the run, perhaps from a secret."""
    return old.code if old.locations or not old.code else "(computed, or no longer in the source)"


def _best(pictures: Iterable[Picture | None]) -> Picture | None:
    return max(filter(None, pictures), key=lambda each: isinstance(each, Photo), default=None)
