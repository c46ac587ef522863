"""The named facts about a locator that earn or cost it points. `scoring/weights.json` says how many."""

import re

from surefoot.chains.candidates import Counted
from surefoot.chains.query_kinds import KindName, all_words_of, kind_of, words_of
from surefoot.model.fingerprint import Description
from surefoot.model.locator import Markup, Path, Query, Role
from surefoot.scoring.patterns import is_utility_class, is_volatile_text
from surefoot.scoring.selectors import SelectorAnalysis

FORM_TAGS = frozenset({"input", "select", "textarea"})
LONG_PATH = 8
LONG_TEXT = 40
# The data cannot tell these kinds apart, so each group has one weight and the two scores order its members.
_POOLED: dict[str, str] = {
    **dict.fromkeys(["role_and_name", "label", "text", "tag_text"], "wording"),
    **dict.fromkeys(["role", "type", "tag"], "only_of_its_kind"),
}
_EMPTY_ADDRESS = re.compile(r"#?|javascript:.*", re.DOTALL)


def selector_features(
    kind: KindName, selector: SelectorAnalysis | None, matches: int | None
) -> dict[str, float]:
    """What can be told without a page, and the count if there is one."""
    features: dict[str, float] = {_POOLED.get(kind, kind): 1, "not_unique": matches not in (1, None)}
    if selector:
        features["generated"] = bool(selector.generated)
        features["utility_class"] = any(map(is_utility_class, selector.classes))
        features["empty_address"] = any(
            name == "href" and _EMPTY_ADDRESS.fullmatch(value or "") for name, value in selector.attributes
        )
    return features


def locator_features(
    counted: Counted, selector: SelectorAnalysis | None, element: Description
) -> dict[str, float]:
    target, scope = counted.locator.target, counted.locator.scope
    kind = kind_of(target)
    features = selector_features(kind, selector, counted.matches)
    texts = all_words_of(counted.locator)
    features["volatile_text"] = any(map(is_volatile_text, filter(None, texts)))
    features["long_text"] = any(len(text) > LONG_TEXT for text in texts)
    if isinstance(target, Path):
        features["path_length"] = min(len(target.steps) / LONG_PATH, 1)
    for query in scope:
        features[_scope_feature(query)] = 1
    if words := words_of(target):
        features["loose_name"] = isinstance(target, Role) and not target.exact
        is_shown = words.lower() in f"{element.text}\n{element.label}".lower()
        features["unseen_words"] = kind != "caption" and not is_shown
    if isinstance(target, Role) and element.tag == "a":
        leads_nowhere = _EMPTY_ADDRESS.fullmatch(element.attributes.get("href", ""))
        features["doubtful_role"] = bool(leads_nowhere) or target.role != "link"
    if isinstance(target, Markup):
        features["form_field"] = element.tag in FORM_TAGS and kind != "class"
        features["data_attribute"] = any(name.startswith("data-") for name, _ in target.attributes)
        features["two_classes"] = len(target.classes) > 1
    return features


def _scope_feature(scope: Query) -> str:
    kind = kind_of(scope)
    if scope.holding:
        return "scope_row" if not isinstance(scope, Markup) else "scope_card"
    if kind in ("id", "test_id", "name", "address"):
        return "scope_id"
    return "scope_class" if kind == "class" else "scope_role"
