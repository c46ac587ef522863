"""Computes one locator's two specified scores, its confidence and its explanation."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from surefoot.chains import plain_why
from surefoot.chains.candidates import Counted, is_markup
from surefoot.chains.chain import RankedLocator
from surefoot.chains.features import FORM_TAGS, locator_features, selector_features
from surefoot.chains.query_kinds import KINDS, KindName, all_words_of, kind_of, words_of
from surefoot.dialects import css, xpath
from surefoot.errors import InputError, NotExpressible
from surefoot.model.explanation import Explanation, Factor, Score
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.locator import (
    Approach,
    Caption,
    Css,
    Label,
    Locator,
    Markup,
    Path,
    Query,
    Role,
    TagText,
    TestId,
    Text,
    XPath,
)
from surefoot.model.settings import Settings
from surefoot.scoring import confidence
from surefoot.scoring.selectors import SelectorAnalysis, analyse_selector
from surefoot.scoring.specified.four_factor import four_factor_score, warnings_for
from surefoot.scoring.specified.strategy import Candidate, strategy_score
from surefoot.scoring.text import is_volatile_text

_SELECTOR_TYPES: dict[KindName, Literal["id", "test_id"]] = {"id": "id", "test_id": "test_id"}
_KIND_BY_TYPE: dict[str, KindName] = {"id": "id", "name": "name", "class": "class", "tag": "tag"}


class Assessment(Struct, frozen=True):
    counted: Counted
    kind: KindName
    selector: SelectorAnalysis | None
    strategy_score: Score
    four_factor_score: Score | None
    facts: dict[str, float]
    points: float
    test_id_attributes: tuple[str, ...]
    element: Description | None
    ceiling: Factor | None = None
    """What it loses to stay behind a safer locator. `points` has that taken off already."""


def assess(
    counted: Counted, fingerprint: Fingerprint, settings: Settings, approach: Approach | None = None
) -> Assessment:
    target, element = counted.locator.target, fingerprint.element
    kind = kind_of(target)
    selector = _analysis_of(counted.locator, settings)
    candidate = Candidate(
        strategy=KINDS[kind].strategy,
        selector=selector,
        selector_type=_SELECTOR_TYPES.get(kind, "unique"),
        matches=counted.matches,
        role=target.role if isinstance(target, Role) else "",
        name=words_of(target) if isinstance(target, Role) else "",
        text=target.text if isinstance(target, Text | Caption) and not _is_placeholder(target) else "",
        label=target.text if isinstance(target, Label) else "",
        placeholder=words_of(target) if _is_placeholder(target) else "",
        is_form_element=element.tag in FORM_TAGS,
        target_text=words_of(target),
        has_endpoint=element.visible,
        approach=approach,
        attribute_count=len(element.attributes),
        size=element.box[2:],
    )
    features = locator_features(counted, selector, fingerprint, settings)
    return _scored(counted, kind, candidate, features, settings, element if element.tag else None)


def assess_selector(written: str, settings: Settings, matches: int | None) -> Assessment:
    """A CSS or XPath selector that someone wrote."""
    selector = analyse_selector(written, settings)
    if not selector.valid:
        raise InputError(selector.error)
    text = written.lstrip().removeprefix(f"{selector.syntax}=")
    counted = Counted(Locator(XPath(text) if selector.syntax == "xpath" else Css(text)), matches)
    kind = _kind_of_selector(selector, settings)
    is_dom = KINDS[kind].strategy == "dom_selector"
    candidate = Candidate(
        strategy="dom_selector" if is_dom else "css_selector",
        selector=selector,
        selector_type=_SELECTOR_TYPES.get(kind),
        matches=matches,
    )
    features = selector_features(kind, selector, matches)
    features["data_text"] = any(map(is_volatile_text, selector.texts))
    return _scored(counted, kind, candidate, features, settings, None)


def rescored(ranked: RankedLocator, matches: int, fingerprint: Fingerprint, settings: Settings) -> float:
    """Its confidence with the count that a later page gives."""
    if matches in (0, ranked.matches):
        return ranked.confidence if matches else 0.0
    facts = assess(Counted(ranked.locator, matches), fingerprint, settings).facts
    return confidence.from_points(confidence.explained_points(facts, {}))


def explained(assessment: Assessment, discounts: dict[str, float]) -> RankedLocator:
    """`discounts` are further things that must hold, such as a frame's locator, each with its chance."""
    counted, kind = assessment.counted, KINDS[assessment.kind]
    if counted.matches == 0:
        discounts = {**discounts, "It matches nothing": 0}
    points = confidence.explained_points(assessment.facts, discounts, assessment.ceiling)
    chance = confidence.from_points(points)
    subject = plain_why.Subject(
        counted,
        assessment.kind,
        assessment.selector,
        assessment.facts,
        assessment.test_id_attributes,
        assessment.element,
    )
    explanation = Explanation(
        summary=plain_why.summary(subject, chance, confidence.for_an_ordinary_release(chance)),
        points=points,
        strategy_score=assessment.strategy_score,
        four_factor_score=assessment.four_factor_score,
        helps=plain_why.helps(subject),
        hurts=plain_why.hurts(
            subject, [*discounts, *([assessment.ceiling.label] if assessment.ceiling else [])]
        ),
        advice=plain_why.advice(subject),
    )
    return RankedLocator(
        locator=counted.locator,
        strategy=kind.strategy,
        confidence=chance,
        locator_type=kind.locator_type,
        matches=counted.matches,
        warnings=_warnings(assessment) if kind.locator_type else (),
        explanation=explanation,
    )


