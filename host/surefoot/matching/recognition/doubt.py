"""One reason why a candidate may not be the recorded element."""

from typing import Literal

from msgspec import Struct

from surefoot.characters import shortened

_LONGEST_QUOTED = 48


class Doubt(Struct, frozen=True):
    about: Literal["kind", "words", "record", "context", "rivals", "tie"]
    """The last two come from other elements, and do not deny that it says the same."""
    reason: str
    """A clause, such as: it says "Delete all", not "Delete selected"."""
    rules_out: bool = False
    """It is another element. Otherwise it may still be suggested."""

    @property
    def is_its_own(self) -> bool:
        return self.about not in ("rivals", "tie")

    @property
    def is_of_words(self) -> bool:
        return self.about in ("words", "record", "context")


def quoted(text: str) -> str:
    return f'"{shortened(text, _LONGEST_QUOTED)}"'
