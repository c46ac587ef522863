"""Where on the page each word of a request occurs: in an element's own words, or near it."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from surefoot.search.catalogue import Catalogue, Floats
from surefoot.search.request import Term
from surefoot.search.surroundings import Surroundings
from surefoot.search.synonyms import Senses, strongest

# What a word is worth in each place of the element's own, against its name.
_IN_A_CAPTION, _IN_AN_ICON, _BESIDE, _IN_MARKUP = 0.9, 0.85, 0.75, 0.65
_MISSPELT, _IN_A_COMPOUND = 0.8, 0.6
_SHORTEST_PART, _LETTERS_PER_SLIP = 4, 5


class Occurrences:
    """Each table is from 0 to 1, with a row for each element and a column for each term."""

    def __init__(self, page: Catalogue, around: Surroundings, terms: list[Senses]) -> None:
        self.terms = terms
        self.in_icon = page.icons.matches(terms)
        self.own: Floats = np.maximum.reduce(
            [
                page.names.matches(terms),
                page.captions.matches(terms) * _IN_A_CAPTION,
                self.in_icon * _IN_AN_ICON,
                page.besides.matches(terms) * _BESIDE,
                page.markup.matches(terms) * _IN_MARKUP,
            ]
        )
        self.near = around.nearness(terms)
        self.anywhere: Floats = np.maximum(self.own, self.near)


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
