"""Where on the page each word of a request occurs: in an element's own words, or near it."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from surefoot.search.catalogue import Catalogue
from surefoot.search.request import Term
from surefoot.search.scores import highest
from surefoot.search.surroundings import Surroundings
from surefoot.search.synonyms import Senses, strongest

# What a word is worth in each place of the element's own, against its name.
_IN_A_CAPTION, _IN_AN_ICON, _BESIDE, _IN_MARKUP = 0.9, 0.85, 0.75, 0.65
_MISSPELT, _IN_A_COMPOUND = 0.8, 0.6
_SHORTEST_PART, _LETTERS_PER_SLIP = 4, 5

FAINTLY = 0.4
"""Below this score, an element does not say the word."""


class Occurrences:
    """Each table has, for each term, every element's score from 0 to 1."""

    def __init__(self, page: Catalogue, around: Surroundings, terms: list[Senses]) -> None:
        self.terms = terms
        self.in_name = [page.names.matches(term) for term in terms]
        self.in_icon = [page.icons.matches(term) for term in terms]
        self.own = [
            highest(
                in_name,
                page.captions.matches(term, _IN_A_CAPTION),
                page.icons.matches(term, _IN_AN_ICON),
                page.besides.matches(term, _BESIDE),
                page.markup.matches(term, _IN_MARKUP),
            )
            for term, in_name in zip(terms, self.in_name, strict=True)
        ]
        self.near = list(map(around.nearness, terms))
        self.anywhere = list(map(highest, self.own, self.near, map(page.options.matches, terms)))


def with_spellings(term: Term, page: Catalogue) -> Senses:
    """Adds the page's words that are this one misspelt, or run together with another."""
    word = term.word
    if len(word) < _SHORTEST_PART or word.isdigit():
        return term.senses
    close = process.extract(
        word, page.words, scorer=OSA.distance, score_cutoff=len(word) // _LETTERS_PER_SLIP
    )
    compounds = {each: _IN_A_COMPOUND for each in page.words if each.startswith(word) or each.endswith(word)}
    return strongest(
        [term.senses, compounds, {each: _MISSPELT for each, _, _ in close if word not in page.words}]
    )
