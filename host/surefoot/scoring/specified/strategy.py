"""The strategy score: from 0 to 1, by a formula for each of the seven strategies."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from surefoot.model.explanation import Factor, Score
from surefoot.model.locator import Approach, Strategy
from surefoot.model.settings import Settings
from surefoot.scoring.patterns import generated_pattern
from surefoot.scoring.selectors import SelectorAnalysis
from surefoot.scoring.text import is_short, text_reliability, text_weaknesses

__all__ = ["STRATEGY_LABELS", "Candidate", "strategy_score", "text_reliability"]

STRATEGY_LABELS: dict[Strategy, str] = {
    "cdp_semantic": "Role and name",
    "cdp_power": "Text, label or test id",
    "dom_selector": "Id or attribute",
    "evidence_scoring": "Recorded evidence",
    "css_selector": "CSS or XPath",
    "vision_ocr": "Text on screen",
    "coordinates": "Coordinates",
}

_UNKNOWN_STRATEGY = 0.5
_NO_ENDPOINT = 0.3
_SMALL_BONUS = 0.05
_TEST_ID_BONUS = 0.1
_CEILINGS = {
    "interactive role": 0.98,
    "label or test id": 0.95,
    "id selector": 0.95,
    "test id selector": 0.98,
    "built selector": 0.90,
    "evidence": 0.90,
    "coordinates": 0.70,
}
# The share of the score that each weakness leaves.
_SHARES = {
    "It holds a generated name": 0.7,
    "It rests on a generated id": 0.6,
    "The role has no name": 0.8,
    "The role is a whole region": 0.9,
    "The role says nothing": 0.5,
    "Placeholders get reworded": 0.95,
    "Short text is easily misread": 0.7,
    "Long text gathers reading errors": 0.85,
    "The element is small": 0.8,
}
_APPROACHES: dict[Approach, tuple[str, float]] = {
    "hesitant": ("The pointer hesitated", 0.95),
    "searching": ("The pointer searched for it", 0.85),
    "corrective": ("The pointer overshot and came back", 0.90),
}
_INTERACTIVE_ROLES = ("button", "link", "textbox", "checkbox", "radio", "combobox", "menuitem", "tab")
_LANDMARK_ROLES = ("main", "navigation", "banner", "contentinfo", "region")
_EMPTY_ROLES = ("generic", "none", "presentation")
_LONG_TEXT = 50
_MANY_ATTRIBUTES = 3
_LARGE_AREA, _SMALL_AREA = 10_000, 500


class Candidate(Struct, frozen=True):
    """What is known of one way to find an element. Each strategy reads only its own fields."""

    strategy: Strategy
    selector: SelectorAnalysis | None = None
    selector_type: Literal["id", "test_id", "unique"] | None = None
    matches: int | None = None
    """Measured on a page. With None, uniqueness is estimated from the selector."""
    role: str | None = None
    name: str | None = None
    text: str | None = None
    label: str | None = None
    placeholder: str | None = None
    test_id: str | None = None
    is_form_element: bool = False
    target_text: str | None = None
    ocr_confidence: float | None = None
    """From 0 to 100."""
    has_endpoint: bool = False
    approach: Approach | None = None
    attribute_count: int = 0
    size: tuple[float, float] | None = None


class _Tally:
    """A running score that notes what each step added or took."""

    def __init__(self) -> None:
        self.value = 0.0
        self.factors: list[Factor] = []

    def add(self, label: str, points: float) -> None:
        if points:
            self.factors.append(Factor(label, points))
            self.value += points

    def scale(self, label: str, share: float | None = None) -> None:
        self.add(label, self.value * (_SHARES[label] if share is None else share) - self.value)

    def reward(self, label: str, ceiling: str, points: float = _SMALL_BONUS) -> None:
        """A bonus stops at its ceiling, and never lowers a score that is already above it."""
        self.add(label, max(0.0, min(points, _CEILINGS[ceiling] - self.value)))

    def weigh_text(self, text: str) -> None:
        for label, share in text_weaknesses(text):
            self.scale(label, share)

    def clamp(self) -> None:
        self.add("A score cannot fall below 0", max(0.0, -self.value))
        self.add("A score cannot rise above 1", min(0.0, 1 - self.value))


def strategy_score(candidate: Candidate, settings: Settings) -> Score:
    formula = _FORMULAS.get(candidate.strategy)
    if formula is None:
        return Score(_UNKNOWN_STRATEGY, (Factor("Unknown strategy", _UNKNOWN_STRATEGY),))
    if candidate.selector and not candidate.selector.valid:
        return Score(0.0, (Factor(candidate.selector.error or "", 0.0),))
    tally = _Tally()
    tally.add(STRATEGY_LABELS[candidate.strategy], getattr(settings.strategy_weights, candidate.strategy))
    formula(tally, candidate, settings)
    tally.clamp()
    return Score(tally.value, tuple(tally.factors))


def _weigh_matches(tally: _Tally, matches: int | None) -> None:
    if matches == 0:
        tally.scale("It matches nothing", 0)
    elif matches is not None:
        tally.scale(f"It matches {matches} elements", 1 / matches)


def _selector(tally: _Tally, candidate: Candidate, settings: Settings) -> None:
    selector = candidate.selector
    if selector is None:
        tally.scale("There is no selector", 0)
        return
    if selector.generated:
        tally.scale("It holds a generated name")
    if candidate.matches is None:
        tally.scale("It may match other elements (estimated)", selector.estimated_uniqueness)
    _weigh_matches(tally, candidate.matches)
    if candidate.matches == 0:
        return
    generated_id = any(value == selector.target_id for value, _ in selector.generated)
    named = any(name == "aria-label" and value for name, value in selector.attributes)
    for applies, label, points in (
        (named, "It uses the accessible name", settings.bonuses.accessible_name),
        (candidate.selector_type == "test_id", "It uses a test id", settings.bonuses.test_id),
        (selector.target_id and not generated_id, "It uses a written id", settings.bonuses.stable_id),
        (selector.generated, "Generated names change", -settings.penalties.generated),
        (selector.positional, "It depends on position", -settings.penalties.positional),
        (selector.is_complex, "It has many parts", -settings.penalties.complex),
    ):
        if applies:
            tally.add(label, points)
    tally.clamp()
    if candidate.strategy == "dom_selector":
        _weigh_selector_type(tally, candidate, selector, generated_id=generated_id)


def _weigh_selector_type(
    tally: _Tally, candidate: Candidate, selector: SelectorAnalysis, *, generated_id: bool
) -> None:
    if candidate.selector_type == "id" and generated_id:
        tally.scale("It rests on a generated id")
    elif candidate.selector_type == "id" and selector.target_id:
        tally.reward("The id alone finds it", "id selector")
    elif candidate.selector_type == "test_id":
        tally.reward("Test ids are kept for tests", "test id selector", _TEST_ID_BONUS)
    elif candidate.selector_type == "unique":
        tally.add("The limit for a built selector", min(0.0, _CEILINGS["built selector"] - tally.value))


def _role_and_name(tally: _Tally, candidate: Candidate, settings: Settings) -> None:
    if not candidate.name:
        tally.scale("The role has no name")
    if candidate.role in _INTERACTIVE_ROLES:
        tally.reward("The role is a control", "interactive role")
    elif candidate.role in _LANDMARK_ROLES:
        tally.scale("The role is a whole region")
    elif candidate.role in _EMPTY_ROLES:
        tally.scale("The role says nothing")
    if candidate.name:
        tally.weigh_text(candidate.name)
    _weigh_matches(tally, candidate.matches)


def _text_or_label(tally: _Tally, candidate: Candidate, settings: Settings) -> None:
    if candidate.test_id:
        tally.reward("It uses a test id", "label or test id", settings.bonuses.test_id)
        if generated_pattern(candidate.test_id, settings):
            tally.add("Generated names change", -settings.penalties.generated)
            tally.clamp()
    else:
        if candidate.label and candidate.is_form_element:
            tally.reward("It is a form field's label", "label or test id")
        if candidate.placeholder:
            tally.scale("Placeholders get reworded")
        if candidate.text:
            tally.weigh_text(candidate.text)
    _weigh_matches(tally, candidate.matches)


def _screen_text(tally: _Tally, candidate: Candidate, settings: Settings) -> None:
    if candidate.ocr_confidence is not None:
        tally.scale("The reading is uncertain", candidate.ocr_confidence / 100)
    if text := candidate.target_text:
        tally.weigh_text(text)
        if is_short(text):
            tally.scale("Short text is easily misread")
        elif len(text) > _LONG_TEXT:
            tally.scale("Long text gathers reading errors")
    _weigh_matches(tally, candidate.matches)


def _evidence(tally: _Tally, candidate: Candidate, settings: Settings) -> None:
    if not candidate.has_endpoint:
        tally.add("No click was recorded", min(0.0, _NO_ENDPOINT - tally.value))
        return
    if candidate.approach == "direct":
        tally.reward("The pointer went straight to it", "evidence")
    elif candidate.approach:
        tally.scale(*_APPROACHES[candidate.approach])
    if candidate.attribute_count >= _MANY_ATTRIBUTES:
        tally.reward("It has several attributes to compare", "evidence")


def _coordinates(tally: _Tally, candidate: Candidate, settings: Settings) -> None:
    if candidate.size is None:
        return
    area = candidate.size[0] * candidate.size[1]
    if area > _LARGE_AREA:
        tally.reward("The element is large", "coordinates")
    elif area < _SMALL_AREA:
        tally.scale("The element is small")


_FORMULAS: dict[Strategy, Callable[[_Tally, Candidate, Settings], None]] = {
    "cdp_semantic": _role_and_name,
    "cdp_power": _text_or_label,
    "dom_selector": _selector,
    "evidence_scoring": _evidence,
    "css_selector": _selector,
    "vision_ocr": _screen_text,
    "coordinates": _coordinates,
}
