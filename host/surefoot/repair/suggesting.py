"""With no fingerprint, the broken locator's own words are all there is to go by."""

from collections.abc import Sequence

from msgspec import Struct

from surefoot.matching.profile import Profile
from surefoot.matching.rarity import Rarity
from surefoot.matching.words import are_opposed, purposeful, words_in
from surefoot.model.survey import Sighting
from surefoot.model.tuning import Tuning

MOST_SUGGESTIONS = 5
LEAST_FIT = 0.2

_FAMILIES_BY_ACTION = {
    "fill": {"entry", "choice"},
    "check": {"toggle", "radio"},
    "uncheck": {"toggle"},
    "select_option": {"choice"},
}
# The share of its fit that an element keeps for words that are only around it, and for being no control.
_AROUND, _NOT_A_CONTROL = 0.5, 0.7


class Suggestion(Struct, frozen=True):
    sighting: Sighting
    fit: float
    """From 0 to 1. It orders the suggestions, and is not a probability."""


def suggestions(words: str, actions: set[str], page: Sequence[Sighting], tuning: Tuning) -> list[Suggestion]:
    wanted = purposeful(words_in(words)) or words_in(words)
    profiles = [Profile(each.description, tuning) for each in page]
    rarity = Rarity(each.vocabulary for each in profiles)

    def fit(element: Profile) -> float:
        suits = all(
            element.family in _FAMILIES_BY_ACTION[each] for each in actions & _FAMILIES_BY_ACTION.keys()
        )
        own = element.meaning | element.classes
        if not suits or wanted.isdisjoint(own) or are_opposed(wanted, element.words):
            return 0
        covered = rarity.share(wanted, own) + _AROUND * rarity.share(wanted, element.surroundings - own)
        # Of two that have the words, the one that says little else is the likelier.
        focus = rarity.share(element.words or own, wanted)
        return (2 * covered + focus) / 3 * (_NOT_A_CONTROL if element.family == "static" else 1)

    ranked = sorted(
        (Suggestion(each, round(fit(profile), 2)) for each, profile in zip(page, profiles, strict=True)),
        key=lambda each: -each.fit,
    )
    return [each for each in ranked if each.fit >= LEAST_FIT][:MOST_SUGGESTIONS]
