"""Hides secrets that are plain words, such as "password" or "admin".

A mask in place of such a word gives it away: anyone can complete "Forgot [secret]?". So our own sentences
and the flow's names stay as they are, and a page's text that holds the word is hidden whole.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from surefoot.flows.replaying.flow_texts import FlowTexts

MASK = "[secret]"

_PLAIN_WORD = re.compile(r"[^\W\d_]{1,12}|.{1,4}")
_NUMBERED_WORD = re.compile(r"[A-Za-z_-]{1,16}\d?")  # Such as password1, beside the field #id_password1.
_ADDRESS = re.compile(r'\b([a-z]+://[^\s"/?#]*)([^\s"]*)')
_QUOTE = re.compile(r""""|(?<=[(=])'|(?<=, )'|'(?=[)\],])""")
_SHOWN_FIELDS = frozenset({"text", "items", "before", "after", "mentions", "section", "header", "badge"})
_SENTENCES = re.compile(r".+?(?:\.\n|\Z)", re.DOTALL)


def is_plain_word(secret: str, flow: FlowTexts) -> bool:
    """Whether a text may hold it by chance."""
    if _NUMBERED_WORD.fullmatch(secret) and secret.casefold() in flow.identifiers:
        return True
    return bool(_PLAIN_WORD.fullmatch(secret))


class PlainWords:
    def __init__(self, words: Sequence[str], pattern: re.Pattern[str], flow: FlowTexts) -> None:
        self._words, self._pattern, self._flow = words, pattern, flow

    def are_in(self, text: str) -> bool:
        return bool(self._pattern.search(text.replace(MASK, " ")))

    def may_be_echoed_in(self, text: str) -> bool:
        """A page's text that the flow has too, such as a field's label, is no echo."""
        return self.are_in(text) and text not in self._known_texts

    def only_name(self, key: str, text: str) -> bool:
        """Whether a text of a chain is markup, such as an id, with a word that the flow names already."""
        is_named = all(each.casefold() in self._flow.names for each in self._pattern.findall(text))
        return is_named and not (key in _SHOWN_FIELDS or " " in text or self._is_held_in(text))

    def hidden_in_message(self, message: str) -> str:
        """A message has what the page said in quotes, or as an address."""
        if not self.are_in(message):
            return message
        for locator in self._held_locators:
            message = message.replace(locator, MASK)
        message = _ADDRESS.sub(lambda found: found[1] + self._hidden_in_path(found[2]), message)
        rest = message
        for phrase in self._known_phrases:
            rest = rest.replace(phrase, "_" * len(phrase))
        rest = _ADDRESS.sub(lambda found: "_" * len(found[0]), rest)
        for start, end in reversed(list(_quotations(rest))):
            if self.are_in(rest[start:end]):
                message = message[:start] + MASK + message[end:]
        return message

    def _hidden_in_path(self, path: str) -> str:
        """As far as it is one of the flow's own addresses, it stays."""
        if path in self._known_paths:
            return path
        starts = (path[: each.end()] for each in re.finditer(r"[^\w%]", path))
        start = max((each for each in starts if self._starts_a_known_path(each)), key=len, default="")
        return f"{start}{MASK}" if self.are_in(path[len(start) :]) else path

    def _starts_a_known_path(self, start: str) -> bool:
        return any(f"{each}/".startswith(start) for each in self._known_paths)

    def _is_held_in(self, text: str) -> bool:
        """Whether a text of the flow has the secret itself, and not a word that is spelled like it."""
        return any(
            re.search(rf"[?&][\w-]+={re.escape(word)}(?![\w/])", text)
            or (
                word.casefold() not in self._flow.names
                and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text)
            )
            for word in self._words
        )

    @cached_property
    def _known_texts(self) -> set[str]:
        texts = self._flow.written.difference(self._words)
        return {each for each in texts if not (self.are_in(each) and self._is_held_in(each))}

    @cached_property
    def _known_phrases(self) -> list[str]:
        """Longest first. One without quotes needs no vouching, and could vouch for a page's text."""
        quoting = (each for each in self._flow.phrases if _QUOTE.search(each) and not self._is_held_in(each))
        return sorted([*quoting, *(f'"{each}"' for each in self._known_texts if each)], key=len, reverse=True)

    @cached_property
    def _known_paths(self) -> list[str]:
        addresses = (each for each in self._flow.addresses if not self._is_held_in(each))
        return [found[2] if (found := _ADDRESS.match(each)) else each for each in addresses]

    @cached_property
    def _held_locators(self) -> list[str]:
        return sorted(filter(self._is_held_in, self._flow.locators), key=len, reverse=True)


def _quotations(message: str) -> Iterator[tuple[int, int]]:
    """From the first quote of a sentence to its last, because the page's text may hold quotes itself."""
    quotes = [
        [each.start() for each in _QUOTE.finditer(message, *sentence.span())]
        for sentence in _SENTENCES.finditer(message)
    ]
    if any(len(each) % 2 for each in quotes):
        every = [place for each in quotes for place in each]
        quotes = [every if len(every) > 1 else [-1, len(message)]]
    return ((each[0] + 1, each[-1]) for each in quotes if each)
