"""Recorded steps as the side panel lists them."""

from msgspec import Struct
from msgspec.structs import replace

from surefoot.chains.chain import Chain
from surefoot.chains.listing import why_no_code
from surefoot.characters import shortened
from surefoot.dialects.wording import in_words
from surefoot.flows.recording.draft import Entry
from surefoot.flows.steps import Step, Target, Variable
from surefoot.flows.wording import step_in_words
from surefoot.messaging.views import Grade, grade_of
from surefoot.scoring.confidence import in_percent

_LONGEST_WORDS = 1000


class StepView(Struct, frozen=True, omit_defaults=True):
    id: str
    words: str
    note: str = ""
    percent: int | None = None
    grade: Grade | None = None
    is_absence: bool = False


class ChoiceView(Struct, frozen=True):
    place: int
    words: str
    percent: int
    ordinary_percent: int
    grade: Grade
    code: str | None
    dialect: str | None
    """Whose locators `place` counts. None for the chain's own."""
    no_code: str | None
    """On the first choice: why the chosen dialect can write none of them."""


def step_view(entry: Entry, dialect: str) -> StepView:
    words = shortened(step_in_words(entry.step), _LONGEST_WORDS)  # It may list thousands of options.
    note = _note(entry)
    if not (chain := _chain_of(entry.step)):
        return StepView(entry.event.id, words, note)
    # The list is sent after every event, and the head of each chain nearly always has code.
    head = replace(chain, locators=chain.locators[:1], markup=chain.markup[:1])
    first = (head.for_dialect(dialect) or chain.for_dialect(dialect) or chain.locators)[0]
    percent, grade = in_percent(first.confidence), grade_of(first.confidence)
    return StepView(entry.event.id, words, note, percent, grade, entry.step.kind == "expect_absent")


def choice_views(step: Step, dialect: str) -> list[ChoiceView]:
    """The locator in use, and the unique ones that could take its place."""
    if not (chain := _chain_of(step)):
        return []
    written = chain.for_dialect(dialect)
    return [
        ChoiceView(
            place=place,
            words=in_words(each.locator),
            percent=in_percent(each.confidence),
            ordinary_percent=in_percent(each.ordinary_confidence),
            grade=grade_of(each.confidence),
            code=each.code(dialect) if written else None,
            dialect=dialect if written else None,
            no_code=None if written or place else why_no_code(chain, dialect),
        )
        for place, each in enumerate(written or chain.locators)
        if place == 0 or (each.locator_type and each.matches == 1)
    ]


def _chain_of(step: Step) -> Chain | None:
    target: Target | None = getattr(step, "target", None)
    return target.chain if target else None


def _note(entry: Entry) -> str:
    step = entry.step
    if step.kind == "unsupported":
        return step.reason
    if step.kind == "upload":
        return "Put the file beside the flow before you replay it."
    if step.kind == "expect_url" and isinstance(step.url, str) and "?" in step.url:
        return 'If the query changes in each run, give this step "ignore_query": true.'
    parts = [part for _, value in step for part in (value if isinstance(value, tuple) else (value,))]
    is_secret = any(isinstance(part, Variable) for part in parts)
    return "Secret, so not stored. Replay reads the variable." if is_secret else ""
