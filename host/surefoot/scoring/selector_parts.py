"""What the CSS and XPath readers find in a selector, before any of it is judged."""

from msgspec import Struct


class InvalidSelector(Exception):
    """The message says why, in plain words."""


class Conditions(Struct):
    """The conditions on one element."""

    tag: str = ""
    ids: list[str] = []
    classes: list[str] = []
    attributes: list[tuple[str, str]] = []
    texts: list[str] = []

    def add_attribute(self, name: str, value: str, *, whole: bool) -> None:
        if name == "id" and whole and value:
            self.ids.append(value)
        elif name == "class" and value.strip():
            self.classes.extend(value.split())
        else:
            self.attributes.append((name, value))

    @property
    def is_bare(self) -> bool:
        return not (self.ids or self.classes or self.attributes or self.texts)


class Parts(Struct):
    path: list[Conditions] = []
    """The steps that lead to the element, which is the last."""
    others: list[Conditions] = []
    """Steps inside conditions, and those of further alternatives."""
    weight: float = 0
    """Combinators, pseudo-classes and attribute tests count 1 each, and classes a half."""
    positional: bool = False
    from_root: bool = False
    skips_levels: bool = False
    has_alternatives: bool = False
