"""The facts about how well each element fits the words. `weights.json` gives each fact its points."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from surefoot.matching.words import are_opposed, destroys, words_in
from surefoot.search.catalogue import Catalogue, Column, Flags, Floats
from surefoot.search.encoding import Encoder
from surefoot.search.likeness import kindred_words, likeness, shortlist
from surefoot.search.occurrences import Occurrences, with_spellings
from surefoot.search.request import Part, Request
from surefoot.search.surroundings import Surroundings
from surefoot.search.synonyms import Senses, overlap, strongest, telling_words
from surefoot.search.vocabulary import DEEDS

Facts = dict[str, Floats]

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


class Evidence:
    def __init__(self, request: Request, page: Catalogue, encoder: Encoder) -> None:
        self.request, self.page, self.around = request, page, Surroundings(page)
        self._needed = self._terms("name", "place")
        self._plain = Occurrences(page, self.around, [with_spellings(term, page) for term in request.terms])
        chosen = shortlist(page, _mean(self._plain.own + self._plain.near / 2))
        self._alike = likeness([request.subject, request.words], page, chosen, encoder)
        kin = zip(self._plain.terms, kindred_words(request, page, chosen, encoder), strict=True)
        self._loose = Occurrences(page, self.around, [strongest(pair) for pair in kin])

    @cached_property
    def facts(self) -> Facts:
        return {**self._of_words(), **self._of_place(), **self._of_kind(), **self._of_meaning()}

    @property
    def own_words(self) -> Floats:
        """The share of the words that the element has itself."""
        return _mean(self._plain.own[:, self._terms("name") or self._needed])

    def _terms(self, *parts: Part) -> list[int]:
        return [index for index, term in enumerate(self.request.terms) if term.part in parts]

    def _of_words(self) -> Facts:
        plain, needed, terms = self._plain, self._needed, self.request.terms
        subject = words_in(self.request.subject)
        offered = self.page.options.matches(plain.terms)
        anywhere = np.maximum(plain.anywhere, offered)
        first = self._terms("name")[:1]
        deed = [index for index in first if terms[index].word in DEEDS]
        unfolds = self.page.flags("opens") & any(
            terms[index].word in ("expand", "collapse") for index in deed
        )
        return {
            "first_word": _most(plain.own[:, first]),
            "all_words": _mean(anywhere[:, needed]),
            "missed_word": _most(1 - anywhere[:, needed]),
            "missed_particular": _most(
                1 - anywhere[:, [each for each in needed if terms[each].is_particular]]
            ),
            "missed_deed": _most((plain.own[:, deed] < _FAINTLY) & (self._loose.own[:, deed] < _AKIN))
            * ~unfolds,
            "verb": _most(plain.own[:, self._terms("verb")]),
            "asides": _most(plain.own[:, self._terms("aside", "kind")]),
            "value_named": _most(plain.own[:, self._terms("value")]),
            "offered": _most(offered),
            "opposed": self._measured(
                self.page.wordings, lambda wording: are_opposed(subject, words_in(wording))
            ),
            "destroys_unasked": self._measured(
                self.page.wordings, lambda wording: destroys(words_in(wording) - subject)
            ),
            "no_words": np.full(len(self.page.listed), float(not needed)),
        }

    def _of_place(self) -> Facts:
        """Context counts for what the element's own words leave out. It decides between twins."""
        plain, loose, needed, page = self._plain, self._loose, self._needed, self.page
        named, placed, ordinal = self._terms("name"), self._terms("place"), self.request.ordinal
        context = (loose.near[:, needed] * (1 - loose.own[:, needed])).sum(axis=1)
        # A MacBook is a laptop, and a tablet is only somewhat like a phone.
        firm = [
            {sense: each for sense, each in loose.terms[index].items() if each >= _AKIN} for index in needed
        ]
        firm_context = (self.around.nearness(firm) * (1 - plain.own[:, needed])).sum(axis=1)
        is_told_apart = self._best_twin(firm_context) + self._best_twin(-firm_context) >= _TELLS_APART
        return {
            "place": _mean(plain.anywhere[:, placed]),
            "only_place": _most(plain.own[:, placed]) * (1 - _most(plain.own[:, named])),
            "asides_near": _mean(plain.near[:, self._terms("aside", "kind")]),
            "too_few": self._too_few_for(ordinal) * 1.0,
            "counted_twin": page.is_repeated * float(bool(ordinal)),
            "at_edge": _mean(page.edges.matches(plain.terms)[:, self._terms("edge")]),
            "twin_in_place": page.is_repeated
            * _most(plain.own[:, named[:1]])
            * _mean(plain.anywhere[:, needed[1:]]),
            "behind_twin": (self._best_twin(context) - context > _NOTICEABLY) * 1.0,
            "twins_alike": page.is_repeated
            * ~is_told_apart
            * (_most(1 - plain.anywhere[:, needed]) > 1 - _FAINTLY)
            * float(not ordinal),
        }

    def _of_kind(self) -> Facts:
        page, kind = self.page, self.request.kind
        is_kind, not_kind = self._suiting(_KINDS.get(kind))
        suits, unsuited = self._suiting(_KINDS_BY_ACTION.get(self.request.action or ""))
        pictured, is_wordless = (
            _most(self._plain.in_icon),
            page.names.where(lambda name: not any(map(str.isalpha, name))),
        )
        if kind == "icon":
            is_kind = np.maximum(page.flags("icon") * (pictured > 0), is_wordless)
        elif kind == "dropdown":
            is_kind = np.maximum(is_kind, page.flags("opens"))
        return {
            "kind": is_kind * 1.0,
            "other_kind": not_kind,
            "action": suits,
            "other_action": unsuited,
            "pictured": pictured * (kind == "icon"),
            "only_pictured": pictured * is_wordless,
            "no_picture": ~page.flags("icon") * ~is_wordless * float(kind == "icon"),
            "not_a_control": ~page.flags("acts") * (1.0 - is_kind),
            "field_unasked": page.is_of_kind("field") * (1.0 - np.maximum(is_kind, suits)),
            "disabled": page.flags("disabled") * 1.0,
        }

    def _of_meaning(self) -> Facts:
        loose, needed, page = self._loose, self._needed, self.page
        asked = strongest(loose.terms)
        return {
            "alike_subject": self._alike[:, 0],
            "alike_words": self._alike[:, 1],
            "akin_first_word": _most(loose.own[:, self._terms("name")[:1]]),
            "akin_all_words": _mean(loose.anywhere[:, needed]),
            "akin_missed_word": _most(1 - loose.anywhere[:, needed]),
            "akin_whole_name": np.maximum(
                *(
                    self._measured(each, partial(_share_asked, asked=asked))
                    for each in (page.names, page.wordings)
                )
            ),
        }

    def _too_few_for(self, ordinal: int) -> Flags:
        page = self.page
        if not ordinal:
            return np.zeros(len(page.listed), dtype=bool)
        # The header "File" is not one of several files just because other headers stand beside it.
        alike = page.series * 2 + (self.own_words >= _FAINTLY)
        return (np.bincount(alike)[alike] < max(2, abs(ordinal))) & ~page.is_repeated

    def _best_twin(self, values: Floats) -> Floats:
        """For each element, the largest value among its twins and itself."""
        best = np.full(len(values), -np.inf)
        np.maximum.at(best, self.page.twins, values)
        return best[self.page.twins]

    def _suiting(self, kinds: tuple[str, str] | None) -> tuple[Floats, Floats]:
        """Which elements are just that, and which cannot be called so."""
        if kinds is None:
            return np.zeros(len(self.page.listed)), np.zeros(len(self.page.listed))
        exact, loose = (self.page.is_of_kind(*each.split()) for each in kinds)
        return exact * 1.0, ~(exact | loose) * 1.0

    def _measured(self, wordings: Column, measure: Callable[[str], float]) -> Floats:
        """Measures only the elements that share the most with the request. The rest get 0."""
        measured, shared = np.zeros(len(wordings.distinct)), np.zeros(len(wordings.distinct))
        np.maximum.at(shared, wordings.numbers, self._loose.own.sum(axis=1))
        for number in np.argsort(-shared, kind="stable")[: min(_MOST_MEASURED, np.count_nonzero(shared))]:
            measured[number] = measure(wordings.distinct[number])
        return measured[wordings.numbers]


def _share_asked(wording: str, asked: Senses) -> float:
    """How much of the wording the request says. A counter beside the words is not part of it."""
    words = telling_words(wording)
    counted = [senses for word, senses in words if not word.isdigit()] or [senses for _, senses in words]
    return sum(overlap(senses, asked) for senses in counted) / max(len(counted), 1)


def _mean(matches: Floats) -> Floats:
    mean: Floats = matches.sum(axis=1) / max(matches.shape[1], 1)
    return mean


def _most(matches: Floats | Flags) -> Floats:
    most: Floats = matches.max(axis=1, initial=0) * 1.0
    return most
