"""Asks the page script, which has the one detector of secrets, about texts that it did not report itself."""

from collections.abc import Iterable

from surefoot.browsers.page import Frame, ask_for


def masked(frame: Frame, texts: Iterable[str]) -> list[str]:
    """Each text with a mask for its secrets, also for those that only this page gives away."""
    return ask_for(list[str], frame, "mask", _sendable(texts))


def secrets_in(frame: Frame, texts: Iterable[str]) -> list[str]:
    """The secrets themselves. The page is not read, so any page will do."""
    return ask_for(list[str], frame, "secretsIn", _sendable(texts))


def _sendable(texts: Iterable[str]) -> list[str]:
    """JSON cannot carry half of a character."""
    return [each.encode(errors="replace").decode() for each in texts]
