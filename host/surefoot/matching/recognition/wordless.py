"""Elements without words. A button's icon is its word, and a field's or a figure's is the text beside it."""

from collections.abc import Iterator

from surefoot.matching.recognition.comparison import Comparison
from surefoot.matching.recognition.doubt import Doubt, quoted
from surefoot.matching.recognition.wording import change, wording_of
from surefoot.matching.words import KNOWN_MEANINGS, are_opposed, destroys, purposeful

_ANOTHER_ICON = "it shows another icon"


def doubts_without_words(pair: Comparison) -> Iterator[Doubt]:
    """For two elements of which one, or neither, has words."""
    then, now = pair.then, pair.now
    is_named = pair.is_named_alike or pair.is_vouched_for
    if then.paint and now.paint and then.paint != now.paint and not (then.icon or pair.is_rewritten):
        yield Doubt("words", "it shows another glyph, picture or colour", rules_out=not is_named)
    elif has_its_icon(pair):
        is_destructive = destroys(now.words) and not destroys(then.meaning | then.classes)
        if now.says and (is_destructive or ("shown" in now.says and not pair.is_rewritten)):
            yield _gained_words(pair, rules_out=False)
        elif "shown" in then.says and not pair.is_rewritten:
            yield Doubt("words", "it has no words")
    elif then.family == "action" and then.shows and now.shows and _are_contrary(pair):
        yield Doubt("words", _ANOTHER_ICON, rules_out=True)
    elif then.has_icon and now.has_icon:
        if not (is_named and pair.is_rewritten):
            # A name and a drawing cannot be compared.
            are_comparable = (then.icon and now.icon) or (then.drawings and now.drawings)
            yield Doubt("words", _ANOTHER_ICON, bool(are_comparable) and not (pair.is_rewritten or is_named))
    elif then.says or now.says:
        yield from _of_words_lost_or_gained(pair, is_named)
    elif then.family != now.family and not is_named:
        yield Doubt("kind", "it is another kind of element, and has no words")
    elif then.family in ("action", "static") and not is_named:
        ours, theirs = (purposeful(each.identifiers | each.classes) for each in (then, now))
        if then.has_icon != now.has_icon or (ours - theirs and theirs - ours):
            yield Doubt("words", "it has no words, and its markup says something else", not pair.is_rewritten)


def doubts_of_caption(pair: Comparison) -> Iterator[Doubt]:
    then = pair.then
    if wording_of(then.caption).spelled and _needs_its_caption(pair) and not _has_its_caption(pair):
        is_replaced = bool(pair.now.caption) and not (pair.is_rewritten or pair.is_named_alike)
        yield Doubt("context", f"it does not stand by {quoted(then.caption)}", rules_out=is_replaced)


def has_its_icon(pair: Comparison) -> bool:
    then, now = pair.then, pair.now
    ours, theirs = (purposeful(each.icon) - pair.recorded.icon_set for each in (then, now))
    is_renamed = bool(ours - theirs and theirs - ours)
    if then.drawings and then.drawings <= now.drawings:
        return not are_opposed(ours, theirs)  # One arrow may be turned to point both ways.
    if ours and ours == theirs:
        return pair.is_rewritten or not then.drawings or bool(ours & KNOWN_MEANINGS)
    return bool(ours & theirs) and not is_renamed and (pair.is_rewritten or pair.is_named_alike)


def _are_contrary(pair: Comparison) -> bool:
    ours, theirs = pair.then.shows, pair.now.shows
    return are_opposed(ours, theirs) or destroys(ours) != destroys(theirs)


def _of_words_lost_or_gained(pair: Comparison, is_named: bool) -> Iterator[Doubt]:
    then, now = pair.then, pair.now
    worded, wordless = (then, now) if then.says else (now, then)
    told = purposeful(wordless.icon | wordless.identifiers | wordless.classes) | wordless.caption_words
    is_a_field = then.family == now.family and then.family not in ("action", "static")
    is_told = 2 * len(worded.words & told) > len(worded.words) and then.family != "static"
    if is_named or is_told or (is_a_field and now.says):
        return
    if then.says:
        yield Doubt("words", "it has no words", rules_out=not pair.is_rewritten)
    else:
        yield _gained_words(pair, rules_out="shown" in now.says and not pair.is_rewritten)


def _gained_words(pair: Comparison, *, rules_out: bool) -> Doubt:
    words = next(iter(pair.now.says.values()))
    return Doubt("words", f"it says {quoted(words)}, and it had no words", rules_out)


def _needs_its_caption(pair: Comparison) -> bool:
    """Whether it is a bare figure or field, which nothing else names."""
    then, now = pair.then, pair.now
    if then.family in ("action", "frame") or (then.has_letters if then.family == "static" else then.says):
        return False
    has_its_row = any(wording_of(each.text).spelled for each in pair.ours if each.kind == "row")
    is_named = pair.is_vouched_for or (pair.is_named_alike and pair.is_rewritten)
    has_its_class = not pair.recorded.twins and bool(purposeful(then.classes & now.classes))
    return not (
        then.column
        or has_its_row
        or is_named
        or (has_its_class and (pair.has_other_markup or not now.caption))
    )


def _has_its_caption(pair: Comparison) -> bool:
    """A redesign may turn the text beside a field into its label, or put it further off."""
    ours, now = wording_of(pair.then.caption), pair.now
    nearby = (*now.description.before, *now.description.after[:1]) if pair.is_rewritten else ()
    changes = [change(ours, wording_of(text)) for text in (now.caption, *now.says.values(), *nearby)]
    return any(each.is_none or (pair.is_rewritten and each.is_extension) for each in changes)
