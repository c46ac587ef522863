"""Says in plain words what helps a locator, what hurts it and what would make it better."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from surefoot.chains.candidates import Counted
from surefoot.chains.features import FORM_TAGS
from surefoot.chains.query_kinds import KINDS, KindName
from surefoot.model.fingerprint import Description
from surefoot.model.locator import Css, XPath
from surefoot.scoring.confidence import in_percent
from surefoot.scoring.selectors import SelectorAnalysis

MOST_HURTS = 3

_KIND_HELPS: dict[KindName, str] = {
    "test_id": "A test id is there for tests, so a redesign has no reason to change it.",
    "role_and_name": "It asks for what people see or hear, which tends to outlast the markup.",
    "label": "A field's label tends to outlast the markup.",
    "text": "Wording tends to outlast the markup.",
    "tag_text": "Wording tends to outlast ids and classes.",
    "inner_text": "Wording tends to outlast ids and classes.",
    "caption": "It does not depend on the layout.",
    "id": "An id stays when the wording or the layout changes.",
    "name": "Forms and scripts rely on a name attribute, so it seldom changes.",
    "address": "An address stays when the wording or the layout changes.",
    "evidence": "It weighs everything that was recorded, so no single change breaks it.",
    "screen_text": "It needs no markup.",
}
_KIND_HURTS: dict[KindName, str] = {
    "role": "A role alone does not say which element is meant.",
    "type": "A type alone does not say which element is meant.",
    "tag": "A tag alone does not say which element is meant.",
    "class": "Classes change with the styling.",
    "icon": "Icons change with the styling.",
    "caption": "Placeholders, titles and alt texts get reworded.",
    "path": "A position comes to mean another element when its neighbours change.",
    "absolute_path": "Any new wrapper above the element breaks it.",
    "screen_text": "Text in a screenshot can be misread.",
    "point": "Any change of layout or window size moves the element.",
}
# The worst first. With any of these, what is good about its kind is not true of this locator.
_FLAWS = {
    "generated": "It holds a name that looks generated, which the next build may change.",
    "data_text": "Its text looks like data, which differs from run to run.",
    "empty_address": "Its address leads nowhere, so it says nothing about the link.",
}
_WEAKNESSES = {
    "utility_class": "It holds a class that only sets a style.",
    "variant_class": "It holds a class for a colour, size or place.",
    "scope_data": "The part of the page that it looks in is named by a number or date.",
    "long_text": "Its text is long, and so likely to be edited.",
    "symbols": "Its text is only symbols, which an icon may replace.",
    "unseen_words": "Its words are not shown on the page, so they can change unnoticed.",
    "doubtful_role": "This link acts as something else, and may change its role.",
    "link_role": "Applications often turn a link into a button, which changes its role.",
    "table_role": "The roles and names in a table change with its markup.",
    "two_classes": "It needs more than one class, and breaks with any of them.",
}
_NAMED_CONTROLS = ("button", "link")


class Subject(Struct, frozen=True):
    """What the sentences are about."""

    counted: Counted
    kind: KindName
    selector: SelectorAnalysis | None
    facts: Collection[str]
    test_id_attributes: tuple[str, ...]
    element: Description | None
    """None for a locator that someone wrote."""

    @property
    def goes_by_an_ancestor(self) -> bool:
        """As `#cart button` does, whose id is not the element's own."""
        return bool(
            isinstance(self.counted.locator.target, Css | XPath)
            and self.selector
            and self.selector.bare_target
            and (self.selector.ids or self.selector.classes or self.selector.attributes)
            and self.kind not in ("path", "absolute_path", "tag_text")
        )


def summary(subject: Subject, redesign: float, ordinary: float) -> str:
    relies_on = "the markup around it" if subject.goes_by_an_ancestor else KINDS[subject.kind].relies_on
    how = f"It goes by {relies_on}{', inside a part of the page' if subject.counted.locator.scope else ''}"
    matches = subject.counted.matches
    if matches == 0:
        return f"{how}, but matches nothing on this page."
    if matches not in (1, None):
        return f"{how}, but matches {matches} elements, so it cannot stand alone."
    return (
        f"{how}; of 100 such locators, about {in_percent(ordinary)} survive an ordinary release "
        f"and {in_percent(redesign)} a redesign."
    )


def helps(subject: Subject) -> tuple[str, ...]:
    if subject.counted.matches == 0 or subject.goes_by_an_ancestor:
        return ()
    is_sound = _FLAWS.keys().isdisjoint(subject.facts)
    lines = [_KIND_HELPS.get(subject.kind) if is_sound else None]
    if (
        any(each in subject.facts for each in ("scope_row", "scope_card"))
        and "scope_data" not in subject.facts
    ):
        lines.append("It names its row or box by what is in it, so others may come, go or move.")
    return tuple(filter(None, lines))


def hurts(subject: Subject, other_costs: Iterable[str]) -> tuple[str, ...]:
    """`other_costs` are the labels of what it loses besides its facts' points."""
    matches = subject.counted.matches
    if matches == 0:
        return ("It finds no element, so a test would fail here.",)
    lines = [
        f"A test cannot tell which of its {matches} matches is meant." if matches not in (1, None) else None,
        *(line for fact, line in _FLAWS.items() if fact in subject.facts),
        "It asks no more of the element itself than a tag."
        if subject.goes_by_an_ancestor
        else _KIND_HURTS.get(subject.kind),
        *(line for fact, line in _WEAKNESSES.items() if fact in subject.facts),
        "It also breaks if the part of the page that it looks in changes."
        if subject.counted.locator.scope
        else None,
        *(f"{label}." for label in other_costs),
    ]
    return tuple(filter(None, lines))[:MOST_HURTS]


def advice(subject: Subject) -> str | None:
    """None where no change to the locator or the page would help."""
    matches, element = subject.counted.matches, subject.element
    if not KINDS[subject.kind].locator_type:
        return None
    if matches == 0:
        return "Check its spelling, and that the page shows the element now."
    if matches not in (1, None):
        return "Narrow it to a row, form or dialog, or give the element a test id of its own."
    if subject.kind == "test_id" and not subject.goes_by_an_ancestor:
        return "Replace the generated name with a fixed one." if "generated" in subject.facts else None
    test_id = f"a test id ({subject.test_id_attributes[0]})" if subject.test_id_attributes else "a test id"
    if element is None:
        return f"Go by {test_id} on the element itself."
    if own := next((name for name in subject.test_id_attributes if name in element.attributes), None):
        return f"Go by the element's {own}, if that is fixed and tells it from the others."
    if not element.name and (element.role in _NAMED_CONTROLS or element.tag in FORM_TAGS):
        return f"Give the element a label, which also helps screen readers, or {test_id}."
    return f"Add {test_id} to the element."
