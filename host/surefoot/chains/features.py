"""The named facts about a locator that earn or cost it points. `scoring/weights.json` says how many."""

from surefoot.chains.candidates import Counted
from surefoot.chains.data_text import goes_by_data, is_value
from surefoot.chains.query_kinds import KindName, kind_of, words_of
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.locator import (
    Caption,
    Label,
    Markup,
    Path,
    Query,
    Role,
    TagText,
    TestId,
    Text,
    is_text_alone,
)
from surefoot.model.settings import Settings
from surefoot.scoring.classes import is_utility_class, is_variant_class
from surefoot.scoring.patterns import EMPTY_ADDRESS, generated_pattern
from surefoot.scoring.selectors import SelectorAnalysis

FORM_TAGS = frozenset({"input", "select", "textarea"})
LONG_PATH = 8
LONG_TEXT = 40
FAR_SCOPE = 3
_WORDINGS = ("role_and_name", "label", "text", "tag_text", "inner_text")
_NAMELESS = ("role", "type", "tag")

Features = dict[str, float]


def selector_features(kind: KindName, selector: SelectorAnalysis | None, matches: int | None) -> Features:
    """What can be told without a page, and the count if there is one."""
    features: Features = {
        "only_of_its_kind" if kind in _NAMELESS else kind: 1,
        "wording": kind in _WORDINGS,
        "not_unique": matches is not None and matches > 1,
    }
    if selector:
        features["generated"] = bool(selector.generated)
        features["utility_class"] = any(map(is_utility_class, selector.classes))
        features["variant_class"] = any(map(is_variant_class, selector.classes))
        features["empty_address"] = any(
            name == "href" and EMPTY_ADDRESS.fullmatch(value or "") for name, value in selector.attributes
        )
    return features


def locator_features(
    counted: Counted, selector: SelectorAnalysis | None, fingerprint: Fingerprint, settings: Settings
) -> Features:
    target, element = counted.locator.target, fingerprint.element
    kind = kind_of(target)
    features = selector_features(kind, selector, counted.matches)
    if kind in ("evidence", "screen_text", "point"):
        return features
    features["wordless"] = not (element.text or element.label)
    features["data_text"] = goes_by_data(counted.locator, fingerprint)
    features["in_row"] = element.in_row
    for scope in counted.locator.scope[:1]:
        features |= {
            name: 1
            for name, holds in scope_features(scope, counted.scope_distance, settings).items()
            if holds
        }
    if isinstance(target, Path):
        features["path_length"] = min(len(target.steps) / LONG_PATH, 1)
    if words := words_of(target):
        features["long_text"] = len(words) > LONG_TEXT
        features |= _wording_features(target, kind, words, element)
    if isinstance(target, Role):
        features |= _role_features(target, element)
    if isinstance(target, Markup):
        features["form_field"] = element.tag in FORM_TAGS and kind != "class"
        features["data_attribute"] = any(name.startswith("data-") for name, _ in target.attributes)
        features["two_classes"] = len(target.classes) > 1
    return features


def scope_features(scope: Query, distance: int, settings: Settings) -> Features:
    kind, key = kind_of(scope), words_of(scope)
    classes = scope.classes if isinstance(scope, Markup) else ()
    names = (scope.value,) if isinstance(scope, TestId) else (getattr(scope, "id", ""), *classes)
    is_row = getattr(scope, "role", "") in ("row", "listitem") or getattr(scope, "tag", "") in ("tr", "li")
    if is_text_alone(scope):
        place = "scope_caption"
    elif scope.holding or isinstance(scope, TagText):
        place = "scope_row" if is_row else "scope_card"
    elif kind in ("id", "test_id", "name", "address"):
        place = "scope_id"
    else:
        place = "scope_class" if kind == "class" else "scope_role"
    return {
        place: 1,
        "far_scope": distance >= FAR_SCOPE,
        "scope_data": bool(key) and is_value(key),
        "scope_long_text": len(key) > LONG_TEXT,
        "generated": any(generated_pattern(name, settings) for name in names if name),
        "utility_class": any(map(is_utility_class, classes)),
        "variant_class": any(map(is_variant_class, classes)),
    }


def _wording_features(target: Query, kind: KindName, words: str, element: Description) -> Features:
    is_shown = words.lower() in f"{element.text}\n{element.label}".lower()
    return {
        "loose_name": isinstance(target, Role | Label | Text | Caption) and not target.exact,
        "unseen_words": kind != "caption" and not is_shown,
        "symbols": not any(map(str.isalnum, words)),
    }


def _role_features(target: Role, element: Description) -> Features:
    is_link = element.tag == "a"
    leads_nowhere = EMPTY_ADDRESS.fullmatch(element.attributes.get("href", ""))
    return {
        "table_role": target.role in ("cell", "gridcell", "row"),
        "link_role": is_link,
        "doubtful_role": is_link and (bool(leads_nowhere) or target.role != "link"),
        "field_role": element.tag in FORM_TAGS and target.name is not None,
    }
