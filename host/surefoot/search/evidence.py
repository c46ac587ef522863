"""The facts about how well each element fits the words. `weights.json` gives each fact its points."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from rapidfuzz import fuzz, process

from surefoot.matching.words import are_opposed, words_in
from surefoot.search.catalogue import Catalogue, Floats
from surefoot.search.encoding import Encoder
from surefoot.search.likeness import kindred_words, likeness, shortlist
from surefoot.search.request import Request, Term
from surefoot.search.senses import Senses, overlap, strongest, telling_words
from surefoot.search.surroundings import Surroundings

Facts = dict[str, Floats]

# What a word is worth in each place of the element's own, against its name.
_IN_A_CAPTION, _IN_AN_ICON, _IN_MARKUP = 0.9, 0.85, 0.65
_MISSPELT, _IN_A_COMPOUND = 0.8, 0.6
_SHORTEST_PART, _LEAST_SPELLING_RATIO = 4, 84
_NOTICEABLY = 0.02

# For each kind that was asked for: the kinds that are it, and those that people also call so.
_KINDS = {
    "button": ("button", "link tab"),
    "link": ("link", "button tab"),
    "field": ("field", "dropdown checkbox slider"),
    "checkbox": ("checkbox", "button link radio"),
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


class Reading:
    """Where each term is found, with a row for each element and a column for each term."""

    def __init__(self, page: Catalogue, around: Surroundings, terms: list[Senses]) -> None:
        self.terms = terms
        self.in_name = page.names.matches(terms)
        self.in_icon = page.icons.matches(terms)
        self.in_markup = page.markup.matches(terms)
        others = page.captions.matches(terms) * _IN_A_CAPTION, self.in_icon * _IN_AN_ICON
        self.own: Floats = np.maximum.reduce([self.in_name, *others, self.in_markup * _IN_MARKUP])
        self.near = around.nearness(terms)
        self.anywhere: Floats = np.maximum(self.own, self.near)


class Evidence:
    def __init__(self, request: Request, page: Catalogue, encoder: Encoder) -> None:
        self.request, self.page, self.around = request, page, Surroundings(page)
        self._plain = Reading(page, self.around, [_with_spellings(term, page) for term in request.terms])
        chosen = shortlist(page, self._promise())
        self._alike = likeness([request.subject, request.words], page, chosen, encoder)
        kin = zip(self._plain.terms, kindred_words(request, page, chosen, encoder), strict=True)
        self._loose = Reading(page, self.around, [strongest(pair) for pair in kin])

    def _columns(self, *parts: str) -> list[int]:
        return [index for index, term in enumerate(self.request.terms) if term.part in parts]

    def _promise(self) -> Floats:
        """Shared words first. Then controls, and of those the short and wordy before a table's records."""
        lengths = np.array(
            [len(each) + 50 * any(map(str.isdigit, each)) for each in self.page.wordings.distinct]
        )
        ordinary = self.page.flags("acts") - lengths[self.page.wordings.numbers] / 200
        promise: Floats = _mean(self._plain.own + self._plain.near / 2) + ordinary / 10
        return promise

    @cached_property
    def facts(self) -> Facts:
        return {**self._of_words(), **self._of_place(), **self._of_kind(), **self._of_meaning()}

    def _of_words(self) -> Facts:
        plain, needed = self._plain, self._columns("name", "place")
        named = self._columns("name") or needed
        particular = [index for index in needed if self.request.terms[index].is_particular]
        asked = strongest(plain.terms)
        offered = self.page.options.matches(plain.terms)
        anywhere = np.maximum(plain.anywhere, offered)
        return {
            "own_words": _mean(plain.own[:, named]),
            "own_word": _most(plain.own[:, needed]),
            "all_words": _mean(anywhere[:, needed]),
            "missed_word": _most(1 - anywhere[:, needed]),
            "missed_particular": _most(1 - anywhere[:, particular]),
            "whole_name": self._by_name(lambda name: _share_asked(name, asked)),
            "exact_name": self._by_name(lambda name: _share_asked(name, asked) > 0.99),
            "asides": _most(plain.own[:, self._columns("aside")]),
            "asides_near": _mean(plain.anywhere[:, self._columns("aside")]),
            "value_named": _most(plain.own[:, self._columns("value")]),
            "offered": _most(offered),
            "opposed": self._opposed(),
            "no_words": np.full(len(self.page.listed), float(not needed)),
        }

    def _of_place(self) -> Facts:
        """Context counts for what the element's own words leave out. It decides between twins."""
        loose, needed = self._loose, self._columns("name", "place")
        left_out = 1 - loose.own[:, needed]
        context = (loose.near[:, needed] * left_out).sum(axis=1)
        best_twin = np.zeros(len(context))
        np.maximum.at(best_twin, self.page.twins, context)
        behind = best_twin[self.page.twins] - context
        return {
            "place": _mean(self._plain.anywhere[:, self._columns("place")]),
            "behind_twin": (behind > _NOTICEABLY) * 1.0,
            "twin_unplaced": self.page.is_repeated * _most(1 - loose.anywhere[:, needed]),
        }

    def _of_kind(self) -> Facts:
        page, kind = self.page, self.request.kind
        is_kind, not_kind = self._suiting(_KINDS.get(kind))
        suits, unsuited = self._suiting(_KINDS_BY_ACTION.get(self.request.action or ""))
        is_pictured = page.flags("icon") & (self._plain.in_icon.any(axis=1) | ~page.flags("name"))
        return {
            "kind": np.maximum(is_kind, is_pictured * (kind == "icon")),
            "other_kind": not_kind,
            "action": suits,
            "other_action": unsuited,
            "pictured": _most(self._plain.in_icon) * (kind == "icon"),
            "not_a_control": ~page.flags("acts") * (1 - is_kind),
            "field_unasked": page.is_of_kind("field") * (1 - np.maximum(is_kind, suits)),
            "disabled": page.flags("disabled") * 1.0,
            "out_of_sight": ~page.flags("in_sight") * 1.0,
        }

    def _of_meaning(self) -> Facts:
        loose, needed = self._loose, self._columns("name", "place")
        asked = strongest(loose.terms)
        return {
            "alike_subject": self._alike[:, 0],
            "alike_words": self._alike[:, 1],
            "akin_own_words": _mean(loose.own[:, self._columns("name") or needed]),
            "akin_all_words": _mean(loose.anywhere[:, needed]),
            "akin_missed_word": _most(1 - loose.anywhere[:, needed]),
            "akin_whole_name": self._by_name(lambda name: _share_asked(name, asked)),
        }

    def _suiting(self, kinds: tuple[str, str] | None) -> tuple[Floats, Floats]:
        """Which elements are just that, and which cannot be called so."""
        if kinds is None:
            return np.zeros(len(self.page.listed)), np.zeros(len(self.page.listed))
        exact, loose = (self.page.is_of_kind(*each.split()) for each in kinds)
        return exact * 1.0, ~(exact | loose) * 1.0

    def _by_name(self, measure: Callable[[str], float]) -> Floats:
        """Measures the wording of those elements that share anything with the request."""
        wordings = self.page.wordings
        measured = np.zeros(len(wordings.distinct))
        for number in np.unique(wordings.numbers[self._loose.own.any(axis=1)]):
            measured[number] = measure(wordings.distinct[number])
        return measured[wordings.numbers]

    def _opposed(self) -> Floats:
        asked = words_in(self.request.subject)
        return self._by_name(lambda name: are_opposed(asked, words_in(name)))


def _with_spellings(term: Term, page: Catalogue) -> Senses:
    """Adds the page's words that are this one misspelt, or run together with another."""
    word = term.word
    if len(word) < _SHORTEST_PART or word.isdigit():
        return term.senses
    close = process.extract(word, page.words, scorer=fuzz.ratio, score_cutoff=_LEAST_SPELLING_RATIO)
    compounds = {each: _IN_A_COMPOUND for each in page.words if each.startswith(word) or each.endswith(word)}
    return strongest([term.senses, compounds, {each: _MISSPELT for each, _, _ in close}])


def _share_asked(name: str, asked: Senses) -> float:
    """How much of the name the request says. A counter beside the words is not part of it."""
    words = telling_words(name)
    counted = [senses for word, senses in words if not word.isdigit()] or [senses for _, senses in words]
    return sum(overlap(senses, asked) for senses in counted) / max(len(counted), 1)


def _mean(matches: Floats) -> Floats:
    mean: Floats = matches.sum(axis=1) / max(matches.shape[1], 1)
    return mean


def _most(matches: Floats) -> Floats:
    most: Floats = matches.max(axis=1, initial=0)
    return most
