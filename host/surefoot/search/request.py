"""Reads a tester's words by rule: the verb, a value to type, the kind of element, an ordinal, a place."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, cast

from msgspec import Struct

from surefoot.errors import InputError
from surefoot.matching.words import singulars
from surefoot.search.synonyms import KNOWN_PHRASES, Senses, in_words, senses_by_word
from surefoot.search.vocabulary import (
    ASIDES,
    EDGES,
    ENDS,
    FILLERS,
    KINDS,
    NUMBERED,
    ORDINALS,
    PLACES,
    TICKING,
    VERBS,
    WEAK_VERBS,
    Phrase,
    phrase_at,
)

Action = Literal["click", "fill", "check", "select"]
Part = Literal["name", "place", "verb", "kind", "aside", "edge", "value"]
"""The element should answer to the words of its name and place. The others count only where they match."""

LONGEST_REQUEST = 500

_COURTESY = re.compile(
    r"^(?:(?:please|now|then|and|(?:can|could) you|i(?:'d| would)? (?:want|need|like) to|let's"
    r"|(?:i|we|(?:the )?user)(?= (?:click|press|tap|enter|type|select|open))),? )+",
    re.I,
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
        (r"(?:set|change|switch|rename) (?P<rest>.+?)(?<! next)(?<! back) to (?P<value>.+)", "select"),
        (r"(?:select|choose|pick) (?P<value>.+?) as (?P<rest>.+)", "select"),
        (r"(?P<rest>.+?) should be (?P<value>.+)", "select"),
        (r"mark (?P<rest>.+?) as (?P<value>done|completed?|finished)", "check"),
        (r"replace (?P<rest>.+?) with (?P<value>.+)", "fill"),
        (r"(?P<rest>[\w-]+(?: [\w-]+)?)(?::| =) (?P<value>.+)", "select"),
        (r"(?P<rest>\w+ the .+) to (?P<value>[\d.,]+)", "select"),
        (
            r"(?:select|choose|pick) (?P<value>.+?) (?:from|in) (?P<rest>.+ (?:drop-?down|list|select))",
            "select",
        ),
        (r"(?P<rest>search(?: \w+){0,2}|look(?= for )) for (?P<value>.+)", "fill"),
        (r"(?P<rest>look) up (?P<value>.+)", "fill"),
    ]
]
_NTH = "nth"
_NUMBERED = re.compile(r"\b(\d+)(?:st|nd|rd|th)\b|\b(?:row|line) (?:number |#)?(\d{1,2})\b", re.I)
# Capitals inside a sentence, and numbers, name something in particular.
_PARTICULAR = re.compile(r"(?<= )[A-Z][\w-]*|\b[a-z]+[A-Z][\w-]*|\d+|[\"“].*?[\"”]|(?<!\w)'.*?'(?!\w)")


class Term(Struct, frozen=True):
    word: str
    senses: Senses
    part: Part
    is_particular: bool


class Request(Struct, frozen=True):
    words: str
    subject: str
    """The words without the verb, value and ordinal."""
    terms: tuple[Term, ...]
    action: Action | None
    kind: str
    """A key of the vocabulary's kinds, or empty."""
    ordinal: int
    """Counted from 1, or from the end when negative; 0 for none."""
    end: int
    """Which of several twins a side means: 1 for "at the top", -1 for "below", 0 for none."""
    opens: bool
    """Whether it begins with a verb such as "open", which any link could answer to."""

    def numbers_of(self, *parts: Part) -> list[int]:
        return [index for index, term in enumerate(self.terms) if term.part in parts]


def read_request(given: str, is_on_page: Callable[[Phrase], bool], action: Action | None = None) -> Request:
    """`is_on_page` tells the "last" of a label "Last login" from that of "the last row"."""
    text = _COURTESY.sub("", " ".join(given.encode(errors="replace").decode().split()))
    rest, value, implied = _without_value(text)
    rest = _NUMBERED.sub(lambda found: f"{_NTH} {found[1] or found[2]}", rest)
    particular = set(singulars(" ".join(_PARTICULAR.findall(rest))))
    words = singulars(in_words(rest))
    verb = () if implied else _leading_verb(words)
    implied = cast(Action, VERBS[verb]) if verb else implied
    words, ordinal, counted = _without_ordinal(words[len(verb) :], is_on_page)
    if ordinal > 0 and NUMBERED.intersection(words[counted : counted + 1]) and is_on_page((str(ordinal),)):
        words, ordinal = (str(ordinal), *words), 0
    parts, kind = _parts_of(words, particular)
    kind = kind or ("checkbox" if TICKING.intersection(verb) else "")
    # In "star the first message", the message is not what the control is called.
    has_own_verb = implied == "check" or not FILLERS.issuperset(words[:counted])
    if (
        ordinal
        and has_own_verb
        and parts[counted : counted + 1] == ["name"]
        and words[counted] not in particular
    ):
        parts[counted] = "place"
    terms = [
        # "Choose" is a verb, and the name of many a button.
        *_terms(verb, ["verb" if implied in ("check", "select") else None] * len(verb), set()),
        *_terms(words, _with_a_name(words, parts, kind), particular),
        *_terms(singulars(value), ["value"] * len(singulars(value)), set()),
    ]
    subject = " ".join(word for word, part in zip(words, parts, strict=True) if part)
    end = next((ENDS[word] for word in words if word in ENDS), 0)
    opens = not WEAK_VERBS.isdisjoint(singulars(text)[:1])
    return Request(text, subject or text, tuple(terms), action or implied, kind, ordinal, end, opens)


