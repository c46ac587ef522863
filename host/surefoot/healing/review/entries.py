"""What a review holds, whichever kind of run it is of."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from surefoot.model.picture import Picture

Kind = Literal["heal", "suggestion", "refusal", "other"]


class Section(Struct, frozen=True):
    title: str
    advice: str
    one: str
    many: str


SECTIONS: dict[Kind, Section] = {
    "heal": Section("Heals", "", "heal", "heals"),
    "suggestion": Section(
        "Suggestions",
        "Each may be another element. None is taken unless you accept it.",
        "suggestion",
        "suggestions",
    ),
    "refusal": Section("Refusals", "Nothing on the page is safely the same element.", "refusal", "refusals"),
    "other": Section(
        "Not a locator's fault",
        "A new locator would not mend these. Each may be a bug.",
        "other failure",
        "other failures",
    ),
}


class Entry(Struct, frozen=True, kw_only=True):
    id: str
    kind: Kind
    title: str
    reason: str
    tests: tuple[str, ...]
    file: str = ""
    line: int = 0
    old: str = ""
    new: str = ""
    confidence: float | None = None
    before: Picture | None = None
    after: Picture | None = None
    diff: str = ""
    obstacle: str = ""
    """Why it cannot be written."""
    is_selected: bool = False

    @property
    def can_be_taken(self) -> bool:
        return self.kind in ("heal", "suggestion") and not self.obstacle

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    @property
    def certainty(self) -> str:
        return "" if self.confidence is None else f"confidence {min(self.confidence, 0.99):.0%}"

    @property
    def diff_lines(self) -> list[str]:
        """Without the two that name the file."""
        return [line.removesuffix("\r") for line in self.diff.removesuffix("\n").split("\n")[2:]]


class Flags(Struct, frozen=True):
    """How the command that made the review is told what to take."""

    write: str
    only: str = "--only"
    accept: str = "--accept"


class Review(Struct, frozen=True):
    entries: tuple[Entry, ...]
    flags: Flags

    @property
    def summary(self) -> str:
        counts = [
            f"{len(each)} {part.one if len(each) == 1 else part.many}" for part, each in self.sections()
        ]
        stuck = sum(each.kind == "heal" and bool(each.obstacle) for each in self.entries)
        if stuck:
            counts[0] += f" ({stuck} not patched)"
        return ", ".join(counts) or "Nothing to review"

    def sections(self) -> Iterator[tuple[Section, list[Entry]]]:
        for kind, section in SECTIONS.items():
            if entries := [each for each in self.entries if each.kind == kind]:
                yield section, entries
