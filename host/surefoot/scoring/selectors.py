"""Judges a CSS or XPath selector from its parsed parts, with no page."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from surefoot.dialects.syntax import Syntax, split_syntax
from surefoot.model.locator import LocatorType
from surefoot.model.settings import Settings
from surefoot.scoring.classes import is_utility_class
from surefoot.scoring.patterns import NamePattern, generated_address_pattern, generated_pattern
from surefoot.scoring.selector_parts import Conditions, InvalidSelector, Parts

MAX_LENGTH = 10_000
MAX_COMPLEXITY = 10
COMPLEX_ABOVE = 5

_UNIQUENESS = {"identified": 0.95, "deep": 0.8, "usual": 0.7, "bare tag": 0.2}
_DEEP_STEPS = 3
_SINGLE_TAGS = ("html", "head", "body", "main", "title", "h1")

_PROSE_ATTRIBUTES = frozenset(
    ("aria-label", "aria-description", "aria-placeholder", "title", "placeholder", "alt", "value", "label")
) | {"data-title", "data-original-title", "data-bs-original-title", "data-tooltip", "data-label"}
_NAME_ATTRIBUTES = frozenset(
    ("id", "name", "for", "form", "list", "headers", "popovertarget", "formcontrolname")
) | {
    f"aria-{name}"
    for name in ("controls", "labelledby", "describedby", "owns", "activedescendant", "details")
}
_ADDRESS_ATTRIBUTES = frozenset(("href", "src", "action", "formaction", "data-href", "data-src", "data-url"))


class SelectorAnalysis(Struct, frozen=True):
    selector: str
    valid: bool
    syntax: Syntax
    locator_type: LocatorType
    error: str | None = None
    generated: tuple[tuple[str, NamePattern], ...] = ()
    positional: bool = False
    absolute: bool = False
    """It spells out every level from the root of the document."""
    complexity: int = 1
    estimated_uniqueness: float = 0.0
    issues: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    attributes: tuple[tuple[str, str], ...] = ()
    """All but whole ids and classes. The value is empty where only presence is tested."""
    tags: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    """Text that it matches, and the values of attributes that people read."""
    test_ids: tuple[str, ...] = ()
    target_id: str = ""
    """The id of the element itself, as against an ancestor's."""
    bare_target: bool = False
    """It asks nothing of the element itself but a tag or a place."""

    @property
    def is_complex(self) -> bool:
        return self.complexity > COMPLEX_ABOVE


@lru_cache(maxsize=4096)
def analyse_selector(selector: str, settings: Settings) -> SelectorAnalysis:
    """Never raises: a selector that cannot be used comes back with `valid` false and its `error`."""
    syntax, body = split_syntax(selector)
    try:
        parts = read_selector(syntax, body)
    except InvalidSelector as reason:
        error = f"Not valid {'XPath' if syntax == 'xpath' else 'CSS'}: {reason}."
        return SelectorAnalysis(selector, False, syntax, syntax, error, issues=(error,))
    steps = parts.path + parts.others
    attributes = tuple(pair for step in steps for pair in step.attributes)
    test_ids = tuple(value for name, value in attributes if name in settings.test_id_attributes and value)
    target = Conditions() if parts.has_alternatives else parts.path[-1]
    generated = tuple(dict.fromkeys(found for step in steps for found in _generated(step, settings)))
    absolute = parts.from_root and not parts.skips_levels and (syntax == "xpath" or len(parts.path) > 1)
    complexity = min(int(1.5 + parts.weight), MAX_COMPLEXITY)  # From 1, and halves round up.
    return SelectorAnalysis(
        selector=selector,
        valid=True,
        syntax=syntax,
        locator_type="xpath" if syntax == "xpath" else _css_type(parts),
        generated=generated,
        positional=parts.positional,
        absolute=absolute,
        complexity=complexity,
        estimated_uniqueness=_UNIQUENESS[_reach(parts, identified=bool(target.ids or test_ids))],
        issues=tuple(_issues(generated, parts.positional, absolute, complexity)),
        ids=tuple(name for step in steps for name in step.ids),
        classes=tuple(name for step in steps for name in step.classes),
        attributes=attributes,
        tags=tuple(step.tag for step in steps if step.tag),
        texts=(
            *(text for step in steps for text in step.texts),
            *(value for name, value in attributes if name in _PROSE_ATTRIBUTES and value),
        ),
        test_ids=test_ids,
        target_id=target.ids[0] if target.ids else "",
        bare_target=parts.path[-1].is_bare,
    )


