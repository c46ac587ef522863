"""Arranges a page's inventory in columns, so that a word is compared with every element at once."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import count, repeat
from operator import attrgetter

from surefoot.matching.words import pictured, singulars, spelled
from surefoot.model.inventory import Inventory, Listed
from surefoot.search.scores import Flags, Scores, lacking, product
from surefoot.search.synonyms import Senses, in_words, senses_in
from surefoot.search.vocabulary import NOISE, Phrase

_CACHED = 1 << 16
_DRAWING_CHECKSUM = re.compile(r"#\w+")
_TELLING_TYPES = {"email", "password", "search", "tel", "url", "date", "time", "file", "color", "submit"}


class Column:
    """One text for each element. Pages repeat themselves, so each distinct text is compared once."""

    def __init__(self, texts: Iterable[str], of_icons: bool = False) -> None:
        self._of_icons = of_icons
        texts = list(texts)
        self.distinct = list(dict.fromkeys(texts))
        numbers = dict(zip(self.distinct, count()))
        self.numbers = list(map(numbers.__getitem__, texts))

    def matches(self, term: Senses, worth: float = 1) -> Scores:
        """From 0 to `worth` for each element."""
        found: dict[int, float] = {}
        for sense in self._known & term.keys():
            for number, senses in enumerate(self._senses):
                if sense in senses:
                    found[number] = max(found.get(number, 0), senses[sense] * term[sense] * worth)
        return self.spread(found)

    def at(self, index: int) -> str:
        return self.distinct[self.numbers[index]]

    def spread(self, by_number: Mapping[int, float]) -> Scores:
        """Gives each element the score of its text, or 0."""
        return list(map(by_number.get, self.numbers, repeat(0.0))) if by_number else [0.0] * len(self.numbers)

    @cached_property
    def _senses(self) -> list[Senses]:
        return list(map(senses_in, self.distinct, repeat(self._of_icons)))

    @cached_property
    def _known(self) -> set[str]:
        return set().union(*self._senses)

    def where(self, holds: Callable[[str], bool]) -> Flags:
        return list(map([*map(holds, self.distinct)].__getitem__, self.numbers))


class Catalogue:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self.listed = listed = inventory.listed
        self.names = Column(map(called, listed))
        self.captions = Column(f"{each.text} {each.hints}" for each in listed)
        self.icons = Column((icon_words(each.icon) for each in listed), of_icons=True)
        self.edges = Column(each.edges for each in listed)
        self.besides = Column(each.beside for each in listed)
        self.markup = Column(_markup_words(each.marks, each.classes, each.type) for each in listed)
        self.options = Column(each.options for each in listed)
        self.sections = Column(f"{each.section} {each.header}" for each in listed)
        self.texts = Column(inventory.texts)
        self.block_marks = Column(_without_noise(each.marks) for each in inventory.blocks)
        self.wordings = Column(map(wording_of, listed))
        self.kinds = Column(map(kind_of, listed))
        # Twins read the same and are of one kind; only their place tells them apart.
        self.twins = [
            wording * len(self.kinds.distinct) + kind
            for wording, kind in zip(self.wordings.numbers, self.kinds.numbers, strict=True)
        ]
        counts = Counter(self.twins)
        self.is_repeated = [counts[each] > 1 for each in self.twins]
        self.is_wordless = self.names.where(lambda name: not any(map(str.isalpha, name)))
        self.is_worded_link = product(self.is_of_kind("link", "tab"), lacking(self.is_wordless))

    @cached_property
    def series(self) -> Sequence[int]:
        """Equal for elements that have the same spot in the rows or cards of one list, whatever they say."""
        spots: dict[tuple[int, str], int] = {}
        of_blocks: list[int] = []
        for block in self.inventory.blocks:
            spot = of_blocks[block.parent] if block.parent >= 0 else -1, block.marks.partition(" ")[0]
            of_blocks.append(spots.setdefault(spot, len(spots)))
        return Column(
            f"{of_blocks[each.block]} {each.tag} {each.type} {each.header} {bool(each.name)}"
            for each in self.listed
        ).numbers

    def flags(self, field: str) -> Flags:
        return list(map(bool, map(attrgetter(field), self.listed)))

    def is_of_kind(self, *kinds: str) -> Flags:
        return self.kinds.where(kinds.__contains__)

    def has_phrase(self, phrase: Phrase) -> bool:
        """Whether those words stand together in a text or a name."""
        sought = f" {' '.join(phrase)} "
        texts = (*self.names.distinct, *self.texts.distinct)
        return any(sought in f" {' '.join(singulars(each))} " for each in texts if phrase[0] in each.lower())

    @cached_property
    def words(self) -> list[str]:
        """Every distinct word on the page or in its markup."""
        columns = self.names, self.captions, self.icons, self.markup, self.texts
        return list(
            dict.fromkeys(word for each in columns for text in each.distinct for word in singulars(text))
        )


def called(listed: Listed) -> str:
    return listed.name or listed.hints or listed.beside


def kind_of(listed: Listed) -> str:
    if listed.tag == "select" or (listed.role in ("combobox", "listbox") and not listed.editable):
        return "dropdown"
    if listed.role in ("checkbox", "switch", "menuitemcheckbox"):
        return "checkbox"
    if listed.role in ("radio", "tab", "slider", "link", "button", "heading"):
        return listed.role
    if listed.editable or listed.role in ("textbox", "searchbox", "spinbutton"):
        return "field"
    if listed.acts:
        return "link" if listed.tag == "a" else "button"
    return "image" if listed.role == "img" else "text"


def wording_of(listed: Listed) -> str:
    """What the encoder reads: name, label and icon words, or the markup of a control that has none."""
    name = called(listed)
    if any(map(str.isalpha, name)):
        return name if listed.hints in name else f"{name} {listed.hints}"
    pictures = icon_words(listed.icon) or (
        "" if name else _markup_words(listed.marks, listed.classes, listed.type)
    )
    return f"{in_words(name)} {pictures}".strip()


@lru_cache(maxsize=_CACHED)
def icon_words(marks: str) -> str:
    words = spelled(_DRAWING_CHECKSUM.sub("", marks))
    telling = pictured(frozenset(words))
    return " ".join(word for word in dict.fromkeys(words) if word in telling)


@lru_cache(maxsize=_CACHED)
def _markup_words(marks: str, classes: str, input_type: str) -> str:
    return " ".join(
        [_without_noise(f"{marks} {classes}"), input_type * (input_type in _TELLING_TYPES)]
    ).strip()


@lru_cache(maxsize=_CACHED)
def _without_noise(marks: str) -> str:
    words = dict.fromkeys(spelled(marks))
    return " ".join(word for word in words if len(word) > 1 and word not in NOISE and not word.isdigit())
