"""The guard's verdict and its offences."""

from typing import Literal

from msgspec import Struct

Rule = Literal[
    "working_locator",
    "changed",
    "expectation",
    "removed",
    "added",
    "already_failed",
    "generic",
    "unsuited",
    "syntax_error",
    "unreadable_error",
]
RULES_IN_WORDS: dict[str, str] = {
    "working_locator": "a locator that did not fail was changed",
    "changed": "a step was changed",
    "expectation": "the new locator expects another text or state",
    "removed": "a step was removed",
    "added": "a step was added",
    "already_failed": "the new locator has already failed",
    "generic": "the new locator is too generic",
    "unsuited": "the new locator does not suit the action",
    "syntax_error": "the repaired script has a syntax error",
    "unreadable_error": "the error names no locator",
}


class Offence(Struct, frozen=True):
    rule: Rule
    line: int | None
    """None where no line is to blame."""
    reason: str
    """It may name locators, and never quotes a typed or expected value."""
    script: Literal["original", "repaired"] = "repaired"
    """Which script `line` counts in: the original for what was removed."""


class Verdict(Struct, frozen=True):
    accepted: bool
    offences: tuple[Offence, ...] = ()
    warnings: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        """So that `assert surefoot.guard(...)` can fail."""
        return self.accepted
