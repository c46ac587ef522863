"""Whether a candidate is in the recorded element's dialog, and by the text that said what it acts on."""

from collections.abc import Iterator

from surefoot.matching.recognition.comparison import Comparison
from surefoot.matching.recognition.doubt import Doubt
from surefoot.matching.recognition.wording import Change, wording_of
from surefoot.model.fingerprint import Mention

_WORDS_OF_A_NAME = 4
_LONGEST_UNIT = 7


def doubts_of_notes(pair: Comparison) -> Iterator[Doubt]:
    then, now = pair.then, pair.now
    if then.in_dialog != now.in_dialog and then.description.context:
        reason = "it is in a dialog" if now.in_dialog else "it is not in the dialog"
        yield Doubt("context", reason, rules_out=not pair.is_rewritten)
    needed = _needed_notes(pair)
    losses = [each for each in pair.lost("dialog", "note") if each.kind == "dialog" or each in needed]
    gained = pair.gained("dialog", "note", "row") if needed else pair.gained("dialog")
    for lost in losses if gained else ():
        heir, found = pair.heir(lost, gained)
        if _says_something_else(pair, lost, found):
            yield pair.doubt(lost, [heir], rules_out=pair.is_untouched and _names_another(pair, lost, found))


def _needed_notes(pair: Comparison) -> list[Mention]:
    """A link's address and a row say what an element is about. A lone button needs all the text beside it."""
    then, recorded = pair.then, pair.recorded
    notes = [each for each in pair.ours if each.kind == "note" and wording_of(each.text).spelled]
    if recorded.names or pair.leads_to_the_same or then.family == "frame":
        return []
    if then.family == "action" or (recorded.doubles and not (then.says or pair.is_vouched_for)):
        return notes
    # A field or a text needs the question or term before it, and its unit. What else follows it is help.
    after = then.description.after
    questions = [each for each in notes if not any(each.text.startswith(text) for text in after)]
    if then.family in ("entry", "choice"):
        # A form's introduction is a whole sentence, and is not about its first field.
        questions = [each for each in questions[:1] if not each.text.endswith((".", "!", "。"))]
    units = [each for each in notes if (each.text,) == after[:1] and len(each.text) <= _LONGEST_UNIT]
    is_a_figure = then.family == "static" and not then.has_letters  # Its caption is checked.
    return [] if pair.has_other_markup or is_a_figure else [*questions[:1], *units]


def _says_something_else(pair: Comparison, lost: Mention, found: Change) -> bool:
    if found.is_renumbering and (pair.recorded.is_announced or (pair.then.address and lost.kind == "note")):
        return False
    if found.is_extension and not (found.is_opposite or found.is_weighty):
        return False
    # A form's introduction may be rewritten, where the button's own name says what it is for.
    is_prose = lost.kind == "note" and len(found.kept) > _WORDS_OF_A_NAME < len(found.words)
    if is_prose and pair.is_named_alike and not found.is_opposite:
        return False
    return not pair.is_rewritten or found.is_filled_in or (lost.kind == "dialog" and not found.kept)


def _names_another(pair: Comparison, lost: Mention, found: Change) -> bool:
    """As against a sentence that was edited, or a number that may be another run's."""
    if found.is_renumbering or (found.is_mostly_kept and len(found.lost) != len(found.gained)):
        return False
    is_a_name = not found.kept and max(len(found.lost), len(found.gained)) <= _WORDS_OF_A_NAME
    return lost.kind == "dialog" or (lost == pair.ours[0] and (found.is_filled_in or is_a_name))
