"""The words, markup and surroundings of a described element, in the forms that are compared."""

import re
from functools import cached_property, lru_cache
from urllib.parse import unquote

from surefoot.matching.words import Words, normalized, pictured, words_in, words_in_all
from surefoot.model.fingerprint import Description, Mention
from surefoot.model.settings import Settings
from surefoot.scoring.classes import is_state_class, is_utility_class
from surefoot.scoring.patterns import EMPTY_ADDRESS, generated_pattern

_FAMILIES = {
    "action": "a button link menuitem menuitemcheckbox menuitemradio option summary tab treeitem",
    "entry": "input searchbox spinbutton textarea textbox",
    "choice": "combobox listbox select",
    "toggle": "checkbox switch",
    "radio": "radio",
    "slider": "slider",
    "frame": "frame iframe",
}
_FAMILY_BY_KIND = {kind: family for family, kinds in _FAMILIES.items() for kind in kinds.split()}
_CAPTIONS = ("placeholder", "title", "alt", "data-original-title", "data-tooltip")
_NAMING = ("id", "name", "test-id", "for", "aria-controls", "autocomplete")
_ADDRESSES = ("href", "formaction", "action", "src")
_NUMBERING = re.compile(r"[-_]\d+(?=[-_]|$)")
# The scheme, a closing slash or file type, and parameters that only track where a visitor came from.
_INCIDENTAL = re.compile(
    r"^https?:(?=//)|(?<=//)www\.|(?<=/)\./|(?:/|\.html?)(?=[?#]|$)|(?<=[?&])(?:utm_\w+|ref_?|referrer|source)=[^&#]*&?"
)
_PLACE = re.compile(r"\[\d+\]")
_ORIGIN = re.compile(r"^//[^/?#]*")


