"""Recalls the likeliest elements cheaply, and has the model read each of them with its surroundings."""

from msgspec import Struct

from surefoot.scoring.additive import Facts, Weights
from surefoot.search.features import Features
from surefoot.search.scores import best_first, scaled, total
from surefoot.search.vocabulary import DEEDS

MOST_CANDIDATES = 10
WHOLE_RANGE = 8
"""This many points behind the page's best, an element is no candidate, and its semantic score is 0."""
_LONGEST_WORDING, _LONGEST_CONTEXT = 60, 40
_MANY_WORDS = 10


class Candidate(Struct, frozen=True):
    index: int
    """Into the inventory's list."""
    twin: int
    """Equal for elements that only their place tells apart."""
    facts: Facts


def candidates_of(features: Features, ranking: Weights) -> list[Candidate]:
    """In the page's order."""
    table = features.facts
    points = total(*(scaled(table[name], ranking[name].points) for name in table if name in ranking))
    least = max(points) - WHOLE_RANGE
    recalled = sorted(index for index in best_first(points)[:MOST_CANDIDATES] if points[index] > least)
    read = features.likeness.of([_description(features, index) for index in recalled], as_controls=False)
    of_request = _request_facts(features)
    return [
        Candidate(
            index,
            features.page.twins[index],
            {name: float(each[index]) for name, each in table.items()}
            | {"described": likeness, **of_request},
        )
        for index, likeness in zip(recalled, read, strict=True)
    ]


def _description(features: Features, index: int) -> str:
    """Such as "Edit link in Ada Byron". Twins that say all that was asked get the same, and so stay tied."""
    page = features.page
    own = f"{page.wordings.at(index)[:_LONGEST_WORDING]} {page.kinds.at(index)}"
    context = "" if features.says_it_all(index) else features.around.context_of(index)[:_LONGEST_CONTEXT]
    return f"{own} in {context}" if context else own


def _request_facts(features: Features) -> dict[str, float]:
    """The same for every element, so they bear only on whether anything fits."""
    request = features.request
    named = [request.terms[each].word for each in request.numbers_of("name")]
    return {
        "asks_a_deed": float(not DEEDS.isdisjoint(named[:1])),
        "gives_a_value": float(bool(request.numbers_of("value"))),
        "only_a_kind": float(not request.numbers_of("name", "place")),
        "many_words": min(len(request.words.split()) / _MANY_WORDS, 1),
    }
