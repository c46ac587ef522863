"""Whether a candidate stands under the recorded element's headings, titles, tab and step."""

from collections.abc import Iterator

from surefoot.matching.recognition.comparison import Comparison
from surefoot.matching.recognition.doubt import Doubt, quoted
from surefoot.matching.recognition.recorded import names_a_record
from surefoot.matching.recognition.wording import Change, wording_of
from surefoot.matching.words import VOCABULARY, destroys
from surefoot.model.fingerprint import Mention

_GENERIC = frozenset(VOCABULARY["generic"])
_TITLES = ("heading", "title", "label")


def doubts_of_headings(pair: Comparison) -> Iterator[Doubt]:
    losses, gained = pair.lost(*_TITLES), pair.gained(*_TITLES)
    telling = [each for each in losses if not _GENERIC.issuperset(wording_of(each.text).meanings)]
    for lost in telling:
        peers = [each for each in gained if _may_replace(pair, each, lost)]
        yield from _of_replaced(pair, lost, *pair.heir(lost, peers)) if peers else _of_dropped(pair, lost)
    yield from _of_nearer_subject(pair, has_its_titles=not losses)


def _may_replace(pair: Comparison, gained: Mention, lost: Mention) -> bool:
    """New markup may make a heading of a title. What nobody sees takes the place of neither."""
    return gained.kind == lost.kind or (pair.has_other_markup and "label" not in (gained.kind, lost.kind))


def _of_dropped(pair: Comparison, lost: Mention) -> Iterator[Doubt]:
    """What is built otherwise and lacks the heading may stand elsewhere. A redesign excuses no Delete."""
    is_excused = pair.is_rewritten and not (destroys(pair.then.shows) and lost == pair.recorded.nearest_title)
    if pair.has_other_markup and not (is_excused or pair.is_vouched_for or pair.is_named_alike):
        yield pair.doubt(lost)


def _of_replaced(pair: Comparison, lost: Mention, heir: Mention, found: Change) -> Iterator[Doubt]:
    if pair.leads_to_the_same and not (pair.is_untouched or found.kept):
        return
    if found.is_renumbering and not found.is_ordinal:
        if not pair.recorded.is_announced:
            yield pair.doubt(lost, [heir])
    elif found.is_opposite and found.kept:
        yield pair.doubt(lost, [heir], rules_out=True)
    elif pair.is_rewritten or (pair.has_other_markup and found.kept):
        if _is_another_subject(pair, lost, heir, found):
            yield pair.doubt(lost, [heir])
    else:
        yield pair.doubt(
            lost, [heir], rules_out=pair.is_untouched and not _may_be_reworded(pair, lost, heir, found)
        )


def _may_be_reworded(pair: Comparison, lost: Mention, heir: Mention, found: Change) -> bool:
    """For markup that stayed: a light edit, another greeting, or a translation of the element too."""
    if pair.leads_to_the_same or (found.kept and pair.recorded.is_announced):
        return True
    if found.kept:
        return found.words <= _GENERIC or (found.is_extension and not found.is_weighty)
    ours, theirs = ((each.text, *side.says.values()) for each, side in ((lost, pair.then), (heir, pair.now)))
    spelled = [{word for text in side for word in wording_of(text).spelled} for side in (ours, theirs)]
    return bool(pair.then.says) and spelled[0].isdisjoint(spelled[1])


def _is_another_subject(pair: Comparison, lost: Mention, heir: Mention, found: Change) -> bool:
    """A redesign rewords headings too. What gives another subject away is a blank filled in differently."""
    if found.kept:
        is_telling = lost.kind == heir.kind == "heading" or len(found.kept) > len(found.words) / 2
        return is_telling and (found.is_like_for_like or (found.is_weighty and bool(found.gained)))
    has_its_row = any(map(pair.has, pair.recorded.names[:1]))
    is_an_old_title = not pair.recorded.titles.isdisjoint(wording_of(heir.text).meanings)
    if has_its_row or is_an_old_title or lost.kind != heir.kind:
        return False
    ours, theirs = ([each for each in side if each.kind == lost.kind] for side in (pair.ours, pair.theirs))
    is_nearest = lost == (ours if lost.kind == "heading" else pair.ours)[0]
    # A field's name says which field it is, but not on whose page.
    if (
        is_nearest
        and theirs[0] in pair.gained(lost.kind)
        and not (pair.is_vouched_for or pair.is_named_alike)
    ):
        return True
    return lost.kind == "heading" and ours[-1] == lost and theirs[-1] in pair.gained("heading")


def _of_nearer_subject(pair: Comparison, *, has_its_titles: bool) -> Iterator[Doubt]:
    """The page's own "Add to cart" is not the one on a card that the page recommends."""
    if pair.then.family != "action" or pair.is_vouched_for or pair.is_named_alike or pair.recorded.names:
        return
    nearest = next(
        (each for each in pair.theirs if each.kind not in ("note", "label") and names_a_record(each)), None
    )
    if nearest is None or nearest not in pair.gained("row", *_TITLES):
        return
    if nearest.kind == "row":
        is_new = pair.now.description.in_row and not pair.then.row
    elif pair.is_rewritten:
        is_unheard_of = (pair.recorded.subject | pair.then.words).isdisjoint(
            wording_of(nearest.text).meanings
        )
        is_new = has_its_titles and nearest.kind == "heading" and is_unheard_of
    else:
        is_new = has_its_titles
    if is_new:
        yield Doubt("context", f"it belongs to {quoted(nearest.text)}")
