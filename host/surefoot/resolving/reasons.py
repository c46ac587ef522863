"""Puts the resolver's decisions into sentences."""

import math
from collections.abc import Sequence

from surefoot.chains.chain import Chain, RankedLocator
from surefoot.dialects.wording import in_words
from surefoot.matching.candidates import WeighedCandidate
from surefoot.matching.matcher import ACT_AT, FIT
from surefoot.model.explanation import Score
from surefoot.model.fingerprint import Description, placed_name
from surefoot.model.survey import Survey
from surefoot.resolving.outcomes import Located, NearMiss
from surefoot.scoring.additive import chance

MOST_NEAR_MISSES = 3
MOST_REASONS = 3
MOST_DOUBTS = 2
CAPTURE_AGAIN = "If the page changed on purpose, capture the element again."


def unchanged(winner: RankedLocator) -> str:
    return f"{in_words(winner.locator)} matches one element, and it is as it was recorded."


def found(chain: Chain, winner: RankedLocator, element: Description, points: Score) -> str:
    best = chain.locators[0]
    broke = (
        "" if winner is best else f"The recorded locator for {in_words(best.locator)} no longer finds it. "
    )
    labels = [each.label for each in points.factors if each.points > 0][:MOST_REASONS]
    why = "; ".join(label[0].lower() + label[1:] for label in labels)
    return f"{broke}Found the {placed_name(element)} by {in_words(winner.locator)}: {why}."


def suggested(candidate: WeighedCandidate) -> str:
    return f"It may be the {placed_name(candidate.profile.description)}, but {_doubt(candidate)}."


def only_suggested(chain: Chain, healed: Located) -> str:
    sought = placed_name(chain.fingerprint.element)
    return f"The {sought} would need healing, and that is switched off.\n  {healed.reason}"


def near_misses(ranking: Sequence[WeighedCandidate]) -> tuple[NearMiss, ...]:
    nearest = sorted(ranking, key=lambda each: -each.points)[:MOST_NEAR_MISSES]
    return tuple(NearMiss(each.profile.description, each.probability, _doubt(each)) for each in nearest)


def refusal(
    chain: Chain,
    asked: Sequence[RankedLocator],
    survey: Survey,
    ranking: Sequence[WeighedCandidate],
) -> str:
    sought = placed_name(chain.fingerprint.element)
    places = {each.ref: place for place, each in enumerate(survey.candidates)}
    weighed = {each.index: each for each in ranking}
    matched: dict[int, RankedLocator] = {}
    for ranked, matches in zip(asked, survey.matches, strict=True):
        # One that was ambiguous at the capture never led to the element.
        if matches.ref is not None and ranked.matches in (1, None):
            matched.setdefault(places[matches.ref], ranked)

    def objection(place: int) -> str:
        name = placed_name(survey.candidates[place].description)
        if name != sought:
            return f"it is now the {name}"
        return _doubt(weighed[place]) if place in weighed else "other elements are more like the recorded one"

    lines = [
        *(f"{in_words(each.locator)} still matches, but {objection(at)}." for at, each in matched.items()),
        *(f"Nearest: {placed_name(each.description)} ({each.ruled_out})." for each in near_misses(ranking)),
    ]
    first = f"No element is safely the same as the {sought}."
    if not lines:
        first += " The page has nothing like it."
    return "\n".join([first, *(f"  {line}" for line in lines), CAPTURE_AGAIN])


def frame_refused(chain: Chain, reason: str) -> str:
    """The frame may be gone, or changed, or one of several."""
    return f"The frame around the {chain.description} was not found. {reason}"


def with_note(refused: str, note: str) -> str:
    """The note goes before the closing advice."""
    lines, _, advice = refused.rpartition("\n")
    return f"{lines}\n  {note}\n{advice}"


def _doubt(candidate: WeighedCandidate) -> str:
    if candidate.doubts:
        return "; ".join(each.reason for each in candidate.doubts[:MOST_DOUBTS])
    against = min(
        candidate.facts, key=lambda name: FIT.weights[name].points * candidate.facts[name], default=None
    )
    if chance(candidate.points) >= ACT_AT:
        cause = "another element fits too"
    elif against and FIT.weights[against].points < 0:
        cause = FIT.weights[against].label.lower()
    else:
        cause = "too little agrees"
    reached = math.floor(candidate.probability * 100) / 100  # Rounded up, it might read as enough.
    return f"{cause}: {reached:.2f}, and {ACT_AT:.2f} is needed"
