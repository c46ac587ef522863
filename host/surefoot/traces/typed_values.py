"""Finds where a trace's pages, locators and errors repeat what its test typed, its cookies or its headers."""

import re
from urllib.parse import quote

from surefoot.model.snapshot import TypedValue
from surefoot.traces.trace import Trace

# Shorter ones, such as a quantity, are all over any page.
SHORTEST_SOUGHT = 4
_LONGEST_SOUGHT = 2000
_BETWEEN_WORDS = r"(?:%[\da-f]{2}|[\W_]){1,4}"
_COULD_BE_A_CREDENTIAL = re.compile(r"(?=.*\d).{8,}|.{16,}")


def repeated_values(trace: Trace) -> tuple[TypedValue, ...]:
    """A text that the page showed before it was typed, such as a product's name, is the page's own."""
    texts = dict(trace.snapshots.texts)
    typed_at = dict.fromkeys(filter(_COULD_BE_A_CREDENTIAL.fullmatch, trace.network.credentials()), -1.0)
    for call in trace.calls:
        for text in (
            call.selector,
            call.error,
            call.runner_error,
            *(each.text for each in call.expected_texts),
            *call.log[-1:] * bool(call.expectation),
        ):
            texts.setdefault(text, call.start)
        if call.typed:
            last_before = trace.snapshots.of(call.id, "action") or trace.snapshots.of(call.id, "before")
            typed_at.setdefault(call.typed, last_before.time if last_before else call.start)
    texts |= dict.fromkeys([trace.title, *(each.message for each in trace.errors)], float("inf"))
    everything = "\0".join(texts).lower()
    found = []
    for value, time in sorted(typed_at.items()):
        field = trace.snapshots.fields.get(value, {})
        for part in dict.fromkeys(each.strip()[:_LONGEST_SOUGHT] for each in value.splitlines()):
            words = re.findall(r"[^\W_]+", part.lower()) or [part]
            longest = max(words, key=len)
            if len(part) < SHORTEST_SOUGHT or not any(each in everything for each in _encodings(longest)):
                continue
            pattern = _pattern(part, words)
            seen = [(each, at) for text, at in texts.items() for each in pattern.findall(text)]
            if seen and min(at for _, at in seen) > time:
                found.append(TypedValue(part, tuple(sorted({each for each, _ in seen})), field))
    return tuple(found)


def _encodings(word: str) -> list[str]:
    return [word, quote(word, errors="replace").lower()]


def _pattern(value: str, words: list[str]) -> re.Pattern[str]:
    """Also in another case, percent-encoded, or as a slug."""
    loose = _BETWEEN_WORDS.join(f"(?:{'|'.join(map(re.escape, _encodings(each)))})" for each in words)
    return re.compile(rf"(?<![^\W_])(?:{re.escape(value)}|{loose})(?![^\W_])", re.IGNORECASE)