def quoted(text: str, limit: int = 60) -> str:
    """Text from a page or a user, cut short and without control characters, for a sentence."""
    shown = "".join(char if char.isprintable() else " " for char in text[:limit])
    return f'"{shown}{"…" if len(text) > limit else ""}"'


def read_selector(syntax: Syntax, body: str) -> Parts:
    if not body.strip():
        raise InvalidSelector("the selector is empty")
    if len(body) > MAX_LENGTH:
        raise InvalidSelector(f"it is longer than {MAX_LENGTH:,} characters")
    # Late imports: each parser is slow to load, and many runs need only one.
    if syntax == "xpath":
        from surefoot.scoring.xpath import read_xpath as read
    else:
        from surefoot.scoring.css import read_css as read  # type: ignore[assignment]
    try:
        return read(body)
    except RecursionError:
        raise InvalidSelector("it is nested too deeply, or has too many steps") from None
    except (ValueError, ArithmeticError):  # The parsers convert numbers without looking at their size.
        raise InvalidSelector("it holds a number that cannot be used") from None


def _generated(step: Conditions, settings: Settings) -> Iterator[tuple[str, NamePattern]]:
    names = [*step.ids]
    # As an id, "order-2" is a record; as a class it is Bootstrap's, unless the project says otherwise.
    names += (name for name in step.classes if not (name.startswith("order-") and is_utility_class(name)))
    for name, value in step.attributes:
        if not value:
            names.append(name)  # Vue and Angular put their hashes in the attribute's name.
        elif name in _ADDRESS_ATTRIBUTES or (name == "value" and " " not in value):
            if pattern := generated_address_pattern(value, settings):
                yield value, pattern
        elif _holds_a_name(name, settings):
            names += value.split() if name.startswith("aria-") else [value]
    for name in names:
        if pattern := generated_pattern(name, settings):
            yield name, pattern


def _holds_a_name(attribute: str, settings: Settings) -> bool:
    if attribute in _NAME_ATTRIBUTES or attribute in settings.test_id_attributes:
        return True
    return attribute.startswith("data-") and attribute not in _PROSE_ATTRIBUTES


def _css_type(parts: Parts) -> LocatorType:
    step = parts.path[0]
    if len(parts.path) > 1 or parts.others or parts.positional or step.texts:
        return "css"
    names = {name for name, _ in step.attributes}
    if step.ids:
        return "id"
    if step.classes:
        return "css" if names else "class"
    if not names:
        return "css" if parts.weight else "tag"
    if "name" in names and names <= {"name", "type", "value"}:
        return "name"
    return "aria" if all(name == "role" or name.startswith("aria-") for name in names) else "css"


def _reach(parts: Parts, *, identified: bool) -> str:
    if identified:
        return "identified"
    if len(parts.path) >= _DEEP_STEPS:
        return "deep"
    only = parts.path[0]
    is_bare = len(parts.path) == 1 and only.is_bare and not parts.weight
    return "bare tag" if is_bare and only.tag not in _SINGLE_TAGS else "usual"


def _issues(
    generated: tuple[tuple[str, NamePattern], ...], positional: bool, absolute: bool, complexity: int
) -> Iterator[str]:
    for value, pattern in generated:
        yield f"{quoted(value)} looks generated ({pattern.name}), so it may change."
    if absolute:
        yield "It spells out the path from the top of the page, so any new wrapper breaks it."
    if positional:
        yield "It depends on position, so adding or moving a neighbour breaks it."
    if complexity > COMPLEX_ABOVE:
        yield "It has many parts, and a change to any of them breaks it."