def check_words(given: str) -> None:
    if len(given) > LONGEST_REQUEST:
        raise InputError(f"The words have {len(given):,} characters. Use at most {LONGEST_REQUEST}.")
    if not singulars(in_words(given.strip())):
        raise InputError('Say in words which element to find, such as "add phone to cart".')


def names_an_edge(given: str) -> bool:
    """Only then does the page have to measure where each element is."""
    return not EDGES.isdisjoint(singulars(given))


def _without_value(text: str) -> tuple[str, str, Action | None]:
    for form, action in _VALUE_FORMS:
        if found := form.fullmatch(text):
            return re.sub("(?i)^look$", "search", found["rest"]), found["value"], action
    return text, "", None


def _leading_verb(words: Phrase) -> Phrase:
    verb = phrase_at(words, 0, VERBS)
    is_more_than_a_verb = len(phrase_at(words, 0, KNOWN_PHRASES)) > len(verb)  # "check out"
    return () if is_more_than_a_verb or len(verb) == len(words) else verb


def _without_ordinal(words: Phrase, is_on_page: Callable[[Phrase], bool]) -> tuple[Phrase, int, int]:
    """The other words, the ordinal or 0, and where it stood."""
    for index in range(len(words) if len(set(words) - FILLERS) > 1 else 0):
        pair, before = words[index : index + 2], words[max(index - 2, 0) : index]
        if pair[0] == _NTH and pair[-1].isdecimal():
            return words[:index] + words[index + 2 :], int(pair[-1]), index
        if counting := phrase_at(words, index, ORDINALS):
            is_wording = len(pair) == 2 and (pair in KNOWN_PHRASES or is_on_page(pair))
            is_edge = pair[0] in EDGES and any((each,) in PLACES for each in before)
            if not is_wording and not is_edge:
                return words[:index] + words[index + len(counting) :], ORDINALS[counting], index
    return words, 0, 0


def _parts_of(words: Phrase, particular: set[str]) -> tuple[list[Part | None], str]:
    """Each word's part, and the kind of element that they ask for."""
    parts: list[Part | None] = []
    kind = ""
    current: Part = "name"
    while (index := len(parts)) < len(words):
        word = words[index]
        known, sort, place = (phrase_at(words, index, each) for each in (KNOWN_PHRASES, KINDS, PLACES))
        # In "Show button" and "Show on the last row", a weak verb is the name.
        leads = index == 0 and (phrase_at(words, 1, KINDS) or phrase_at(words, 1, PLACES))
        if len(known) > max(1, len(sort), len(place)):
            parts += [current] * len(known)
        elif sort and word not in particular and not _names_a_thing(words, index, sort):
            kind = kind if kind and current == "place" else KINDS[sort]
            parts += ["kind"] * len(sort)
        elif place and index:
            current = "place"
            parts += [None] * len(place)
        elif word in particular or leads:
            parts.append(current)
        elif word in WEAK_VERBS and not any(each == "name" for each in parts):
            parts.append("verb")
        else:
            parts.append("edge" if word in EDGES else "aside" if word in ASIDES else current)
    return parts, kind


def _names_a_thing(words: Phrase, index: int, sort: Phrase) -> bool:
    """No kind is meant by the first word of "switch the theme" or "sliders icon"."""
    following = phrase_at(words, index + len(sort), KINDS)
    return (index == 0 and words[0] in WEAK_VERBS) or KINDS.get(following) == "icon"


def _with_a_name(words: Phrase, parts: list[Part | None], kind: str) -> list[Part | None]:
    """In "open the menu", an aside is all that there is."""
    telling = [index for index, word in enumerate(words) if parts[index] and word not in FILLERS]
    if any(parts[index] in ("name", "place") for index in telling):
        return parts
    chosen = [index for index in telling if parts[index] not in ("verb", "kind")][-1:]
    if not chosen and not kind:
        chosen = telling
    return ["name" if index in chosen else part for index, part in enumerate(parts)]


def _terms(words: Phrase, parts: Sequence[Part | None], particular: set[str]) -> list[Term]:
    return [
        Term(word, senses, part, word in particular)
        for word, senses, part in zip(words, senses_by_word(words), parts, strict=True)
        if part and word not in FILLERS
    ]
