"""Splits text in any script into comparable words, with their synonyms and opposites."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

Words = frozenset[str]

VOCABULARY = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{UNSPACED}]+|\d+|(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])+")
_UNSPACED_RUN = re.compile(rf"[{UNSPACED}]{{2,}}")
_SPACE_IN_RUN = re.compile(rf"(?<=[{UNSPACED}])\s+(?=[{UNSPACED}])")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PLURAL = re.compile(r"(?<=\w{3})(?:ies|(?<!s)s)$")
# What is left of "colour" and "organise" is what is left of "color" and "organize".
_BRITISH = re.compile(r"(?<=\w{3})(o)u(?=r$)|(?<=\w{4})(i)[sz](?=e$|ed$|ation$)")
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


def is_plural(word: str) -> bool:
    return bool(_PLURAL.search(word))


def _singular(word: str) -> str:
    return _PLURAL.sub(lambda ending: "y" * (ending[0] == "ies"), word)


@lru_cache(maxsize=_CACHED)
def singulars(text: str) -> tuple[str, ...]:
    return tuple(map(_singular, spelled(text)))


def normalized(text: str) -> str:
    """Equal for texts that read the same. Symbols count only where there is nothing else."""
    return "".join(spelled(text)) or "".join(text.split())


def _by_phrase(table: str) -> dict[tuple[str, ...], str]:
    listed = VOCABULARY[table].items()
    return {singulars(phrase): meaning for meaning, phrases in listed for phrase in (meaning, *phrases)}


_SYNONYMS = _by_phrase("meanings")
_MEANING_BY_PHRASE = _SYNONYMS | _by_phrase("pictures")
KNOWN_MEANINGS = frozenset([*_MEANING_BY_PHRASE.values(), *VOCABULARY["actions"], *VOCABULARY["drastic"]])
_UNSPACED_MEANINGS = {
    phrase[0]: meaning for phrase, meaning in _MEANING_BY_PHRASE.items() if _UNSPACED_RUN.match(phrase[0])
}


def _meanings(words: tuple[str, ...], known: dict[tuple[str, ...], str]) -> Iterator[str]:
    while words:
        lengths = range(min(_LONGEST_PHRASE, len(words)), 0, -1)
        length = next((n for n in lengths if words[:n] in known), 1)
        yield known.get(words[:length], words[0])
        words = words[length:]


def meanings_of(words: tuple[str, ...]) -> tuple[str, ...]:
    """The words in order, with one word for each set of synonyms and plurals."""
    return tuple(_meanings(tuple(_BRITISH.sub(r"\1\2", _singular(word)) for word in words), _SYNONYMS))


@lru_cache(maxsize=_CACHED)
def words_in(text: str) -> Words:
    """Its words, with one word for each meaning or icon. Unspaced scripts give letter pairs."""
    found: set[str] = set()
    for word in _meanings(singulars(text), _MEANING_BY_PHRASE):
        if _UNSPACED_RUN.match(word):
            found.update(word[start : start + 2] for start in range(len(word) - 1))
            found.update(meaning for part, meaning in _UNSPACED_MEANINGS.items() if part in word)
        else:
            found.add(word)
    return frozenset(found.difference(VOCABULARY["fillers"]) or found)


def spellings_of(word: str) -> tuple[str, ...]:
    """Texts of which one stands in any text that `words_in` gives this word for."""
    phrases = (word, *VOCABULARY["meanings"].get(word, ()), *VOCABULARY["pictures"].get(word, ()))
    return tuple(_ENDS_IN_Y.sub("", each) for each in phrases)


def words_in_all(*texts: str) -> Words:
    return frozenset().union(*map(words_in, texts))


def are_opposed(ours: Words, theirs: Words) -> bool:
    """Whether each side has a word that the other lacks, and the two are opposites."""
    only_ours, only_theirs = ours - theirs, theirs - ours
    return _opposes(only_ours, only_theirs) or _opposes(only_theirs, only_ours)


def _opposes(these: Words, those: Words) -> bool:
    if any(one in these and other in those for one, other in VOCABULARY["opposites"]):
        return True
    negated = (
        word.removeprefix(prefix)
        for word in these
        for prefix in VOCABULARY["negations"]
        if word.startswith(prefix)
    )
    return any(len(stem) >= _SHORTEST_NEGATED and words_in(stem) <= those for stem in negated)


def destroys(words: Words) -> bool:
    return not words.isdisjoint(VOCABULARY["destructive"])


def pictured(words: Words) -> Words:
    """Of the words in an icon's names, those that say what it shows."""
    return frozenset(
        word for word in words.difference(VOCABULARY["icon_noise"]) if not word.isdigit() and len(word) > 1
    )


def purposeful(words: Words) -> Words:
    """Of the words in an id, those that say what the element is for."""
    return frozenset(word for word in words.difference(VOCABULARY["slot_names"]) if not word.isdigit())
