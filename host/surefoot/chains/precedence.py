"""Keeps a locator behind a safer one, where it might outlast a redesign but find the wrong thing."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from surefoot.chains.assessment import Assessment
from surefoot.model.explanation import Factor

_BEHIND = 0.05
_PATHS = ("path", "absolute_path")


class _Rule(Struct, frozen=True):
    label: str
    follows: Callable[[Assessment], object]
    leads: Callable[[Assessment], object]


def _is_steady(each: Assessment) -> bool:
    return each.facts.keys().isdisjoint(("data_text", "generated", "utility_class"))


def _is_named(each: Assessment) -> bool:
    return ("wording" in each.facts or each.kind == "caption") and _is_steady(each)


# A rule comes after those that may lower its leaders.
_RULES = (
    _Rule(
        "Its words find it without a scope too, so that locator comes first",
        follows=lambda each: each.counted.locator.scope and _is_named(each),
        leads=lambda each: (
            not each.counted.locator.scope and _is_named(each) and "unseen_words" not in each.facts
        ),
    ),
    _Rule(
        "It says nothing of what the element is, so a locator by its words comes first",
        follows=lambda each: (
            each.facts.keys() & {"only_of_its_kind", "empty_address", "utility_class"} and not _is_named(each)
        ),
        leads=_is_named,
    ),
    _Rule(
        "A position may come to mean another row, so a locator that names the row comes first",
        follows=lambda each: each.kind in _PATHS,
        leads=lambda each: each.counted.locator.scope and each.kind not in _PATHS and _is_steady(each),
    ),
    _Rule(
        "Its text is data, so a locator without that text comes first",
        follows=lambda each: "data_text" in each.facts,
        # A list or a dialog is added to the end of the page, so its path depends on what was opened before.
        leads=lambda each: "data_text" not in each.facts and each.kind != "absolute_path",
    ),
)


def in_order(assessments: Sequence[Assessment]) -> list[Assessment]:
    """Best first."""
    for rule in _RULES:
        leaders = [each.points for each in assessments if each.counted.matches == 1 and rule.leads(each)]
        ceiling = max(leaders, default=float("inf")) - _BEHIND
        assessments = [
            _lowered(each, ceiling, rule.label) if each.points > ceiling and rule.follows(each) else each
            for each in assessments
        ]
    return sorted(assessments, key=lambda each: -each.points)


def _lowered(assessment: Assessment, ceiling: float, label: str) -> Assessment:
    lost = ceiling - assessment.points + (assessment.ceiling.points if assessment.ceiling else 0)
    return replace(assessment, points=ceiling, ceiling=Factor(label, round(lost, 2)))
