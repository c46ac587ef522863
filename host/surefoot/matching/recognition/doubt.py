"""Why a person would not say "the same" at once."""

from typing import Literal

from msgspec import Struct

from surefoot.characters import shortened

_LONGEST_QUOTED = 48


class Doubt(Struct, frozen=True):
    about: Literal["kind", "words", "record", "context", "rivals"]
    reason: str
    """A clause, such as: it says "Delete all", not "Delete selected"."""
    rules_out: bool = False
    """It is another element. Otherwise it may still be suggested."""

    @property
    def is_of_words(self) -> bool:
        return self.about in ("words", "record", "context")


def quoted(text: str) -> str:
    return f'"{shortened(text, _LONGEST_QUOTED)}"'
