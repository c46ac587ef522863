"""A recorded element among the look-alikes that were recorded with it, and what told it from them."""

import re
from functools import cached_property

from msgspec.structs import replace

from surefoot.matching.profile import Profile
from surefoot.matching.recognition.wording import wording_of
from surefoot.matching.words import KNOWN_MEANINGS, VOCABULARY, Words
from surefoot.model.fingerprint import Fingerprint, Mention
from surefoot.model.settings import Settings

_STATUSES = frozenset(VOCABULARY["statuses"])
_DURATION = re.compile(r"\d ?(?:min|h|day|week|month|year)\w*$")
_COMMIT = re.compile(r"(?=.*\d)(?=.*[a-f])[\da-f]{7,40}")


class Recorded:
    def __init__(self, profile: Profile, fingerprint: list[Profile]) -> None:
        self.profile = profile
        self._others = [each for each in fingerprint if each is not profile]

    @cached_property
    def twins(self) -> tuple[Profile, ...]:
        return tuple(each for each in self._others if reads_the_same(self.profile, each))

    @cached_property
    def repeats(self) -> tuple[Profile, ...]:
        """The twins that the same template made, such as the same button in other rows."""
        return tuple(each for each in self.twins if each.shape == self.profile.shape)

    @cached_property
    def doubles(self) -> tuple[Profile, ...]:
        """The twins whose surroundings read the same too, but for values."""
        ours = _without_values(self.profile)
        return tuple(each for each in self.twins if _without_values(each) == ours)

    @cached_property
    def is_its_value(self) -> bool:
        """Whether the number in its words says which one it is: "Donate $10" beside "Donate $25"."""
        profile = self.profile
        said = [wording_of(text) for text in profile.says.values()]
        if not any(each.values for each in said):
            return False
        if profile.family == "static":
            is_listed = (
                any(each.mentions == profile.mentions for each in self.repeats) and not profile.caption
            )
            return is_listed or _is_number_of_a_record(profile.description.text, profile.column)
        if not any(each.spelled for each in said) or any(
            _DURATION.search(value) for each in said for value in each.values
        ):
            return True
        return any(each.says != profile.says and _texts(each) == _texts(profile) for each in self.doubles)

    @cached_property
    def needs_values(self) -> bool:
        """Whether only a date or an amount around it says which one it is: a backup, a day in a calendar."""
        profile = self.profile
        if profile.family == "static":
            return not self.names and any(each.row != profile.row != () for each in self.doubles)
        is_a_slot = self.is_its_value and not profile.has_letters
        return is_a_slot or any(_texts(each) != _texts(profile) for each in self.doubles)

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        """Forms and layouts repeat boxes too. There the other text is only a neighbour, and no row."""
        profile = self.profile
        is_labelled = profile.family in ("entry", "choice") and "shown" in profile.says
        if self.repeats or profile.column or (profile.description.in_row and not is_labelled):
            return profile.mentions
        return tuple(replace(each, kind="note") if each.kind == "row" else each for each in profile.mentions)

    @cached_property
    def names(self) -> tuple[Mention, ...]:
        """The texts of its row that say which record it is."""
        return tuple(each for each in self.mentions if each.kind == "row" and names_a_record(each))

    @cached_property
    def leads_its_row(self) -> bool:
        """Whether its own words name the record, as a file's link does."""
        before = self.profile.description.before[:1]
        is_first = not any(each.text.startswith(text) for each in self.profile.row for text in before)
        is_called = self.profile.has_letters and self.profile.words.isdisjoint(KNOWN_MEANINGS)
        return is_first and is_called and "shown" in self.profile.says and not self.repeats

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """The texts around it that were around none of its twins, the most telling first."""
        shared = {text for twin in self.twins for text in _texts(twin)}
        own = (each for each in (self.mentions if self.twins else self.names) if each.text not in shared)
        return tuple(each.text for each in sorted(own, key=lambda each: not names_a_record(each)))

    @cached_property
    def subject(self) -> Words:
        """Every word around it."""
        return frozenset(word for text in _texts(self.profile) for word in wording_of(text).meanings)

    @cached_property
    def nearest_title(self) -> Mention | None:
        return next((each for each in self.mentions if each.kind in ("heading", "title")), None)

    @cached_property
    def titles(self) -> Words:
        """The words of its headings and titles."""
        texts = (each.text for each in self.profile.mentions if each.kind in ("heading", "title"))
        return frozenset(word for text in texts for word in wording_of(text).meanings)

    @cached_property
    def is_announced(self) -> bool:
        """Whether the page tells of a record that was just made, whose number is new in each run."""
        profile = self.profile
        if profile.in_dialog and any("?" in text for text in _texts(profile)):
            return False
        around = (each.text for each in self.mentions if each.kind != "row")
        texts = (*around, *(profile.says.values() if profile.family == "static" else ()))
        words = {word for each in map(wording_of, texts) for word in (*each.spelled, *each.meanings)}
        return not words.isdisjoint(VOCABULARY["announcements"])

    @cached_property
    def icon_set(self) -> Words:
        """The words in its icon's names that other drawings have too, and so do not say what it shows."""
        ours = self.profile
        others = (each for each in self._others if each.drawings and each.drawings != ours.drawings)
        return frozenset(word for each in others for word in each.icon & ours.icon) - KNOWN_MEANINGS


def recorded_in(fingerprint: Fingerprint, settings: Settings) -> list[Recorded]:
    """The element, then its look-alikes."""
    profiles = [Profile(each, settings) for each in (fingerprint.element, *fingerprint.look_alikes)]
    return [Recorded(each, profiles) for each in profiles]


def reads_the_same(one: Profile, other: Profile) -> bool:
    """Twins are of one kind, with the same words but for values or, having none, the same icon."""
    if one.family != other.family:
        return False
    if not (one.says or other.says):
        return (one.icon, one.drawings, one.paint) == (other.icon, other.drawings, other.paint)
    if not (one.has_letters or one.family == "static"):
        return one.says == other.says
    ours, theirs = (
        {word for text in each.says.values() for word in wording_of(text).spelled} for each in (one, other)
    )
    return ours == theirs


def names_a_record(mention: Mention) -> bool:
    """Values and statuses change while the record stays the same one."""
    if not wording_of(mention.text).spelled:
        return _is_number_of_a_record(mention.text, mention.column)
    column = wording_of(mention.column).spelled
    is_passing = is_status(mention.text) or _COMMIT.fullmatch(mention.text)
    return not is_passing and set(column).isdisjoint(VOCABULARY["status_columns"])


def is_status(text: str) -> bool:
    return " ".join(wording_of(text).spelled) in _STATUSES


def _is_number_of_a_record(text: str, column: str) -> bool:
    last_word = column.casefold().strip(". ").rpartition(" ")[2]
    return text.isdigit() and last_word in VOCABULARY["number_columns"]


def _texts(profile: Profile) -> tuple[str, ...]:
    return tuple(each.text for each in profile.mentions)


def _without_values(profile: Profile) -> set[tuple[str, ...] | str]:
    telling = (each for each in profile.mentions if each.kind != "row" or names_a_record(each))
    return {wording_of(each.text).spelled or each.text * (each.kind == "row") for each in telling} - {""}
