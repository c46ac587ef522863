"""Removes secrets from whatever a replay writes."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

import msgspec

from surefoot.flows.replaying.flow_texts import FlowTexts, keyed_texts_in
from surefoot.flows.replaying.plain_words import MASK, PlainWords, is_plain_word

# Pages and messages cut long texts short, so the start of a secret gives it away too.
_TELLING_LENGTH = 16
_TELLING_BEFORE_ELLIPSIS = 4
_MOST_LETTERS_IN_ORDER = 64  # A cookie may have 4,000, and its pattern would take seconds to build.
_SHORTEST_LEARNT = 6  # A shorter one is part of too many other texts.
_CREDENTIALS = re.compile(r"(?<=://)[^\s/?#]*@")
_SEPARATORS = re.compile(r"[\s-]+")
_NOT_FROM_THE_PAGE = frozenset({"status", "kind", "outcome", "screenshots", "type"})

Result = TypeVar("Result")


class Secrets:
    def __init__(self, values: Iterable[str], flow: FlowTexts | None = None) -> None:
        self._flow = flow or FlowTexts()
        self._searched: set[str] = set()
        self._seek(values)

    @property
    def values(self) -> list[str]:
        return self._values

    def add(self, values: Iterable[str]) -> None:
        """Secrets that no variable of the flow names."""
        if new := {each for each in values if len(each) >= _SHORTEST_LEARNT}.difference(self._values):
            self._seek([*self._values, *new])

    def learn(self, texts: Iterable[str], secrets_in: Callable[[set[str]], list[str]]) -> None:
        """Adds the secrets in those of the texts that are new."""
        if new := set(texts) - self._searched:
            self.add(secrets_in(new))
            self._searched |= new

    def _seek(self, values: Iterable[str]) -> None:
        self._values = sorted({each for each in values if each.strip()}, key=len, reverse=True)
        words = [each for each in self._values if is_plain_word(each, self._flow)]
        self._pattern = _any_of(each for each in self._values if each not in words)
        self._words = PlainWords(words, _any_of(words), self._flow)

    def scrub(self, text: str) -> str:
        """A text of the page, or the flow's name, or a step in words."""
        if self._words.may_be_echoed_in(text) and text not in self._flow.titles:
            return MASK
        return self.scrub_message(text)

    def scrub_message(self, message: str) -> str:
        """A sentence of our own, which may quote the flow and the page."""
        return self._words.hidden_in_message(self._pattern.sub(MASK, _CREDENTIALS.sub("", message)))

    def scrubbed(self, result: Result) -> Result:
        """A struct of `results.py`, with every text scrubbed."""
        return msgspec.convert(self._scrub_all(msgspec.to_builtins(result)), type(result))

    def are_in(self, value: object) -> bool:
        """In texts of the page, or in chains and locators."""
        is_markup = any(
            isinstance(each, msgspec.Struct) for each in (value if isinstance(value, list) else [value])
        )
        return any(
            self._pattern.search(text)
            or (self._words.may_be_echoed_in(text) and not (is_markup and self._words.only_name(key, text)))
            for key, text in keyed_texts_in(value)
        )

    def have_part(self, text: str) -> bool:
        """One-time codes and card numbers are often spread over several fields."""
        return bool(text) and any(text in each for each in self._values)

    def _scrub_all(self, value: object) -> object:
        if isinstance(value, dict):
            return {
                key: each if key in _NOT_FROM_THE_PAGE else self._scrub_all(each)
                for key, each in value.items()
            }
        if isinstance(value, list | tuple):
            return [*map(self._scrub_all, value)]
        return self.scrub_message(value) if isinstance(value, str) else value


def _any_of(secrets: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(_spellings, secrets)) or "(?!)", re.IGNORECASE)


def _spellings(secret: str) -> str:
    """As typed, percent-encoded, escaped or cut short; a number also in other groups."""
    digits = _SEPARATORS.sub("", secret)
    if digits.isdecimal():
        letters = [digits[0], *(rf"(?:[\s+-]|%20)?{each}" for each in digits[1:])]
    else:
        letters = [*map(_letter, re.findall(r"\s+|.", secret.strip()))]
    if len(letters) > _MOST_LETTERS_IN_ORDER and not re.search(r"\s", secret):
        letters[_MOST_LETTERS_IN_ORDER:] = [
            f"(?:{'|'.join(sorted(set(letters[_MOST_LETTERS_IN_ORDER:])))})++"
        ]

    def from_start(length: int) -> str:
        return "".join(letters[:length]) + "".join(f"(?:{each})?+" for each in letters[length:])

    return f"{from_start(_TELLING_LENGTH)}|{from_start(_TELLING_BEFORE_ELLIPSIS)}(?=…)"


def _letter(letter: str) -> str:
    if letter.isspace():
        return r"(?:[\s+]|%20|%0[9AD]|\\[nrt])+"
    encoded = "".join(f"%(?:25)?{byte:02X}" for byte in letter.encode(errors="replace"))
    return rf"(?:{encoded}|\\?{re.escape(letter)})"