class Profile:
    """Each part is worked out when first asked for, since most candidates are dismissed early."""

    def __init__(self, description: Description, settings: Settings) -> None:
        self.description = description
        self._settings = settings

    def attribute(self, name: str) -> str:
        return self.description.attributes.get(name, "")

    def written(self, name: str) -> str:
        """The attribute, unless a framework made it up."""
        value = self.attribute(name)
        return "" if not value or generated_pattern(value, self._settings) else value

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(map(self.attribute, ("id", "test-id", "name")))

    @cached_property
    def family(self) -> str:
        """Elements of one family are used in the same way."""
        element = self.description
        return _FAMILY_BY_KIND.get(element.role) or _FAMILY_BY_KIND.get(element.tag, "static")

    @cached_property
    def wordings(self) -> tuple[str, ...]:
        """Each way in which people are told what it is, the accessible name first."""
        element = self.description
        texts = (element.name, element.label, element.text, *map(self.attribute, _CAPTIONS))
        if element.badge:
            texts = tuple(re.sub(rf"{re.escape(element.badge)}(?!\d)", " ", text, count=1) for text in texts)
        return tuple({normalized(text): text for text in texts if normalized(text)}.values())

    @cached_property
    def says(self) -> dict[str, str]:
        """Its texts, by the way in which people get them. A badge stands in brackets, like any counter."""
        element = self.description
        ways = {"shown": element.label or element.text, "name": element.name}
        ways |= {caption: self.attribute(caption) for caption in _CAPTIONS}
        # A name with no letter or digit, and no text behind it, is a glyph that styles draw.
        if element.name == ways["placeholder"] or not (element.text or any(map(str.isalnum, element.name))):
            del ways["name"]
        if element.badge:
            badge = re.compile(rf"(?<![\w#]){re.escape(element.badge)}(?!\w)")
            ways = {way: badge.sub(rf"({element.badge})", text, count=1) for way, text in ways.items()}
            if self.has_icon:
                ways = {way: text for way, text in ways.items() if text != f"({element.badge})"}
        return {way: text for way, text in ways.items() if text}

    @cached_property
    def has_letters(self) -> bool:
        return any(map(str.isalpha, "".join(self.says.values())))

    @cached_property
    def caption(self) -> str:
        """A field with no label is known by the text before it, and a checkbox by the text after it."""
        element = self.description
        return next(iter(element.after if self.family in ("toggle", "radio") else element.before), "")

    @cached_property
    def caption_words(self) -> Words:
        return words_in("" if self.family in ("action", "static") else self.caption)

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        context = self.description.context
        return context.mentions if context else self._plain_mentions

    def mentions_as_in(self, other: "Profile") -> tuple[Mention, ...]:
        """As the other's were gathered, so that a chain from release 0.2 is compared like with like."""
        return self.mentions if other.description.context else self._plain_mentions

    @cached_property
    def _plain_mentions(self) -> tuple[Mention, ...]:
        element = self.description
        row, *outer = element.items or [()]
        mentions = (
            *(Mention("row" if element.in_row else "note", text) for text in row),
            Mention("column", element.header),
            Mention("heading", element.section),
            *(Mention("note", text) for texts in outer[:1] for text in texts if not element.in_row),
        )
        return tuple(each for each in mentions if each.text)

    @cached_property
    def row(self) -> tuple[Mention, ...]:
        return tuple(each for each in self.mentions if each.kind == "row")

    @property
    def paint(self) -> str:
        return self.description.context.paint if self.description.context else ""

    @cached_property
    def column(self) -> str:
        return next((each.text for each in self.mentions if each.kind == "column"), "")

    @property
    def in_dialog(self) -> bool:
        context = self.description.context
        return context.in_dialog if context else self.description.landmark.endswith("dialog")

    @cached_property
    def shape(self) -> str:
        """Its path without the places, which is the same in every row of a list."""
        return _PLACE.sub("", self.description.path)

    @cached_property
    def styling(self) -> tuple[Words, Words]:
        """Its own classes and its ancestors', but for those that a state or a build changes."""
        element = self.description
        own, inherited = (
            frozenset(_NUMBERING.sub("", name) for name in names if _is_steady(name, self._settings))
            for names in (element.classes, element.ancestry)
        )
        return own, inherited

    @cached_property
    def plain_wordings(self) -> Words:
        return frozenset(map(normalized, self.wordings))

    @cached_property
    def words(self) -> Words:
        return words_in_all(*self.wordings)

    @cached_property
    def address(self) -> str:
        return _plain_address(next(filter(None, map(self.attribute, _ADDRESSES)), ""))

    @cached_property
    def submits_to(self) -> str:
        return _plain_address(self.attribute("submits-to"))

    @cached_property
    def address_words(self) -> Words:
        return words_in(_ORIGIN.sub("", self.address))

    @cached_property
    def identifiers(self) -> Words:
        data = (name for name in self.description.attributes if name.startswith("data-"))
        # "edit-3" is numbered by a program, but "edit" was written by a person.
        stems = (_NUMBERING.sub("", self.attribute(name)) for name in (*_NAMING, "value", *data))
        return words_in_all(*(stem for stem in stems if stem and not generated_pattern(stem, self._settings)))

    @cached_property
    def classes(self) -> Words:
        return self._written_words(self.description.classes)

    @cached_property
    def drawings(self) -> Words:
        return frozenset(mark for mark in self.description.icon if mark.startswith("#"))

    @cached_property
    def icon(self) -> Words:
        return pictured(self._written_words(tuple(mark for mark in self.description.icon if mark[0] != "#")))

    @property
    def has_icon(self) -> bool:
        return bool(self.icon or self.drawings)

    @property
    def shows(self) -> Words:
        return self.words or self.icon

    @cached_property
    def meaning(self) -> Words:
        """Every word on the element itself, wherever it stands: an icon's name may become a label."""
        return self.words | self.identifiers | self.icon | self.address_words

    @cached_property
    def item_texts(self) -> tuple[str, ...]:
        return tuple(text for item in self.description.items for text in item)

    @cached_property
    def surroundings(self) -> Words:
        return words_in_all(*self.item_texts, self.description.section)

    @cached_property
    def neighbours(self) -> Words:
        return words_in_all(*self.description.before, *self.description.after)

    @cached_property
    def ancestry(self) -> Words:
        return self._written_words(self.description.ancestry)

    @cached_property
    def vocabulary(self) -> Words:
        return self.meaning | self.classes | self.surroundings | self.ancestry

    def holds(self, other: "Profile") -> bool:
        return bool(self.description.path) and other.description.path.startswith(f"{self.description.path}/")

    def is_related_to(self, other: "Profile") -> bool:
        """Whether they are one thing to a person, as a link and its text are."""
        if self.holds(other) or other.holds(self):
            return True
        overlap = self.description.covers(*other.description.centre)
        return overlap and not self.plain_wordings.isdisjoint(other.plain_wordings)

    def _written_words(self, names: tuple[str, ...]) -> Words:
        return frozenset().union(*(_class_words(name, self._settings) for name in names))


def _plain_address(address: str) -> str:
    return (
        "" if EMPTY_ADDRESS.fullmatch(address) else unquote(_INCIDENTAL.sub("", address)).rstrip("?&") or "/"
    )


@lru_cache(maxsize=4096)
def _class_words(name: str, settings: Settings) -> Words:
    says_nothing = is_state_class(name) or is_utility_class(name) or generated_pattern(name, settings)
    return frozenset() if says_nothing else words_in(name)


@lru_cache(maxsize=4096)
def _is_steady(name: str, settings: Settings) -> bool:
    return not (is_state_class(name) or generated_pattern(name, settings))
