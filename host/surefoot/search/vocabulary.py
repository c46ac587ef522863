"""The word lists of `vocabulary.toml`, with each phrase as a tuple of words."""

import re
import tomllib
from collections.abc import Container, Sequence
from importlib.resources import files

from surefoot.matching.words import singulars

Phrase = tuple[str, ...]

LONGEST_PHRASE = 4
_LISTS = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))


def _phrases(listed: str) -> list[Phrase]:
    return [singulars(each) for each in re.split(r",\s*", listed)]


def _words(name: str) -> frozenset[str]:
    return frozenset(word for (word,) in _phrases(_LISTS[name]))


def _by_phrase(name: str) -> dict[Phrase, str]:
    return {phrase: key for key, listed in _LISTS[name].items() for phrase in _phrases(listed)}


FILLERS, ASIDES, NOISE, TICKING = map(_words, ("fillers", "asides", "noise", "ticking"))
WEAK_VERBS, DEEDS, EDGES, NUMBERED = map(_words, ("weak_verbs", "deeds", "edges", "numbered"))
PLACES = frozenset(_phrases(_LISTS["places"]))
SYNONYMS = [_phrases(line) for line in _LISTS["synonyms"].splitlines()]
RELATED, PICTURES = (
    [(_phrases(these), _phrases(those)) for these, those in _LISTS[name].items()]
    for name in ("related", "pictures")
)
SIGNS: dict[str, str] = {sign: words for signs, words in _LISTS["signs"].items() for sign in signs}
VERBS, KINDS = _by_phrase("verbs"), _by_phrase("kinds")
ENDS: dict[str, int] = _LISTS["ends"]
ORDINALS: dict[Phrase, int] = {singulars(words): place for words, place in _LISTS["ordinals"].items()}


def phrase_at(words: Sequence[str], start: int, known: Container[Phrase]) -> Phrase:
    """The longest known phrase that starts there, or ()."""
    tried = (tuple(words[start : start + length]) for length in range(LONGEST_PHRASE, 0, -1))
    return next((phrase for phrase in tried if phrase in known), ())
