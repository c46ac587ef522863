"""What each word of a text may mean, so that "surname" meets "Last name" and a bin meets "delete"."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from snowballstemmer.english_stemmer import EnglishStemmer

from surefoot.matching.words import singulars, words_in
from surefoot.search.vocabulary import FILLERS, PICTURES, RELATED, SIGNS, SYNONYMS, Phrase, phrase_at

Senses = dict[str, float]
"""How strongly each sense is meant. Two words match by the best product over a sense that they share."""

_SAME, _SYNONYM, _SAME_STEM, _RELATED = 1.0, 0.92, 0.9, 0.7
# The "sign" of "sign in" says little about "Sign up".
_PART_OF_A_PHRASE = 0.75
_WORDS_OF_A_SHORT_NAME = 3
_CACHED = 1 << 16


def strongest(all_senses: Iterable[Senses]) -> Senses:
    merged: Senses = {}
    for senses in all_senses:
        for sense, strength in senses.items():
            if strength > merged.get(sense, 0):
                merged[sense] = strength
    return merged


def overlap(ours: Senses, theirs: Senses) -> float:
    return max((ours[sense] * theirs[sense] for sense in ours.keys() & theirs.keys()), default=0)


def _known_phrases(relations: list[tuple[list[Phrase], list[Phrase]]]) -> dict[Phrase, Senses]:
    synonyms: dict[Phrase, Senses] = defaultdict(dict)
    for number, phrases in enumerate(SYNONYMS):
        for phrase in phrases:
            synonyms[phrase][f"={number}"] = _SYNONYM
    known = dict(synonyms)
    for phrases, purposes in relations:
        meant = {sense: _RELATED for each in purposes for sense in ("".join(each), *synonyms.get(each, ()))}
        if (phrases, purposes) in PICTURES:  # Names of one picture.
            meant[f"={phrases[0]}"] = _SAME_STEM
        for phrase in phrases:
            known[phrase] = strongest([meant, known.get(phrase, {})])
    # "signin" is "sign in".
    return {("".join(phrase),): senses for phrase, senses in known.items()} | known


_IN_TEXT, KNOWN_PHRASES = _known_phrases(RELATED), _known_phrases(RELATED + PICTURES)


@lru_cache(maxsize=_CACHED)
def _senses_alone(word: str, may_picture: bool) -> Senses:
    if word.isdigit():
        return {word.lstrip("0") or "0": _SAME}
    # The matcher's meanings add other languages, and the letter pairs of scripts without spaces.
    meanings = {f"≈{meaning}": _SAME_STEM for meaning in words_in(word)}
    stem = EnglishStemmer().stemWord(word)
    known = (KNOWN_PHRASES if may_picture else _IN_TEXT).get((word,), {})
    return {**known, word: _SAME, f"~{stem}": _SAME_STEM, **meanings}


def senses_by_word(words: Phrase, may_picture: bool = True) -> list[Senses]:
    known = KNOWN_PHRASES if may_picture else _IN_TEXT
    senses = [_senses_alone(word, may_picture) for word in words]
    for start in range(len(words) - 1):
        if len(phrase := phrase_at(words, start, known)) > 1:
            whole = {**known[phrase], "".join(phrase): _SAME}
            for index in range(start, start + len(phrase)):
                part = {sense: _PART_OF_A_PHRASE * each for sense, each in senses[index].items()}
                senses[index] = strongest([part, whole])
    for index, pair in enumerate(pairwise(words)):
        if (joined := "".join(pair)).isalpha():
            senses[index : index + 2] = [{**each, joined: _SAME} for each in senses[index : index + 2]]
    return senses


def in_words(text: str) -> str:
    """The text with its pictures named: "🗑" is "wastebasket", and a lone "×" is "times"."""
    if text in SIGNS:
        return SIGNS[text]
    if text.isascii():
        return text
    return "".join(
        f" {SIGNS.get(each) or unicodedata.name(each, '')} " if unicodedata.category(each) == "So" else each
        for each in text
    )


@lru_cache(maxsize=_CACHED)
def telling_words(text: str, is_icon: bool = False) -> tuple[tuple[str, Senses], ...]:
    """Each word with its senses. Fillers count only where there is nothing else."""
    worded = in_words(text)
    words = singulars(worded)
    paired = tuple(zip(words, senses_by_word(words, is_icon or worded != text), strict=True))
    return tuple(each for each in paired if each[0] not in FILLERS) or paired


@lru_cache(maxsize=_CACHED)
def senses_in(text: str, is_icon: bool = False) -> Senses:
    whole = {text: _SAME} if is_a_short_name(text) else {}
    return strongest([whole, *(senses for _, senses in telling_words(text, is_icon))])


def is_a_short_name(text: str) -> bool:
    """A few words, such as "Add to cart", may together mean what none of them does."""
    return 0 < text.strip().count(" ") < _WORDS_OF_A_SHORT_NAME
