"""Wording as comparable words, in any script."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

Words = frozenset[str]

_VOCABULARY = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]+|\d+|(?:[^\W\d_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])+")
_UNSPACED_RUN = re.compile(rf"[{_UNSPACED}]{{2,}}")
_SPACE_IN_RUN = re.compile(rf"(?<=[{_UNSPACED}])\s+(?=[{_UNSPACED}])")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PLURAL = re.compile(r"(?<=\w{3})(?:ies|(?<!s)s)$")
_ENDS_IN_Y = re.compile(r"(?<=\w{3})y$")
_COUNTER = re.compile(r"[(\[]\s*\d[\d.,]*\+?\s*[)\]]")
_LONGEST_PHRASE = 3
_SHORTEST_NEGATED = 3
_CACHED = 1 << 15


@lru_cache(maxsize=_CACHED)
def spelled(text: str) -> tuple[str, ...]:
    """The words in order, without case, punctuation or counters in brackets."""
    text = _SPACE_IN_RUN.sub("", _COUNTER.sub(" ", unicodedata.normalize("NFKC", text)))
    return tuple(_WORD.findall(_CAMEL_HUMP.sub(" ", text).casefold()))


@lru_cache(maxsize=_CACHED)
def singulars(text: str) -> tuple[str, ...]:
    return tuple(_PLURAL.sub(lambda ending: "y" * (ending[0] == "ies"), word) for word in spelled(text))


def essence(text: str) -> str:
    """Equal for texts that read the same. Symbols count only where there is nothing else."""
    return "".join(spelled(text)) or "".join(text.split())


_MEANING_BY_PHRASE = {
    singulars(phrase): meaning
    for meaning, phrases in _VOCABULARY["meanings"].items()
    for phrase in (meaning, *phrases)
}
_UNSPACED_MEANINGS = {
    phrase[0]: meaning for phrase, meaning in _MEANING_BY_PHRASE.items() if _UNSPACED_RUN.match(phrase[0])
}


@lru_cache(maxsize=_CACHED)
def words_in(text: str) -> Words:
    """Its words, with one word for each meaning that has several. Unspaced scripts give letter pairs."""
    remaining, found = singulars(text), set()
    while remaining:
        lengths = range(min(_LONGEST_PHRASE, len(remaining)), 0, -1)
        length = next((n for n in lengths if remaining[:n] in _MEANING_BY_PHRASE), 0)
        word = remaining[0]
        if length:
            found.add(_MEANING_BY_PHRASE[remaining[:length]])
        elif _UNSPACED_RUN.match(word):
            found.update(word[start : start + 2] for start in range(len(word) - 1))
            found.update(meaning for part, meaning in _UNSPACED_MEANINGS.items() if part in word)
        else:
            found.add(word)
        remaining = remaining[length or 1 :]
    return frozenset(found.difference(_VOCABULARY["fillers"]) or found)


def spellings_of(word: str) -> tuple[str, ...]:
    """Texts of which one stands in any text that `words_in` gives this word for."""
    phrases = (word, *_VOCABULARY["meanings"].get(word, ()))
    return tuple(_ENDS_IN_Y.sub("", each) for each in phrases)


def words_in_all(*texts: str) -> Words:
    return frozenset().union(*map(words_in, texts))


def says_the_same(one: str, other: str) -> bool:
    """Whether two texts differ only in case, punctuation and synonyms. Every number counts."""
    figures = [re.findall(r"[-+]?\d+(?:[.,]\d+)*", each) for each in (one, other)]
    return figures[0] == figures[1] and words_in(one) == words_in(other)


def are_opposed(ours: Words, theirs: Words) -> bool:
    """Whether each side has a word that the other lacks, and the two are opposites."""
    only_ours, only_theirs = ours - theirs, theirs - ours
    return _opposes(only_ours, only_theirs) or _opposes(only_theirs, only_ours)


def _opposes(these: Words, those: Words) -> bool:
    if any(one in these and other in those for one, other in _VOCABULARY["opposites"]):
        return True
    negated = (
        word.removeprefix(prefix)
        for word in these
        for prefix in _VOCABULARY["negations"]
        if word.startswith(prefix)
    )
    return any(len(stem) >= _SHORTEST_NEGATED and words_in(stem) <= those for stem in negated)


def destroys(words: Words) -> bool:
    return not words.isdisjoint(_VOCABULARY["destructive"])


def pictured(words: Words) -> Words:
    """Of the words in an icon's names, those that say what it shows."""
    return frozenset(word for word in words.difference(_VOCABULARY["icon_noise"]) if not word.isdigit())


def purposeful(words: Words) -> Words:
    """Of the words in an id, those that say what the element is for."""
    return frozenset(word for word in words.difference(_VOCABULARY["slot_names"]) if not word.isdigit())
