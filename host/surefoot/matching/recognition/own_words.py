"""Whether a candidate says what the recorded element said."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

from surefoot.matching.profile import Profile
from surefoot.matching.recognition.comparison import Comparison
from surefoot.matching.recognition.doubt import Doubt, quoted
from surefoot.matching.recognition.markup import leads_elsewhere, leads_near
from surefoot.matching.recognition.wording import Change, change, is_serial, wording_of
from surefoot.matching.recognition.wordless import has_its_icon
from surefoot.matching.words import VOCABULARY, destroys, is_plural, purposeful

_DRASTIC = frozenset([*VOCABULARY["drastic"], *VOCABULARY["destructive"]])
_ACTIONS = frozenset([*VOCABULARY["actions"], *_DRASTIC])
_SIMILAR_SPELLING = 0.7


def doubts_of_words(pair: Comparison) -> Iterator[Doubt]:
    """For two elements that both have words."""
    then, now = pair.then, pair.now

    def changed(texts: tuple[str, str]) -> Change:
        return change(*(wording_of(each, keep_values=pair.recorded.is_its_value) for each in texts))

    every = [(ours, theirs) for ours in then.says.values() for theirs in now.says.values()]
    alike = {way: (text, now.says[way]) for way, text in then.says.items() if way in now.says}
    if then.family == "static" and _has_values(then) and not _has_values(now):
        yield _doubt(every[0], rules_out=False)
    if any(changed(texts).is_none for texts in every):
        # "Delete" may be all that it shows, while its label tells a screen reader whom it deletes.
        for way, texts in alike.items():
            found = changed(texts)
            differs = found.is_swap or (way == "shown" and not found.is_none)
            if way != "placeholder" and differs and (found.is_opposite or not pair.is_rewritten):
                yield _doubt(texts, rules_out=way == "shown" or bool(found.kept))
        return
    nearest = [alike["shown"]] if "shown" in alike else every
    texts = min(nearest, key=lambda each: (changed(each).is_swap, len(changed(each).words)))
    found = changed(texts)
    if not (_is_another_runs_number(pair, found) or _is_forgiven(pair, found)):
        yield _doubt(texts, rules_out=_is_another(pair, found))


def _is_another_runs_number(pair: Comparison, found: Change) -> bool:
    """A counter on a link, the number of what was just made, or a code that stands alone to be read."""
    then, recorded = pair.then, pair.recorded
    if not found.is_renumbering or recorded.repeats or then.column:
        return False
    if found.is_ordinal:
        return pair.leads_to_the_same and any(map(is_plural, wording_of(then.wordings[0]).spelled[-2:-1]))
    is_a_code = then.family == "static" and then.description.role != "heading" and len(found.kept) <= 1
    has_its_caption = change(wording_of(then.caption), wording_of(pair.now.caption)).is_none
    return recorded.is_announced or (is_a_code and has_its_caption and not then.description.in_row)


def _is_forgiven(pair: Comparison, found: Change) -> bool:
    """Only a redesign rewords a control, and it does not change what the control does."""
    then, now = pair.then, pair.now
    if pair.is_rewritten and _is_unlabelled(then) and _is_unlabelled(now) and pair.recorded.names:
        return not found.is_opposite  # People know a row's checkbox by its row.
    if found.is_opposite or found.is_weighty or any(map(is_serial, found.lost)):
        return False
    if not pair.is_rewritten:
        return pair.has_other_markup and pair.is_vouched_for and found.is_extension
    # Two controls of one page often share an address, so one word or a name must vouch too.
    is_vouched_for = pair.is_vouched_for and (found.kept or pair.is_named_alike or then.family != "action")
    if is_vouched_for or (not then.has_letters and found.lost <= now.icon):
        return True
    if not found.kept or leads_elsewhere(then, now):
        return False
    # What an icon shows is what people go by. Its label is rewritten more freely.
    if "shown" not in now.says and has_its_icon(pair) and not found.kept & _DRASTIC:
        return True
    # A box that begins with the same word has not grown: it holds other things too.
    is_light = found.is_mostly_kept or (found.begins_alike and then.family != "static")
    if not (found.is_extension and is_light) or any(map(is_serial, found.gained)):
        return False
    unexplained = found.words - (then.identifiers & now.identifiers)
    return not (unexplained & _ACTIONS or (found.kept & _DRASTIC and unexplained - pair.recorded.subject))


def _is_another(pair: Comparison, found: Change) -> bool:
    """As against what may be the same in other words, and is worth a suggestion."""
    then, now = pair.then, pair.now
    if _is_unlabelled(then) and pair.is_rewritten:
        return False
    if found.is_opposite or destroys(found.kept | found.lost) != destroys(found.kept | found.gained):
        return True
    if pair.is_vouched_for or leads_near(then, now):
        return False
    if found.is_renumbering:
        return not pair.is_named_alike or bool(pair.recorded.repeats)
    if not pair.is_rewritten and (found.is_weighty or found.gained & _ACTIONS or leads_elsewhere(then, now)):
        return bool(found.gained)
    if pair.is_named_alike or found.is_extension:
        return False
    spellings = ("".join(sorted(each)) for each in (found.lost, found.gained))
    if Indel.normalized_similarity(*spellings) >= _SIMILAR_SPELLING:
        return not (pair.is_rewritten or found.kept & _ACTIONS) or bool(pair.recorded.names)
    if pair.is_rewritten:
        return not (found.kept or purposeful(then.meaning & now.meaning))
    return "shown" in then.says or not has_its_icon(pair) or bool(found.kept)


def _is_unlabelled(profile: Profile) -> bool:
    is_a_field = profile.family not in ("action", "static")
    return is_a_field and profile.says.keys().isdisjoint(("shown", "placeholder"))


def _has_values(profile: Profile) -> bool:
    return any(wording_of(text).values for text in profile.says.values())


def _doubt(texts: tuple[str, str], *, rules_out: bool) -> Doubt:
    return Doubt("words", f"it says {quoted(texts[1])}, not {quoted(texts[0])}", rules_out)