def _scored(
    counted: Counted,
    kind: KindName,
    candidate: Candidate,
    features: dict[str, float],
    settings: Settings,
    element: Description | None,
) -> Assessment:
    by_strategy = strategy_score(candidate, settings)
    by_four_factors = None
    if locator_type := KINDS[kind].locator_type:
        selector = None if locator_type == "aria" else candidate.selector
        text = words_of(counted.locator.target)
        by_four_factors = four_factor_score(locator_type, selector, counted.matches, settings, text=text)
    facts = confidence.with_scores(features, by_strategy, by_four_factors)
    return Assessment(
        counted,
        kind,
        candidate.selector,
        by_strategy,
        by_four_factors,
        facts,
        confidence.points(facts),
        settings.test_id_attributes,
        element,
    )


def _is_placeholder(query: Query) -> bool:
    return isinstance(query, Caption) and query.attribute == "placeholder"


def _analysis_of(locator: Locator, settings: Settings) -> SelectorAnalysis | None:
    """The parts of the locator that are markup, as one selector. Roles and wording have no selector."""
    parts = [
        replace(
            query,
            stand_in=None,
            holding=query.holding if query.holding and is_markup(query.holding) else None,
        )
        for query in (*locator.scope, locator.target)
        if isinstance(query, Markup | TestId | Path | TagText)
    ]
    if not parts:
        return None
    if KINDS[kind_of(parts[-1])].locator_type != "xpath":
        with suppress(NotExpressible):
            return analyse_selector(css.selector(parts), settings)
    return analyse_selector(xpath.expression(parts), settings)


def _kind_of_selector(selector: SelectorAnalysis, settings: Settings) -> KindName:
    attributes = {name for name, _ in selector.attributes}
    if selector.absolute or selector.positional:
        return "absolute_path" if selector.absolute else "path"
    if attributes.intersection(settings.test_id_attributes):
        return "test_id"
    if selector.locator_type in _KIND_BY_TYPE:
        return _KIND_BY_TYPE[selector.locator_type]
    if selector.texts:
        return "tag_text"
    if selector.classes:
        return "class"
    if attributes - {"id"}:
        return "name" if "name" in attributes else "address" if "href" in attributes else "attribute"
    return "id" if selector.ids and len(selector.tags) <= 1 else "tag"


def _warnings(assessment: Assessment) -> tuple[str, ...]:
    counted = assessment.counted
    texts = all_words_of(counted.locator)
    warnings = [
        each for text in texts for each in warnings_for(assessment.selector, counted.matches, text=text)
    ]
    if counted.hidden_twins:
        warnings.append("It also matches a hidden twin, which a test may reach first.")
    return tuple(dict.fromkeys(warnings))
