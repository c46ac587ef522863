"""Builds the clues by which the page script picks the elements of a large page to describe."""

from collections.abc import Iterator, Sequence

from surefoot.matching.candidates import MOST_ALIKE
from surefoot.matching.profile import Profile
from surefoot.matching.recognition.recorded import Recorded
from surefoot.matching.words import spellings_of
from surefoot.model.survey import Clue, Prefilter

MOST_DESCRIBED_WHOLE = 600
SAMPLED = 100
_FEW = 8
_MOST_KEYS = 3
_IDENTIFYING = ("id", "name", "test-id", "href")


def prefilter_for(recorded: Sequence[Recorded]) -> Prefilter:
    target, *look_alikes = recorded
    # What became of its neighbours says whether it was removed or reworded.
    neighbours = (Clue(_FEW, _as_shown(each.profile)) for each in look_alikes)
    clues = dict.fromkeys([*_of_itself(target.profile), *_of_its_place(target), *neighbours])
    return Prefilter(MOST_DESCRIBED_WHOLE, SAMPLED, target.profile.description.centre, tuple(clues))


def _of_itself(target: Profile) -> Iterator[Clue]:
    element = target.description
    yield Clue(MOST_ALIKE)
    yield Clue(MOST_ALIKE, kind=element.role or element.tag)
    yield Clue(MOST_ALIKE, _as_shown(target))
    yield Clue(MOST_ALIKE, _as_shown(target), kind=element.role or element.tag)
    yield from (Clue(_FEW, (value,)) for value in map(target.attribute, _IDENTIFYING) if value)
    yield from (Clue(MOST_ALIKE, spellings_of(word)) for word in sorted(target.words))
    yield from (Clue(_FEW, spellings_of(word)) for word in sorted(target.meaning | target.classes))


def _of_its_place(target: Recorded) -> Iterator[Clue]:
    profile = target.profile
    own = tuple(spelling for word in sorted(profile.meaning) for spelling in spellings_of(word))
    for text in filter(
        None, (*(target.keys or profile.item_texts)[:_MOST_KEYS], profile.description.section)
    ):
        yield from (Clue(MOST_ALIKE, own, row=text), Clue(MOST_ALIKE, own, around=text))
        yield from (Clue(_FEW, row=text), Clue(_FEW, around=text))


def _as_shown(profile: Profile) -> tuple[str, ...]:
    return profile.wordings or (*sorted(profile.drawings), *sorted(profile.icon))
