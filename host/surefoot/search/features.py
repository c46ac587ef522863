"""The facts about how well each element fits the words. `weights.json` gives each fact its points."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from surefoot.matching.words import are_opposed, destroys, words_in
from surefoot.search.catalogue import Catalogue, Column
from surefoot.search.encoding import Encoder
from surefoot.search.occurrences import Occurrences, with_spellings
from surefoot.search.request import Part, Request
from surefoot.search.scores import (
    Flags,
    Scores,
    best_first,
    highest,
    highest_by_group,
    lacking,
    product,
    scaled,
    total,
)
from surefoot.search.similarity import kindred_words, likeness, shortlist
from surefoot.search.surroundings import Surroundings
from surefoot.search.synonyms import Senses, overlap, strongest, telling_words
from surefoot.search.vocabulary import DEEDS

Facts = dict[str, Scores]

_MOST_MEASURED = 100
_NOTICEABLY = 0.02
_TELLS_APART, _FAINTLY, _AKIN = 0.2, 0.4, 0.5

# For each kind that was asked for: the kinds that are it, and those that people also call so.
_KINDS = {
    "button": ("button", "link tab"),
    "link": ("link", "button tab"),
    "field": ("field", "dropdown checkbox slider"),
    "checkbox": ("checkbox", "radio"),
    "toggle": ("checkbox", "button link radio"),
    "radio": ("radio", "checkbox"),
    "dropdown": ("dropdown", "button link field"),
    "tab": ("tab", "button link radio"),
    "slider": ("slider", "field"),
    "heading": ("heading", "text"),
    "image": ("image", "button link field"),
    "icon": ("", "button link tab image checkbox"),
}
_KINDS_BY_ACTION = {
    "click": ("button link tab", "checkbox radio dropdown field image text heading slider"),
    "fill": ("field", "dropdown slider"),
    "check": ("checkbox radio", "button link tab"),
    "select": ("dropdown checkbox radio field slider", "button link tab"),
}


class Features:
    def __init__(self, request: Request, page: Catalogue, encoder: Encoder) -> None:
        self.request, self.page, self.around = request, page, Surroundings(page)
        self._needed, self._zeros = self._terms("name", "place"), [0.0] * len(page.listed)
        plain = self._plain = Occurrences(
            page, self.around, [with_spellings(term, page) for term in request.terms]
        )
        shared = [total(own, scaled(near, 0.5)) for own, near in zip(plain.own, plain.near, strict=True)]
        chosen = shortlist(page, self._mean(shared, range(len(shared))))
        self._alike = likeness([request.subject, request.words], page, chosen, encoder)
        kin = zip(plain.terms, kindred_words(request, page, chosen, encoder), strict=True)
        self._loose = Occurrences(page, self.around, [strongest(pair) for pair in kin])

    @cached_property
    def facts(self) -> Facts:
        return {**self._of_words(), **self._of_place(), **self._of_kind(), **self._of_meaning()}

    @cached_property
    def own_words(self) -> Scores:
        """The share of the words that the element has itself."""
        return self._mean(self._plain.own, self._terms("name") or self._needed)

    def _terms(self, *parts: Part) -> list[int]:
        return [index for index, term in enumerate(self.request.terms) if term.part in parts]

    def _of_words(self) -> Facts:
        plain, needed, terms, page = self._plain, self._needed, self.request.terms, self.page
        subject = words_in(self.request.subject)
        offered = list(map(page.options.matches, plain.terms))
        anywhere = list(map(highest, plain.anywhere, offered))
        first = self._terms("name")[:1]
        return {
            "first_word": self._most(plain.own, first),
            "all_words": self._mean(anywhere, needed),
            "missed_word": self._most_missed(anywhere, needed),
            "missed_particular": self._most_missed(
                anywhere, [each for each in needed if terms[each].is_particular]
            ),
            "missed_deed": self._missed_deed(*first) if first else self._zeros,
            "verb": self._most(plain.own, self._terms("verb")),
            "asides": self._most(plain.own, self._terms("aside", "kind")),
            "value_named": self._most(plain.own, self._terms("value")),
            "offered": highest(self._zeros, *offered),
            "opposed": self._measured(page.wordings, lambda wording: are_opposed(subject, words_in(wording))),
            "destroys_unasked": self._measured(
                page.wordings, lambda wording: destroys(words_in(wording) - subject)
            ),
            "no_words": [not needed] * len(page.listed),
        }

    def _of_place(self) -> Facts:
        """Context counts for what the element's own words leave out. It decides between twins."""
        plain, loose, needed, page = self._plain, self._loose, self._needed, self.page
        named, placed, ordinal = self._terms("name"), self._terms("place"), self.request.ordinal
        context = total(
            self._zeros, *(product(loose.near[each], lacking(loose.own[each])) for each in needed)
        )
        best = highest_by_group(context, page.twins)
        at_edges = list(map(page.edges.matches, plain.terms))
        return {
            "place": self._mean(plain.anywhere, placed),
            "only_place": product(self._most(plain.own, placed), lacking(self._most(plain.own, named))),
            "asides_near": self._mean(plain.near, self._terms("aside", "kind")),
            "too_few": self._too_few_for(ordinal) if ordinal else self._zeros,
            "counted_twin": page.is_repeated if ordinal else self._zeros,
            "at_edge": self._mean(at_edges, self._terms("edge")),
            "twin_in_place": product(
                page.is_repeated, self._most(plain.own, named[:1]), self._mean(plain.anywhere, needed[1:])
            ),
            "behind_twin": [
                best[twin] - own > _NOTICEABLY for twin, own in zip(page.twins, context, strict=True)
            ],
            "twins_alike": self._zeros if ordinal else self._twins_alike(),
        }

    def _of_kind(self) -> Facts:
        page, kind = self.page, self.request.kind
        is_kind, not_kind = self._suiting(_KINDS.get(kind))
        suits, unsuited = self._suiting(_KINDS_BY_ACTION.get(self.request.action or ""))
        pictured = highest(self._zeros, *self._plain.in_icon)
        is_wordless = page.names.where(lambda name: not any(map(str.isalpha, name)))
        if kind == "icon":
            is_kind = highest(product(page.flags("icon"), [each > 0 for each in pictured]), is_wordless)
        elif kind == "dropdown":
            is_kind = highest(is_kind, page.flags("opens"))
        return {
            "kind": is_kind,
            "other_kind": not_kind,
            "action": suits,
            "other_action": unsuited,
            "pictured": pictured if kind == "icon" else self._zeros,
            "only_pictured": product(pictured, is_wordless),
            "no_picture": lacking(highest(page.flags("icon"), is_wordless))
            if kind == "icon"
            else self._zeros,
            "not_a_control": lacking(highest(page.flags("acts"), is_kind)),
            "field_unasked": product(page.is_of_kind("field"), lacking(highest(is_kind, suits))),
            "disabled": page.flags("disabled"),
        }

    def _of_meaning(self) -> Facts:
        loose, needed, page = self._loose, self._needed, self.page
        share_asked = partial(_share_asked, asked=strongest(loose.terms))
        return {
            "alike_subject": self._alike[0],
            "alike_words": self._alike[1],
            "akin_first_word": self._most(loose.own, self._terms("name")[:1]),
            "akin_all_words": self._mean(loose.anywhere, needed),
            "akin_missed_word": self._most_missed(loose.anywhere, needed),
            "akin_whole_name": highest(
                *(self._measured(each, share_asked) for each in (page.names, page.wordings))
            ),
        }

    def _missed_deed(self, term: int) -> Scores:
        """Which elements say nothing like the deed, such as "delete", that the request begins with."""
        if (word := self.request.terms[term].word) not in DEEDS:
            return self._zeros
        unfolds = self.page.flags("opens") if word in ("expand", "collapse") else self._zeros
        each = zip(self._plain.own[term], self._loose.own[term], unfolds, strict=True)
        return [said < _FAINTLY and akin < _AKIN and not opens for said, akin, opens in each]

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
            is_repeated and most[twin] + least[twin] < _TELLS_APART and each > 1 - _FAINTLY
            for is_repeated, twin, each in zip(page.is_repeated, page.twins, missed, strict=True)
        ]

    def _too_few_for(self, ordinal: int) -> Scores:
        # The header "File" is not one of several files just because other headers stand beside it.
        alike = list(zip(self.page.series, (each >= _FAINTLY for each in self.own_words), strict=True))
        counts = Counter(alike)
        return product(
            [counts[each] < max(2, abs(ordinal)) for each in alike], lacking(self.page.is_repeated)
        )

    def _suiting(self, kinds: tuple[str, str] | None) -> tuple[Scores, Scores]:
        """Which elements are just that, and which cannot be called so."""
        if kinds is None:
            return self._zeros, self._zeros
        exact, loose = (self.page.is_of_kind(*each.split()) for each in kinds)
        return exact, lacking(highest(exact, loose))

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
