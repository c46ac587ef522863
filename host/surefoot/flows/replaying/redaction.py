"""Removes secrets from whatever a replay writes."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import msgspec

MASK = "[secret]"

# Pages and messages cut long texts short, so the start of a secret gives it away too.
_TELLING_LENGTH = 16
_TELLING_BEFORE_ELLIPSIS = 4
_SHORTEST_LEARNT = 6  # A shorter one is part of too many other texts.
_CREDENTIALS = re.compile(r"(?<=://)[^\s/?#]*@")
_SEPARATORS = re.compile(r"[\s-]+")
_NOT_FROM_THE_PAGE = frozenset({"status", "kind", "outcome", "screenshots"})

Result = TypeVar("Result")


class Secrets:
    def __init__(self, values: Iterable[str]) -> None:
        self._searched: set[str] = set()
        self._seek(values)

    def learn(self, texts: Iterable[str], secrets_in: Callable[[set[str]], list[str]]) -> None:
        """Adds the secrets in those of the texts that are new."""
        if new := set(texts) - self._searched:
            if found := [each for each in secrets_in(new) if len(each) >= _SHORTEST_LEARNT]:
                self._seek([*self._values, *found])
            self._searched |= new

    def _seek(self, values: Iterable[str]) -> None:
        self._values = sorted({each for each in values if each.strip()}, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_spellings, self._values)) or "(?!)", re.IGNORECASE)

    def scrub(self, text: str) -> str:
        return self._pattern.sub(MASK, _CREDENTIALS.sub("", text))

    def scrubbed(self, result: Result) -> Result:
        """A struct of `results.py`, with every text scrubbed."""
        return msgspec.convert(self._scrub_all(msgspec.to_builtins(result)), type(result))

    def are_in(self, value: object) -> bool:
        return any(map(self._pattern.search, texts_in(value)))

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
        return self.scrub(value) if isinstance(value, str) else value


def _spellings(secret: str) -> str:
    """As typed, percent-encoded, escaped or cut short; a number also in other groups."""
    digits = _SEPARATORS.sub("", secret)
    if digits.isdecimal():
        letters = [digits[0], *(rf"(?:[\s+-]|%20)?{each}" for each in digits[1:])]
    else:
        letters = [*map(_letter, re.findall(r"\s+|.", secret.strip()))]

    def from_start(length: int) -> str:
        return "".join(letters[:length]) + "".join(f"(?:{each})?+" for each in letters[length:])

    return f"{from_start(_TELLING_LENGTH)}|{from_start(_TELLING_BEFORE_ELLIPSIS)}(?=…)"


def _letter(letter: str) -> str:
    if letter.isspace():
        return r"(?:[\s+]|%20|%0[9AD]|\\[nrt])+"
    encoded = "".join(f"%(?:25)?{byte:02X}" for byte in letter.encode(errors="replace"))
    return rf"(?:{encoded}|\\?{re.escape(letter)})"


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, msgspec.Struct):
        yield from texts_in(msgspec.to_builtins(value))
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)
