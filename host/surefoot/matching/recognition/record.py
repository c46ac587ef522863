"""Whether a candidate is in the recorded element's row or card, and in its column."""

from collections.abc import Iterator, Sequence

from surefoot.matching.profile import Profile
from surefoot.matching.recognition.comparison import Comparison
from surefoot.matching.recognition.doubt import Doubt, quoted
from surefoot.matching.recognition.recorded import is_status, names_a_record
from surefoot.matching.recognition.wording import Change, change, wording_of
from surefoot.model.fingerprint import Mention


def doubts_of_record(pair: Comparison) -> Iterator[Doubt]:
    lost = [each for each in pair.recorded.names if not pair.has(each)]
    yield from _of_lost_names(pair, lost) if lost else _of_order(pair)
    yield from _of_repeats(pair)
    yield from _of_values(pair)
    yield from _of_column(pair)


def _of_lost_names(pair: Comparison, lost: Sequence[Mention]) -> Iterator[Doubt]:
    """The first name must be there. The others may be dropped, but not replaced."""
    recorded = pair.recorded
    gained = [each for each in pair.gained("row") if names_a_record(each)]
    changes = [pair.heir(each, gained)[1] for each in lost if gained]
    if changes and all(each.is_renumbering for each in changes) and _name_no_record(pair, lost):
        return
    if lost[0] is recorded.names[0] and not recorded.leads_its_row:
        yield pair.doubt(lost[0], gained, rules_out=not _may_be_its_row(pair, lost, changes))
    elif any(each.is_swap and (each.is_mostly_kept or not pair.is_rewritten) for each in changes):
        is_most = 2 * len(lost) > len(recorded.names) + recorded.leads_its_row
        yield pair.doubt(lost[0], gained, rules_out=is_most and pair.is_untouched)
    elif any(ours.column == theirs.column != "" for ours in lost for theirs in gained):
        yield pair.doubt(lost[0], gained)


def _name_no_record(pair: Comparison, numbers: Sequence[Mention]) -> bool:
    """The number of what was just made, or one that every row had, such as a version."""
    repeats = pair.recorded.repeats
    if not repeats:
        return pair.recorded.is_announced and not numbers[0].column
    is_in_every_row = len(repeats) > 1 and all(each in twin.row for twin in repeats for each in numbers)
    return is_in_every_row and not pair.is_untouched


def _may_be_its_row(pair: Comparison, lost: Sequence[Mention], changes: Sequence[Change]) -> bool:
    """For a row that has lost its first name."""
    recorded = pair.recorded
    if not changes:
        return pair.is_rewritten
    first, has_others = changes[0], len(lost) < len(recorded.names)
    if pair.is_rewritten and (has_others or not recorded.repeats or first.is_extension):
        return True
    # The test may have made this record again, under its old name and a new number.
    has_its_key = recorded.repeats and any(each.text in recorded.keys for each in recorded.names[1:])
    return not first.words or bool(first.is_renumbering and len(lost) == 1 and has_its_key)


def _of_order(pair: Comparison) -> Iterator[Doubt]:
    """With no headers, only their order tells "Ann pays Bob" from "Bob pays Ann"."""
    names = pair.recorded.names
    if names and pair.recorded.repeats and not (pair.has_other_markup or names[0].column):
        ours = [*dict.fromkeys(each.text for each in names)]
        theirs = [*dict.fromkeys(each.text for each in pair.now.row if each.text in ours)]
        if len(ours) == len(theirs) and ours != theirs:
            yield Doubt("record", "its row has the same names in another order")


def _of_repeats(pair: Comparison) -> Iterator[Doubt]:
    """Of what set the element apart from each of its repeats, something must be left."""
    for twin in pair.recorded.repeats:
        apart = _what_sets_apart(pair, twin)
        if apart and not any(map(pair.has, apart)):
            yield pair.doubt(apart[0], rules_out=not pair.is_rewritten)
            return
    # "In review" is a status in a table, and the name of a column of cards.
    for first in pair.then.row[:1] if pair.recorded.repeats else ():
        if is_status(first.text) and not (first.column or pair.has(first)):
            yield pair.doubt(first, pair.gained("row"))


def _what_sets_apart(pair: Comparison, twin: Profile) -> list[Mention]:
    """Names if there are any, else values or statuses. Nothing, where its own id or name does it."""
    recorded = pair.recorded
    is_named = pair.is_named_alike or (pair.is_vouched_for and pair.then.family != "action")
    if is_named and twin.ids != pair.then.ids and (pair.is_rewritten or not recorded.names):
        return []
    shared = {each.text for each in twin.mentions}
    apart = [each for each in recorded.mentions if each.text not in shared]
    names = [each for each in apart if names_a_record(each) and each.kind != "note"]
    return names or [each for each in apart if recorded.needs_values or is_status(each.text)]


def _of_values(pair: Comparison) -> Iterator[Doubt]:
    recorded = pair.recorded
    if not recorded.needs_values or (pair.is_rewritten and pair.is_vouched_for):
        return
    valued = [each for each in recorded.mentions if wording_of(each.text).values]
    keys = [each for each in valued if each.text in recorded.keys and recorded.doubles]
    dates = [each for each in valued if each.kind != "row" and wording_of(each.text).has_date]
    for each in (keys or dates)[:1]:
        if not pair.has(each):
            yield pair.doubt(each, rules_out=not pair.is_rewritten)


def _of_column(pair: Comparison) -> Iterator[Doubt]:
    ours, theirs = pair.then.column, next((each.text for each in pair.theirs if each.kind == "column"), "")
    found = change(*(wording_of(each, keep_values=pair.recorded.needs_values) for each in (ours, theirs)))
    # A button says itself what it does, whatever its column is called.
    is_a_cell = pair.then.family != "action" or any(each.column != ours for each in pair.recorded.repeats)
    if ours and theirs and is_a_cell and not found.is_none and (found.is_swap or not pair.is_rewritten):
        yield Doubt("record", f"it is in the column {quoted(theirs)}, not {quoted(ours)}", found.is_swap)
