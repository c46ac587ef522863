"""Reads a tester's words by rule: the verb, a value to type, the kind of element, an ordinal, a place."""

import re
from collections.abc import Callable
from typing import Literal, cast

from msgspec import Struct

from surefoot.errors import InputError
from surefoot.matching.words import singulars
from surefoot.search.senses import KNOWN_PHRASES, Senses, in_words, senses_by_word
from surefoot.search.vocabulary import ASIDES, FILLERS, KINDS, ORDINALS, PLACES, VERBS, Phrase, phrase_at

Action = Literal["click", "fill", "check", "select"]
Part = Literal["name", "place", "aside", "value"]

LONGEST_REQUEST = 500

_COURTESY = re.compile(
    r"^(?:(?:please|now|then|and|(?:can|could) you|i(?:'d| would)? (?:want|need|like) to|let's),? )+", re.I
)
_QUOTED = r"""(?P<value>"[^"]*"|'[^']*'|“[^”]*”)"""
_TYPING = "(?:type|enter|input|write|put|paste|fill(?: in)?|key in|use)"
# Each way of giving a value along with the element's name, and what is done with that value.
_VALUE_FORMS: list[tuple[re.Pattern[str], Action]] = [
    (re.compile(form, re.I), cast(Action, action))
    for form, action in [
        (rf"{_TYPING} {_QUOTED}(?: (?:in|into|as|for))? (?P<rest>.+)", "fill"),
        (rf"{_TYPING} (?P<value>(?!in ).+?) (?:into|as) (?P<rest>.+)", "fill"),
        (r"(?:type|enter|input|write|paste|key in) (?P<value>(?!in ).+?) (?:in|for) (?P<rest>.+)", "fill"),
        (r"(?:put|fill in) (?P<value>.+?) (?:in|for) (?P<rest>.+ (?:field|box|input))", "fill"),
        (r"fill(?: in| out)? (?P<rest>.+?) with (?P<value>.+)", "fill"),
        (r"(?:set|change) (?P<rest>.+?) to (?P<value>.+)", "select"),
        (
            r"(?:select|choose|pick) (?P<value>.+?) (?:from|as|in) (?P<rest>.+ (?:drop-?down|list|select))",
            "select",
        ),
        (r"(?P<rest>search(?: \w+){0,2}|look) for (?P<value>.+)", "fill"),
    ]
]
_NUMBERED = re.compile(r"\b(\d+)(?:st|nd|rd|th)\b|\b(?:row|line) (?:number |#)?(\d{1,2})\b", re.I)
# Capitals inside a sentence, and numbers, name something in particular.
_PARTICULAR = re.compile(r"(?<= )[\"'“]?[A-Z][\w-]*|\d+|\w+(?=['’]s\b)")


class Term(Struct, frozen=True):
    word: str
    senses: Senses
    part: Part
    is_particular: bool


class Request(Struct, frozen=True):
    words: str
    subject: str
    """The words without the verb, value and ordinal: what is left to compare by meaning."""
    terms: tuple[Term, ...]
    action: Action | None
    kind: str
    """A key of the vocabulary's kinds, or empty."""
    ordinal: int
    """Counted from 1, or from the end when negative; 0 for none."""


def read_request(given: str, is_on_page: Callable[[Phrase], bool], action: Action | None = None) -> Request:
    """`is_on_page` tells the "last" of a label "Last login" from that of "the last row"."""
    text = _COURTESY.sub("", " ".join(given.encode(errors="replace").decode().split()))
    rest, value, implied = _without_value(text)
    rest, ordinal = _without_number(rest)
    particular = set(singulars(" ".join(_PARTICULAR.findall(rest))))
    words = singulars(in_words(rest))
    parts: list[Part | None] = ["name"] * len(words)
    kind, part, index = "", cast(Part, "name"), 0
    verb = () if implied else phrase_at(words, 0, VERBS)
    if verb and len(verb) < len(words) and len(phrase_at(words, 0, KNOWN_PHRASES)) <= len(verb):
        implied, index = cast(Action, VERBS[verb]), len(verb)
        parts[:index] = [None if implied == "click" else "aside"] * index
    start = index
    while index < len(words):
        known = phrase_at(words, index, KNOWN_PHRASES)
        counting, sort, place = (phrase_at(words, index, each) for each in (ORDINALS, KINDS, PLACES))
        if len(known) > max(1, len(counting), len(sort)):
            parts[index : index + len(known)] = [part] * len(known)
            index += len(known)
            continue
        taken: list[Part | None] = [part if words[index] not in ASIDES else "aside"]
        if counting and not ordinal and _counts(words[start:], index - start, is_on_page):
            ordinal, taken = ORDINALS[counting], [None] * len(counting)
        elif sort:
            kind, taken = kind if kind and part == "place" else KINDS[sort], ["aside"] * len(sort)
        elif place and index > start:
            part, taken = "place", [None] * len(place)
        parts[index : index + len(taken)] = taken
        index += len(taken)
    terms = [
        Term(word, senses, part, word in particular)
        for word, senses, part in zip(words, senses_by_word(words), parts, strict=True)
        if part and word not in FILLERS
    ]
    typed = singulars(value)
    values = zip(typed, senses_by_word(typed), strict=True)
    subject = " ".join(word for word, part in zip(words[start:], parts[start:], strict=True) if part)
    return Request(
        text,
        subject or text,
        (
            *_with_a_name(terms, kind),
            *(Term(*each, "value", False) for each in values if each[0] not in FILLERS),
        ),
        action or implied,
        kind,
        ordinal,
    )


def check_words(given: str) -> None:
    if len(given) > LONGEST_REQUEST:
        raise InputError(f"The words have {len(given):,} characters. Use at most {LONGEST_REQUEST}.")
    if not singulars(in_words(given.strip())):
        raise InputError('Say in words which element to find, such as "add phone to cart".')


def _without_value(text: str) -> tuple[str, str, Action | None]:
    for form, action in _VALUE_FORMS:
        if found := form.fullmatch(text):
            return found["rest"], found["value"], action
    return text, "", None


def _without_number(text: str) -> tuple[str, int]:
    found = _NUMBERED.search(text)
    return (text.replace(found[0], " ", 1), int(found[1] or found[2])) if found else (text, 0)


def _counts(words: Phrase, index: int, is_on_page: Callable[[Phrase], bool]) -> bool:
    pair = words[index : index + 2]
    return len(set(words) - FILLERS) > 1 and not (len(pair) == 2 and is_on_page(pair))


def _with_a_name(terms: list[Term], kind: str) -> list[Term]:
    """In "open the menu" the asides are all that there is."""
    if any(term.part in ("name", "place") for term in terms):
        return terms
    named = [term for term in terms if (term.word,) not in VERBS and (term.word,) not in KINDS]
    chosen = named[-1:] or ([] if kind else terms)
    return [
        Term(term.word, term.senses, "name", term.is_particular) if term in chosen else term for term in terms
    ]
