"""The results of a replay. They hold no secret: `redaction.py` has seen every text and picture."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import UNSET, Struct, UnsetType

from surefoot.flows.steps import Effect, Step, Target
from surefoot.model.explanation import Factor
from surefoot.model.picture import Picture

Status = Literal["passed", "healed", "failed", "skipped"]


class LocatorResult(Struct, frozen=True):
    locator: str
    matches: int
    holds: bool
    """It leads to the element that was taken."""


class SuggestionResult(Struct, frozen=True):
    """An element that may well be the recorded one, but that a person should look at first."""

    element: str
    code: str
    """Its best locator on the page as it is now."""
    reason: str
    confidence: float | None = None
    taken: bool = False


class TargetResult(Struct, frozen=True, omit_defaults=True):
    """How the search for one element ended."""

    outcome: Literal["found", "healed", "refused"]
    recorded: str
    """Empty for a target that has only words."""
    reason: str
    found: str = ""
    found_by: str = ""
    confidence: float | None = None
    """None for a target that has no fingerprint."""
    locators: tuple[LocatorResult, ...] = ()
    evidence: tuple[Factor, ...] = ()
    words: str = ""
    """What was searched for, if the target had only words."""
    suggestions: tuple[SuggestionResult, ...] = ()


class StepResult(Struct, frozen=True, omit_defaults=True):
    number: int
    kind: str
    words: str
    status: Status
    seconds: float
    message: str = ""
    """Why it failed or healed, or what its words were taken to mean."""
    url: str = ""
    findings: tuple[TargetResult, ...] = ()
    warnings: tuple[str, ...] = ()
    screenshots: tuple[bytes, ...] = ()
    """PNG, for the HTML report only."""

    @property
    def title(self) -> str:
        return f"Step {self.number} ({self.words})"

    @property
    def suggestion_lines(self) -> list[str]:
        return [
            line
            for finding in self.findings
            for each in finding.suggestions
            for line in (
                f"{'Taken suggestion' if each.taken else 'Suggestion'}: {each.element}",
                f"  {each.code}",
                f"  {each.reason}",
            )
        ]


class StepChange(Struct, frozen=True):
    """A heal or a suggestion for one element of a step."""

    number: int
    field: str
    is_suggestion: bool
    recorded: str
    element: str
    reason: str
    confidence: float | None
    before: Picture | None
    after: Picture | None
    fields: dict[str, Target | Effect]
    """What the step gets if this is written. Only `diff` is fit to be shown."""
    diff: str = ""
    obstacle: str = ""
    """Why it cannot be written."""


class StepFault(Struct, frozen=True):
    number: int
    is_refusal: bool
    before: Picture | None
    after: Picture | None


class FlowReview(Struct, frozen=True):
    changes: tuple[StepChange, ...] = ()
    fault: StepFault | None = None
    deferred: dict[int, Step] = {}
    """By index, the steps that would have been written."""


class FlowResult(Struct, frozen=True):
    name: str
    file: str
    status: Status
    seconds: float
    steps: tuple[StepResult, ...]
    message: str = ""
    """Why it failed."""
    started: bool = True
    """False if it got no browser."""
    updated: tuple[int, ...] = ()
    """The numbers of the steps that were written back."""
    warnings: tuple[str, ...] = ()
    pinned: tuple[int, ...] = ()
    """Those of them whose words got a chain."""
    review: FlowReview | UnsetType = UNSET


def counted(results: Iterable[StepResult | FlowResult]) -> str:
    """For example: 9 passed, 3 healed."""
    counts = Counter(each.status for each in results)
    return ", ".join(f"{counts[each]} {each}" for each in get_args(Status) if counts[each]) or "none"
