"""Splits a text into words and values, and says how two texts differ."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from surefoot.matching.recognition.values import is_date, split_values
from surefoot.matching.words import UNSPACED, VOCABULARY, Words, are_opposed, meanings_of

_KEYS = r"(?:Ctrl|Shift|Alt|Cmd|⌘)"
_SHORTCUT = re.compile(rf"[(\[](?:[A-Z]|[^()\[\]]*{_KEYS}[^()\[\]]*)[)\]]$| (?:[⌘⇧⌥⌃]+|(?:{_KEYS}\+)+)\w+$")
_LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])"
# A number keeps its sign, its dots and the letters that touch it. "C++" and "A-" keep their signs too.
_TOKEN = re.compile(
    rf"•••\w*|(?:(?<!\w)[-+−])?(?:{_LETTER}*(?=\d+{_LETTER}))?\d(?:{_LETTER}|\d|[.,%:-](?=\w))*\+?"
    rf"|[{UNSPACED}]+|{_LETTER}+(?:[+#]+|-(?!\S))?|[^\w\s]"
)
_COMPARISON = re.compile(r"([<>!=]=|[<>=≠≤≥])(?= ?[-\d$€£])")
_SPACE_IN_RUN = re.compile(rf"(?<=[{UNSPACED}])\s+(?=[{UNSPACED}])")
_MEANING_BY_SYMBOL = {symbol: meaning for meaning, each in VOCABULARY["symbols"].items() for symbol in each}
_FILLERS = frozenset(meanings_of(tuple(VOCABULARY["fillers"])))
_WEIGHTY = frozenset([*VOCABULARY["qualifiers"], *VOCABULARY["destructive"]])
_LONGEST_ORDINAL = 2
_INCIDENTAL = frozenset(VOCABULARY["incidental"])


class Wording(Struct, frozen=True):
    spelled: tuple[str, ...]
    """Its words in order, as they are written, without case and values."""
    meanings: tuple[str, ...]
    """The same with one word for synonyms and plurals, and without fillers."""
    symbols: Words
    values: tuple[str, ...]
    """Its counts, times and amounts."""

    @property
    def has_date(self) -> bool:
        return any(map(is_date, self.values))


class Change(Struct, frozen=True):
    """What became of a text."""

    kept: Words
    lost: Words
    gained: Words
    is_reordered: bool
    begins_alike: bool

    @property
    def words(self) -> Words:
        return self.lost | self.gained

    @property
    def is_none(self) -> bool:
        return not (self.words or self.is_reordered)

    @property
    def is_swap(self) -> bool:
        """Words took the place of others, as against being added or dropped."""
        return bool(self.lost and self.gained) or self.is_reordered

    @property
    def is_extension(self) -> bool:
        """Words were only added, or only dropped."""
        return bool(self.kept) and not self.is_swap

    @property
    def is_filled_in(self) -> bool:
        """It is the same sentence, with a blank filled in differently."""
        return self.is_mostly_kept and self.is_like_for_like

    @property
    def is_opposite(self) -> bool:
        return are_opposed(self.lost, self.gained) or (bool(self.kept) and "not" in self.words)

    @property
    def is_weighty(self) -> bool:
        """A word such as "all", "not" or "delete" came or went."""
        return not self.words.isdisjoint(_WEIGHTY)

    @property
    def is_mostly_kept(self) -> bool:
        return len(self.kept) >= max(len(self.lost), len(self.gained))

    @property
    def is_like_for_like(self) -> bool:
        """A word took the place of a word, or a number that of a number."""
        return self.is_reordered or not {*map(is_serial, self.lost)}.isdisjoint(map(is_serial, self.gained))

    @property
    def is_renumbering(self) -> bool:
        return bool(self.lost and self.gained) and all(map(is_serial, self.words))

    @property
    def is_ordinal(self) -> bool:
        """The numbers are small, as those of steps and pages are."""
        return all(len(word) <= _LONGEST_ORDINAL for word in self.words)


def is_serial(word: str) -> bool:
    """Whether it is a number or a code, or a secret's mask."""
    return word[0] == "•" or any(map(str.isdigit, word))


@lru_cache(maxsize=1 << 14)
def wording_of(text: str, *, keep_values: bool = False) -> Wording:
    text = _SHORTCUT.sub("", _SPACE_IN_RUN.sub("", unicodedata.normalize("NFKC", text))).strip(' "“”')
    rest, values = (text, ()) if keep_values else split_values(text)
    tokens = [each.removesuffix(".0") for each in _TOKEN.findall(rest.casefold())]
    spelled = (*(each for each in tokens if len(each) > 1 or each.isalnum()), *_COMPARISON.findall(text))
    symbols = frozenset(
        _MEANING_BY_SYMBOL.get(each, each)
        for each in tokens
        if each in _MEANING_BY_SYMBOL or (len(each) == 1 and unicodedata.category(each) in ("Sc", "Sm", "So"))
        # A hyphen inside a word is spelling.
        if each != "-" or re.search(r"(?<!\S)-(?!\S)", rest)
    )
    if not (spelled or symbols or values):
        symbols = frozenset(tokens)
    meanings = meanings_of(spelled)
    # A last "A" is a name, as in "Plan A".
    telling = (*(each for each in meanings[:-1] if each not in _FILLERS), *meanings[-1:])
    return Wording(spelled, telling, symbols, values)


def change(old: Wording, new: Wording, *, literally: bool = False) -> Change:
    """`literally` is for names, which have no synonyms."""
    ours, theirs = (each.spelled if literally else each.meanings for each in (old, new))
    if "".join(old.spelled) == "".join(new.spelled) and not any(map(is_serial, old.spelled)):
        theirs = ours  # "Check out" and "Checkout"
    then, now = frozenset(ours), frozenset(theirs)
    # An arrow beside a word is decoration, unless it is all there is or another took its place.
    if not (ours and theirs) or not (old.symbols <= new.symbols or new.symbols <= old.symbols):
        then, now = then | old.symbols, now | new.symbols
    kept, lost, gained = then & now, then - now, now - then
    if kept and not literally and (lost | gained) <= _INCIDENTAL and not (lost and gained):
        lost = gained = frozenset()
    in_order = [[*dict.fromkeys(word for word in each if word in kept)] for each in (ours, theirs)]
    return Change(kept, lost, gained, in_order[0] != in_order[1], ours[:1] == theirs[:1])


def says_the_same(one: str, other: str) -> bool:
    """Whether two texts differ only in case, punctuation and synonyms. Every number counts."""
    return change(wording_of(one, keep_values=True), wording_of(other, keep_values=True)).is_none
