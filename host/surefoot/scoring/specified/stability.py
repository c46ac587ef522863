"""How likely a locator is to outlast a change of the page, from 0 to 100."""

from collections.abc import Iterator

from surefoot.model.locator import LocatorType
from surefoot.scoring.classes import is_bem_name, is_semantic_name, is_state_class, is_utility_class, words_of
from surefoot.scoring.patterns import UUID
from surefoot.scoring.selectors import SelectorAnalysis
from surefoot.scoring.text import is_volatile_text, text_reliability

_ID = {"semantic": 95, "structured": 85, "generic": 70, "generated": 30, "uuid": 25}
_CLASS = {"semantic": 85, "bem": 80, "utility": 65, "generic": 60, "state": 40, "generated": 25}
_XPATH = {"id": 95, "attribute": 75, "class": 65, "text": 55, "position": 35, "absolute": 15}
_BY_TYPE = {"aria": 90, "name": 80, "css": 75, "tag": 20}
_TEST_ID = 95
_NAMELESS_ROLE = 60
_BARE_TARGET = 60
_VOLATILE_TEXT = 35
_STRUCTURED_WORDS = 3


def stability(locator_type: LocatorType, selector: SelectorAnalysis | None, *, text: str = "") -> float:
    """A locator breaks when any of its parts does, so its weakest part decides."""
    if selector is None:
        if locator_type != "aria":
            return _BY_TYPE.get(locator_type, _BY_TYPE["css"])
        if is_volatile_text(text):
            return _VOLATILE_TEXT
        return _BY_TYPE["aria"] * text_reliability(text) if text else _NAMELESS_ROLE
    if not selector.valid:
        return 0
    own = min(_strengths(locator_type, selector), default=_BY_TYPE["tag"])
    if selector.positional and locator_type == "xpath":
        own = _XPATH["position"]
    return min([own, *_weaknesses(selector, text)])


def _strengths(locator_type: LocatorType, selector: SelectorAnalysis) -> Iterator[float]:
    has_other_attributes = len(selector.attributes) > len(selector.test_ids)
    if locator_type in ("aria", "name", "tag"):
        yield _BY_TYPE[locator_type]
    elif locator_type == "xpath":
        uses = {
            "id": selector.ids or selector.test_ids,
            "attribute": has_other_attributes,
            "class": selector.classes,
            "text": _matches_content(selector),
        }
        yield from (_XPATH[kind] for kind, used in uses.items() if used)
    else:
        yield from map(_id_stability, selector.ids)
        yield from map(_class_stability, selector.classes)
        yield from (_TEST_ID for _ in selector.test_ids)
        if has_other_attributes or (locator_type == "css" and (selector.ids or selector.classes)):
            yield _BY_TYPE["css"]
        if _matches_content(selector):
            yield _XPATH["text"]
        if selector.bare_target and (selector.ids or selector.classes or selector.attributes):
            yield _BARE_TARGET
        if selector.positional:
            yield _XPATH["position"]


def _matches_content(selector: SelectorAnalysis) -> bool:
    values = {value for _, value in selector.attributes}
    return any(text not in values for text in selector.texts)


def _weaknesses(selector: SelectorAnalysis, text: str) -> Iterator[float]:
    if selector.absolute:
        yield _XPATH["absolute"]
    for value, pattern in selector.generated:
        if value in selector.classes:
            yield _CLASS["generated"]
        else:
            yield _ID["uuid" if pattern == UUID else "generated"]
    if any(map(is_state_class, selector.classes)):
        yield _CLASS["state"]
    if any(map(is_volatile_text, (text, *selector.texts))):
        yield _VOLATILE_TEXT


def _id_stability(name: str) -> int:
    if len(words_of(name)) >= _STRUCTURED_WORDS:
        return _ID["structured"]
    return _ID["semantic" if is_semantic_name(name) else "generic"]


def _class_stability(name: str) -> int:
    if is_utility_class(name):
        return _CLASS["utility"]
    if is_bem_name(name):
        return _CLASS["bem"]
    return _CLASS["semantic" if is_semantic_name(name) else "generic"]
