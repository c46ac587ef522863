"""Recorded steps as the side panel lists them."""

from msgspec import Struct

from surefoot.chains.chain import Chain, RankedLocator
from surefoot.dialects.wording import in_words
from surefoot.flows import steps
from surefoot.flows.recording.draft import Entry
from surefoot.messaging.views import Grade, grade_of

_LONGEST_DETAIL = 80
_VERBS = {
    "navigate": "Go to",
    "open_tab": "Open a tab",
    "close_tab": "Close the tab",
    "expect_visible": "Expect visible",
    "expect_absent": "Expect absent",
    "expect_text": "Expect text of",
    "expect_value": "Expect value of",
    "expect_url": "Expect URL",
    "select": "Select in",
    "upload": "Upload to",
    "unsupported": "Not recorded",
}
_MOVES = {"back": "Go back", "forward": "Go forward", "reload": "Reload"}


class StepView(Struct, frozen=True, omit_defaults=True):
    id: str
    verb: str
    subject: str = ""
    detail: str = ""
    secret: bool = False
    tab: int = 0
    percent: int | None = None
    grade: Grade | None = None


class ChoiceView(Struct, frozen=True):
    place: int
    words: str
    percent: int
    grade: Grade


def step_view(entry: Entry) -> StepView:
    step, chain = entry.step, _chain_of(entry.step)
    parts = _parts_of(_detail(step))
    detail = "".join(each if isinstance(each, str) else f"${each.variable}" for each in parts)
    confidence = chain.locators[0].confidence if chain else None
    return StepView(
        id=entry.event.id,
        verb=_verb(step),
        subject=chain.description if chain else "",
        detail=detail[:_LONGEST_DETAIL] + "…" * (len(detail) > _LONGEST_DETAIL),
        secret=any(isinstance(each, steps.Variable) for each in parts),
        tab=step.tab,
        percent=None if confidence is None else round(confidence * 100),
        grade=None if confidence is None else grade_of(confidence),
    )


def choice_views(step: steps.Step) -> list[ChoiceView]:
    """The locator in use, and those that could take its place."""
    chain = _chain_of(step)
    return [
        ChoiceView(place, in_words(each.locator), round(each.confidence * 100), grade_of(each.confidence))
        for place, each in enumerate(chain.locators if chain else ())
        if place == 0 or _stands_alone(each)
    ]


def _stands_alone(ranked: RankedLocator) -> bool:
    return ranked.locator_type is not None and ranked.matches == 1


def _chain_of(step: steps.Step) -> Chain | None:
    target: steps.Target | None = getattr(step, "target", None)
    return target.chain if target else None


def _verb(step: steps.Step) -> str:
    match step:
        case steps.Click():
            kind = "double-" if step.count == 2 else "" if step.button == "left" else f"{step.button}-"
            return "+".join([*step.modifiers, f"{kind}click".capitalize()])
        case steps.Press():
            keys = "+".join([*step.modifiers, step.key.strip() or "Space"])
            return f"Press {keys}{' in' if step.target else ''}"
        case steps.Check(checked=False):
            return "Uncheck"
        case steps.GoThroughHistory():
            return _MOVES[step.move]
        case steps.AnswerDialog():
            return "Accept the dialog" if step.accept else "Dismiss the dialog"
    return _VERBS.get(step.kind, step.kind.capitalize())


def _detail(step: steps.Step) -> steps.Value:
    match step:
        case steps.Navigate(url=value) | steps.ExpectUrl(url=value) | steps.ExpectText(text=value):
            return value
        case steps.Fill(value=value) | steps.ExpectValue(value=value):
            return value
        case steps.Select(options=values) | steps.Upload(files=values):
            return tuple(part for each in values for part in (", ", *_parts_of(each)))[1:]
        case steps.AnswerDialog():
            return step.text or ""
        case steps.Drag(to=steps.Target(chain=Chain() as chain)):
            return f"to {chain.description}"
        case steps.Unsupported():
            return step.reason
    return ""


def _parts_of(value: steps.Value) -> tuple[str | steps.Variable, ...]:
    return value if isinstance(value, tuple) else (value,)
