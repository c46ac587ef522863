"""Whether a candidate is in the recorded element's dialog, and by the text that said what it acts on."""

from collections.abc import Iterator

from surefoot.matching.recognition.comparison import Comparison
from surefoot.matching.recognition.doubt import Doubt
from surefoot.matching.recognition.wording import Change
from surefoot.model.fingerprint import Mention

_WORDS_OF_A_NAME = 4


def doubts_of_notes(pair: Comparison) -> Iterator[Doubt]:
    then, now = pair.then, pair.now
    if then.in_dialog != now.in_dialog and then.description.context:
        reason = "it is in a dialog" if now.in_dialog else "it is not in the dialog"
        yield Doubt("context", reason, rules_out=not pair.is_rewritten)
    is_needed = _needs_notes(pair)
    losses = pair.lost("dialog", "note") if is_needed else pair.lost("dialog")
    gained = pair.gained("dialog", "note", "row") if is_needed else pair.gained("dialog")
    for lost in losses if gained else ():
        heir, found = pair.heir(lost, gained)
        if _says_something_else(pair, lost, found):
            yield pair.doubt(lost, [heir], rules_out=pair.is_untouched and _names_another(pair, lost, found))


def _needs_notes(pair: Comparison) -> bool:
    """A link's address, a field's label and a row say what an element is about. A lone button does not."""
    then, recorded = pair.then, pair.recorded
    is_known_by_place = then.family != "static" and not then.says and bool(recorded.doubles)
    return (then.family == "action" or is_known_by_place) and not (pair.is_vouched_for or recorded.names)


def _says_something_else(pair: Comparison, lost: Mention, found: Change) -> bool:
    if found.is_renumbering and (pair.recorded.is_announced or (pair.then.address and lost.kind == "note")):
        return False
    if found.is_extension and not (found.is_opposite or found.is_weighty):
        return False
    return not pair.is_rewritten or found.is_filled_in or (lost.kind == "dialog" and not found.kept)


def _names_another(pair: Comparison, lost: Mention, found: Change) -> bool:
    """As against a sentence that was edited, or a number that may be another run's."""
    if found.is_renumbering or (found.is_mostly_kept and len(found.lost) != len(found.gained)):
        return False
    is_a_name = not found.kept and max(len(found.lost), len(found.gained)) <= _WORDS_OF_A_NAME
    return lost.kind == "dialog" or (lost == pair.ours[0] and (found.is_filled_in or is_a_name))
