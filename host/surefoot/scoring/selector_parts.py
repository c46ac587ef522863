"""What the CSS and XPath readers find in a selector, before any of it is judged."""

from dataclasses import dataclass, field


class InvalidSelector(Exception):
    """The message says why, in plain words."""


@dataclass
class Conditions:
    """The conditions on one element."""

    tag: str = ""
    ids: list[str] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    attributes: list[tuple[str, str]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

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


@dataclass
class Parts:
    path: list[Conditions] = field(default_factory=list)
    """The steps that lead to the element, which is the last."""
    others: list[Conditions] = field(default_factory=list)
    """Steps inside conditions, and those of further alternatives."""
    weight: float = 0
    """Combinators, pseudo-classes and attribute tests count 1 each, and classes a half."""
    positional: bool = False
    from_root: bool = False
    skips_levels: bool = False
    has_alternatives: bool = False
