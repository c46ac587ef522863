"""The kinds of claim, and each as words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

Match = Literal["whole", "part", "start", "end", "pattern"]
Axis = Literal["around", "inside", "near"]


class HasText(Struct, frozen=True):
    text: str
    source: str = "text"
    """`text`, `own` (a text node), `shown` (as drawn), `name`, `label`, or `@` and an attribute."""
    match: Match = "whole"
    ignores_case: bool = False


class State(Struct, frozen=True):
    """Something that a CSS selector can test of one element."""

    css: str
    subject: str
    """What it is about, the same for all its spellings: `checked` for `:checked` and `checked=True`."""
    value: str = "true"
    binds_actions: bool = True
    """False where it only helps an action to pick its control, as `[type=submit]` does."""


class Mark(Struct, frozen=True):
    """A word in a class, id or test id that states an outcome or a state."""

    css: str
    meaning: str
    is_class: bool


class NoOtherMark(Struct, frozen=True):
    """`[class="tab"]` stops matching when the tab becomes active, and a test may rely on that."""

    meanings: frozenset[str]


class HasRole(Struct, frozen=True):
    role: str


class Condition(Struct, frozen=True):
    """An XPath predicate that is more than an address, and is tested as it stands."""

    xpath: str


class Unreadable(Struct, frozen=True):
    """It may claim anything, so it is never met."""

    written: str


class Not(Struct, frozen=True):
    """They do not all hold."""

    claims: Claims


class Either(Struct, frozen=True):
    options: tuple[Claims, ...]
    """An empty one is a mere address. It does not excuse the others: it may never have matched."""


class Relative(Struct, frozen=True):
    """Claims about another element, such as the row around this one."""

    axis: Axis
    address: str
    """CSS. It picks among the relatives as long as it fits one of them."""
    claims: Claims
    role: str = ""
    """The same, for an element that is addressed by its role."""


Claim = HasText | State | Mark | NoOtherMark | HasRole | Condition | Unreadable | Not | Either | Relative
Claims = tuple[Claim, ...]

_PLACES = {"around": "around it", "inside": "inside it", "near": "near it"}
_SOURCES = {"own": "text", "shown": "text"}


def within(claims: Iterable[Claim]) -> Iterator[Claim]:
    """These claims, and all that they are made of."""
    for claim in claims:
        yield claim
        if isinstance(claim, Not | Relative):
            yield from within(claim.claims)
        elif isinstance(claim, Either):
            yield from within(each for option in claim.options for each in option)


def in_words(claim: Claim) -> str:
    """What follows "expects" in a sentence."""
    match claim:
        case HasText(text, source, match):
            noun = _SOURCES.get(source, source.removeprefix("@"))
            return f"the {noun} /{text}/" if match == "pattern" else f'the {noun} "{text}"'
        case State(css) | Mark(css):
            return css
        case NoOtherMark():
            return "no class of another state"
        case HasRole(role):
            return f"the role {role}"
        case Condition(xpath):
            return f"[{xpath}]"
        case Unreadable(written):
            return written
        case Not(claims):
            return f"not {_all_in_words(claims)}"
        case Either(options):
            return " or ".join(_all_in_words(each) for each in options if each)
        case Relative(axis, _, claims):
            return f"{_all_in_words(claims)} {_PLACES[axis]}"


def _all_in_words(claims: Claims) -> str:
    return " and ".join(map(in_words, claims))
