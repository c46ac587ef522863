"""Lists the reasons why a person would not say at once that a candidate is the recorded element.

A redesign changes the markup and keeps the words. Another run changes counts, times and amounts. Another
state, record or bug keeps the markup and changes the words. So only words pass this gate, and markup that
stayed is no excuse for words that did not.
"""

from collections.abc import Iterator

from surefoot.matching.profile import Profile
from surefoot.matching.recognition.comparison import Comparison
from surefoot.matching.recognition.doubt import Doubt
from surefoot.matching.recognition.headings import doubts_of_headings
from surefoot.matching.recognition.kind import doubts_of_kind
from surefoot.matching.recognition.markup import doubts_of_markup
from surefoot.matching.recognition.notes import doubts_of_notes
from surefoot.matching.recognition.own_words import doubts_of_words
from surefoot.matching.recognition.record import doubts_of_record
from surefoot.matching.recognition.recorded import Recorded
from surefoot.matching.recognition.wordless import doubts_of_caption, doubts_without_words


def doubts_about(recorded: Recorded, candidate: Profile, *, is_redesign: bool = False) -> tuple[Doubt, ...]:
    """None if it is recognised. One that rules it out ends the search, and is the only one given."""
    found = []
    for doubt in _doubts(recorded, candidate, is_redesign):
        if doubt.rules_out:
            return (doubt,)
        found.append(doubt)
    return tuple(dict.fromkeys(found))


def _doubts(recorded: Recorded, candidate: Profile, is_redesign: bool) -> Iterator[Doubt]:
    yield from doubts_of_kind(recorded.profile, candidate, is_redesign=is_redesign)
    pair = Comparison(recorded, candidate, is_redesign=is_redesign)
    yield from (doubts_of_words if pair.then.says and pair.now.says else doubts_without_words)(pair)
    yield from doubts_of_record(pair)
    yield from doubts_of_caption(pair)
    yield from doubts_of_headings(pair)
    yield from doubts_of_notes(pair)
    # A figure's colour follows its sign.
    if not pair.has_other_markup and (pair.then.has_letters or pair.then.family != "static"):
        yield from doubts_of_markup(pair.then, pair.now)
