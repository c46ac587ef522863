"""The facts about how well each element fits the words. `weights.json` gives each fact its points."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import pairwise

from surefoot.matching.words import are_opposed, destroys, words_in
from surefoot.search.catalogue import Catalogue, Column
from surefoot.search.counting import Counting
from surefoot.search.encoding import Encoder
from surefoot.search.kinds import kind_facts
from surefoot.search.occurrences import FAINTLY, Occurrences, with_spellings
from surefoot.search.request import Request
from surefoot.search.scores import (
    Flags,
    Scores,
    Table,
    best_first,
    highest,
    highest_by_group,
    lacking,
    product,
    scaled,
    total,
)
from surefoot.search.similarity import Likeness, kindred_words, shortlist
from surefoot.search.surroundings import Surroundings
from surefoot.search.synonyms import Senses, overlap, strongest, telling_words
from surefoot.search.vocabulary import DEEDS

_MOST_MEASURED = 100
_MOST_MISSED = 3
_NOTICEABLY = 0.02
_TELLS_APART, _AKIN = 0.2, 0.5
# Keeps a page's best likeness from counting in full where even that one is faint.
_FAINT_LIKENESS = 0.05


class Features:
    def __init__(self, request: Request, page: Catalogue, encoder: Encoder) -> None:
        self.request, self.page, self.around = request, page, Surroundings(page)
        self._named, self._needed = request.numbers_of("name"), request.numbers_of("name", "place")
        self._zeros = [0.0] * len(page.listed)
        plain = self._plain = Occurrences(
            page, self.around, [with_spellings(term, page) for term in request.terms]
        )
        shared = [total(own, scaled(near, 0.5)) for own, near in zip(plain.own, plain.near, strict=True)]
        chosen = shortlist(page, self._mean(shared, range(len(shared))))
        self.likeness = Likeness(request.words, encoder)
        alike = self.likeness.of([page.wordings.distinct[number] for number in chosen], as_controls=True)
        self._alike = page.wordings.spread(dict(zip(chosen, alike, strict=True)))
        kin = zip(plain.terms, kindred_words(request, page, chosen, encoder), strict=True)
        self._loose = Occurrences(page, self.around, [strongest(pair) for pair in kin])
        self._own_words = self._mean(plain.own, self._named or self._needed)
        self._all_words = self._mean(plain.anywhere, self._needed)

    @cached_property
    def facts(self) -> Table:
        return {
            **self._of_words(),
            **self._of_missed_words(),
            **self._of_place(),
            **self._of_meaning(),
            **kind_facts(self.request, self.page, highest(self._zeros, *self._plain.in_icon)),
            **Counting(self.page, self.around).facts(self.request, self._own_words, self._all_words),
        }

    def says_it_all(self, index: int) -> bool:
        """Whether the element has each of the words itself, so that its surroundings have nothing to add."""
        return all(self._plain.own[term][index] >= _AKIN for term in self._needed)

    def _of_words(self) -> Table:
        plain, page, request = self._plain, self.page, self.request
        subject = words_in(request.subject)
        return {
            "first_word": self._most(plain.own, self._named[:1]),
            "all_words": self._all_words,
            "in_name": self._mean(plain.in_name, self._needed),
            "verb": product(self._most(plain.own, request.numbers_of("verb")), self._all_words),
            "asides": self._most(plain.own, request.numbers_of("aside", "kind")),
            "value_named": self._most(plain.own, request.numbers_of("value")),
            "opposed": self._measured(page.wordings, lambda wording: are_opposed(subject, words_in(wording))),
            "destroys_unasked": self._measured(
                page.wordings, lambda wording: destroys(words_in(wording) - subject)
            ),
        }

    def _of_missed_words(self) -> Table:
        plain, loose, needed, terms = self._plain, self._loose, self._needed, self.request.terms
        particular = [each for each in needed if terms[each].is_particular]
        missed = total(self._zeros, *(lacking(plain.anywhere[each]) for each in needed))
        neighbours = [pair for pair in pairwise(needed) if terms[pair[0]].part == terms[pair[1]].part]
        swapped = (
            product(lacking(loose.anywhere[absent]), plain.own[present])
            for pair in neighbours
            for absent, present in (pair, pair[::-1])
        )
        return {
            "missed_words": [min(each / _MOST_MISSED, 1) for each in missed],
            "missed_particular": self._most_missed(plain.anywhere, particular),
            "missed_in_name": self._most_missed(
                plain.own, [each for each in particular if each in self._named]
            ),
            "missed_any": self._most_missed(plain.anywhere, needed),
            "missed_deed": self._missed_deed(self._named[0]) if self._named else self._zeros,
            "missed_meaning": self._most_missed(loose.anywhere, needed),
            "half_a_name": highest(self._zeros, *swapped),
        }

    def _of_place(self) -> Table:
        """Context counts for what the element's own words leave out. It decides between twins."""
        plain, loose, needed, page, request = self._plain, self._loose, self._needed, self.page, self.request
        only_near = list(map(product, plain.near, map(lacking, plain.own)))
        context = total(
            self._zeros, *(product(loose.near[each], lacking(loose.own[each])) for each in needed)
        )
        best = highest_by_group(context, page.twins)
        alike = self._zeros if request.ordinal else self._twins_alike()
        return {
            "place": self._mean(only_near, request.numbers_of("place")),
            "asides_near": self._mean(plain.near, request.numbers_of("aside", "kind")),
            "at_edge": self._mean(list(map(page.edges.matches, plain.terms)), request.numbers_of("edge")),
            "twin_in_place": product(
                page.is_repeated,
                self._most(plain.own, self._named[:1]),
                self._mean(plain.anywhere, needed[1:]),
            ),
            "behind_twin": [
                best[twin] - own > _NOTICEABLY for twin, own in zip(page.twins, context, strict=True)
            ],
            "twins_alike": alike,
            "rows_alike": [bool(each) and self.around.is_in_a_series(at) for at, each in enumerate(alike)],
        }

    def _of_meaning(self) -> Table:
        loose, page = self._loose, self.page
        share_asked = partial(_share_asked, asked=strongest(loose.terms))
        asked = highest(*(self._measured(each, share_asked) for each in (page.names, page.wordings)))
        return {
            "alike": self._alike,
            "loosely_alike": scaled(self._alike, 1 - max(self._all_words)),
            "most_alike": scaled(self._alike, 1 / (max(self._alike) + _FAINT_LIKENESS)),
            "akin_first_word": self._most(loose.own, self._named[:1]),
            "akin_all_words": self._mean(loose.anywhere, self._needed),
            "whole_name": product(asked, self._mean(loose.own, self._named)),
        }

    def _missed_deed(self, term: int) -> Scores:
        """Which elements say nothing like the deed, such as "delete", that the request begins with."""
        if self.request.terms[term].word not in DEEDS:
            return self._zeros
        each = zip(self._plain.own[term], self._loose.own[term], strict=True)
        return [said < FAINTLY and akin < _AKIN for said, akin in each]

    def _twins_alike(self) -> Flags:
        """Which elements miss a word, and have twins from which their surroundings do not tell them apart."""
        plain, page = self._plain, self.page
        context: Scores = self._zeros
        for term in self._needed:
            # A MacBook is a laptop, and a tablet is only somewhat like a phone.
            firm = {sense: each for sense, each in self._loose.terms[term].items() if each >= _AKIN}
            context = total(context, product(self.around.nearness(firm), lacking(plain.own[term])))
        most, least = (highest_by_group(each, page.twins) for each in (context, scaled(context, -1)))
        missed = self._most_missed(plain.anywhere, self._needed)
        return [
            is_repeated and most[twin] + least[twin] < _TELLS_APART and each > 1 - FAINTLY
            for is_repeated, twin, each in zip(page.is_repeated, page.twins, missed, strict=True)
        ]

    def _measured(self, wordings: Column, measure: Callable[[str], float]) -> Scores:
        """Measures only the elements that share the most with the request. The rest get 0."""
        shared = list(highest_by_group(total(self._zeros, *self._loose.own), wordings.numbers).values())
        chosen = (number for number in best_first(shared)[:_MOST_MEASURED] if shared[number])
        return wordings.spread({number: measure(wordings.distinct[number]) for number in chosen})

    def _mean(self, table: list[Scores], terms: Sequence[int]) -> Scores:
        summed = total(self._zeros, *(table[each] for each in terms))
        return [each / len(terms) for each in summed] if len(terms) > 1 else summed

    def _most(self, table: list[Scores], terms: Sequence[int]) -> Scores:
        return highest(self._zeros, *(table[each] for each in terms))

    def _most_missed(self, table: list[Scores], terms: Sequence[int]) -> Scores:
        return highest(self._zeros, *(lacking(table[each]) for each in terms))


def _share_asked(wording: str, asked: Senses) -> float:
    """How much of the wording the request says. A counter beside the words is not part of it."""
    words = telling_words(wording)
    counted = [senses for word, senses in words if not word.isdigit()] or [senses for _, senses in words]
    return sum(overlap(senses, asked) for senses in counted) / max(len(counted), 1)
