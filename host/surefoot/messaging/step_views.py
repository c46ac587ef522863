"""Recorded steps as the side panel lists them."""

from msgspec import Struct
from msgspec.structs import replace

from surefoot.chains.chain import Chain
from surefoot.chains.listing import why_no_code
from surefoot.characters import shortened
from surefoot.dialects.wording import in_words
from surefoot.flows.recording.draft import Entry
from surefoot.flows.recording.slots import variables_in
from surefoot.flows.steps import Step, Target, WithEffect
from surefoot.flows.wording import step_in_words, value_in_words
from surefoot.messaging.views import Grade, grade_of
from surefoot.scoring.confidence import in_percent

_LONGEST_WORDS = 1000
_TICKS = {"true": "ticked", "false": "not ticked", "mixed": "partly ticked"}


class StepView(Struct, frozen=True, omit_defaults=True):
    id: str
    words: str
    note: str = ""
    percent: int | None = None
    grade: Grade | None = None
    is_absence: bool = False
    effect: str = ""
    """What it reads back, where that is more than what it sets."""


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
    step, note = entry.step, shortened(_note(entry.step), _LONGEST_WORDS)
    is_stated = isinstance(step, WithEffect) and step.effect and step.effect.text is not None
    effect = effect_in_words(step) if is_stated else ""
    if not (chain := _chain_of(step)):
        return StepView(entry.event.id, words, note, effect=effect)
    # The list is sent after every event, and the head of each chain nearly always has code.
    head = replace(chain, locators=chain.locators[:1], markup=chain.markup[:1])
    first = (head.for_dialect(dialect) or chain.for_dialect(dialect) or chain.locators)[0]
    percent, grade = in_percent(first.confidence), grade_of(first.confidence)
    return StepView(entry.event.id, words, note, percent, grade, step.kind == "expect_absent", effect)


def effect_in_words(step: Step) -> str:
    if not (isinstance(step, WithEffect) and step.effect):
        return ""
    shows, text = step.effect.shows, step.effect.text
    if text is None:
        return "Checks that the value stays."
    if shows == "tick" and text in _TICKS:
        return f"Reads back: {_TICKS[text]}."
    return f"Reads back {value_in_words(text) if text else 'that it is empty'}."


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
    return target.chain if target and target.chain and target.chain.locators else None


def _note(step: Step) -> str:
    if step.kind == "unsupported":
        return step.reason
    if step.kind == "upload":
        return "Put the file beside the flow before you replay it."
    if step.kind == "expect_url" and isinstance(step.url, str) and "?" in step.url and not step.ignore_query:
        return 'If the query changes in each run, open this step and tick "With any query".'
    is_secret = any(each.secret for each in variables_in(step))
    return "Secret, so not stored. Replay reads the variable." if is_secret else ""
