"""The four-factor score: uniqueness, stability, type and patterns, from 0 to 100."""

from typing import Literal

from msgspec import Struct

from surefoot.model.explanation import Factor, Score
from surefoot.model.locator import LocatorType
from surefoot.model.settings import Settings
from surefoot.scoring.classes import is_bem_name, is_semantic_name, is_state_class, is_utility_class
from surefoot.scoring.selectors import SelectorAnalysis, quoted
from surefoot.scoring.specified.stability import stability
from surefoot.scoring.text import is_volatile_text

__all__ = ["Rated", "compare_type_first", "detect_patterns", "four_factor_score", "stability", "warnings_for"]

PatternKind = Literal[
    "semantic", "accessible", "test id", "BEM", "utility", "state", "volatile text", "positional", "generated"
]

TYPE_RELIABILITY: dict[LocatorType, int] = {
    "id": 100,
    "aria": 90,
    "name": 80,
    "css": 65,
    "class": 50,
    "xpath": 40,
    "tag": 20,
}
_TYPE_LABELS: dict[LocatorType, str] = {
    "id": "id",
    "aria": "role, label or text",
    "name": "name attribute",
    "css": "CSS",
    "class": "class",
    "xpath": "XPath",
    "tag": "tag",
}
_NO_PATTERN = 50
_PATTERN_POINTS: dict[PatternKind, int] = {
    "semantic": 30,
    "accessible": 50,
    "test id": 50,
    "BEM": 20,
    "utility": -20,
    "state": -30,
    "volatile text": -50,
    "positional": -50,
}
# A generated name takes its pattern's penalty times this: from 30 for an index to 70 for a UUID.
_GENERATED_POINTS = -200
_UNMEASURED_TEXT = 0.7


def four_factor_score(
    locator_type: LocatorType,
    selector: SelectorAnalysis | None,
    matches: int | None,
    settings: Settings,
    *,
    text: str = "",
) -> Score:
    """Role, label and text locators have no selector: their type is "aria", and they give their text."""
    if selector and not selector.valid:
        labels = (selector.error or "", "Stability", "Type", "Patterns")
        return Score(0.0, tuple(Factor(label, 0.0) for label in labels))
    weights = settings.factor_weights
    verdict, uniqueness = _uniqueness(selector, matches)
    stable = stability(locator_type, selector, text=text)
    kinds = detect_patterns(locator_type, selector, text=text)
    factors = (
        Factor(f"Uniqueness: {verdict}", weights.uniqueness * uniqueness),
        Factor(f"Stability: {stable:.0f} of 100", weights.stability * stable / 100),
        Factor(f"Type: {_TYPE_LABELS[locator_type]}", weights.type * TYPE_RELIABILITY[locator_type] / 100),
        Factor(f"Patterns: {', '.join(kinds) or 'none'}", weights.patterns * _rate(kinds, selector) / 100),
    )
    return Score(sum(factor.points for factor in factors), factors)


def _uniqueness(selector: SelectorAnalysis | None, matches: int | None) -> tuple[str, float]:
    if matches is None:
        return "estimated", selector.estimated_uniqueness if selector else _UNMEASURED_TEXT
    return ("one match", 1.0) if matches == 1 else (f"{matches or 'no'} matches", 0.0)


def _rate(kinds: tuple[PatternKind, ...], selector: SelectorAnalysis | None) -> float:
    penalty = max((pattern.penalty for _, pattern in selector.generated), default=0) if selector else 0
    points = _NO_PATTERN + sum(_PATTERN_POINTS.get(kind, 0) for kind in kinds) + penalty * _GENERATED_POINTS
    return max(0, min(100, points))


def detect_patterns(
    locator_type: LocatorType, selector: SelectorAnalysis | None, *, text: str = ""
) -> tuple[PatternKind, ...]:
    """The good and bad patterns in a locator. A generated name earns nothing for the words in it."""
    found: dict[PatternKind, bool] = {
        "accessible": locator_type == "aria",
        "volatile text": bool(_volatile_texts(selector, text)),
    }
    if selector:
        generated = {value for value, _ in selector.generated}
        classes = [name for name in selector.classes if name not in generated]
        names = [*selector.ids, *(value for name, value in selector.attributes if name == "name")]
        names += (name for name in classes if not is_utility_class(name) and not is_state_class(name))
        found["accessible"] |= any(
            name == "role" or name.startswith("aria-") for name, _ in selector.attributes
        )
        found |= {
            "semantic": any(is_semantic_name(name) for name in names if name not in generated),
            "test id": any(value not in generated for value in selector.test_ids),
            "BEM": any(map(is_bem_name, classes)),
            "utility": any(map(is_utility_class, classes)),
            "state": any(map(is_state_class, classes)),
            "positional": selector.positional or selector.absolute,
            "generated": bool(generated),
        }
    return tuple(kind for kind, present in found.items() if present)


def warnings_for(
    selector: SelectorAnalysis | None, matches: int | None, *, text: str = ""
) -> tuple[str, ...]:
    """What may go wrong with a locator, in plain sentences, the worst first."""
    if selector and not selector.valid:
        return selector.issues
    warnings = []
    if matches == 0:
        warnings.append("It matches nothing on this page.")
    elif matches is not None and matches > 1:
        warnings.append(f"It is not unique: it matches {matches} elements.")
    if selector:
        warnings += selector.issues
        warnings += (
            f"The class {quoted(name)} shows a state, so it comes and goes."
            for name in selector.classes
            if is_state_class(name)
        )
    warnings += (
        f"The text {quoted(found)} holds a count, price, date or time, which may change."
        for found in _volatile_texts(selector, text)
    )
    return tuple(dict.fromkeys(warnings))


def _volatile_texts(selector: SelectorAnalysis | None, text: str) -> list[str]:
    return list(filter(is_volatile_text, (text, *(selector.texts if selector else ()))))


class Rated(Struct, frozen=True):
    locator_type: LocatorType
    unique: bool
    score: float


def compare_type_first(first: Rated, second: Rated) -> int:
    """Negative if `first` is better: by type, then uniqueness, then score. Chains are not ordered by it."""
    one, other = ((TYPE_RELIABILITY[each.locator_type], each.unique, each.score) for each in (first, second))
    return (one < other) - (one > other)
