"""Sorts what a selector says of one element into address and claims, the same for CSS and XPath."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace
from tinycss2 import serialize_identifier

from surefoot.claims.marks import class_meanings, meanings_of
from surefoot.claims.model import (
    Axis,
    Claim,
    Claims,
    Either,
    HasRole,
    HasText,
    Mark,
    Match,
    NoOtherMark,
    Not,
    Relative,
    State,
)
from surefoot.dialects.css import attribute_test
from surefoot.matching.words import spelled

_MEANINGFUL_ROLES = ("alert", "alertdialog", "dialog", "progressbar", "status")
_READ_BY_PEOPLE = ("aria-label", "title", "alt", "placeholder", "value", "label")
_MATCHES: dict[str, Match] = {"=": "whole", "^=": "start", "$=": "end"}
_WIRING = re.compile(
    r"for|form|action|method|slot|part|tabindex|autocomplete|rel|target|on\w+|_ng.*|data-v-.*"
    r"|aria-(labelledby|describedby|controls|owns|haspopup)|(data-)?(ng|v|x|wire)[-:](model|click).*"
)
_HOOK_WORDS = frozenset(
    """test testid qa cy e automation automationid auto pw selenium hook js ref component slot action toggle
    target dismiss controller field name formcontrolname""".split()  # noqa: SIM905
)
_LINKS = ("href", "src", "routerlink")
_FLAGS = ("checked", "disabled", "required", "readonly", "selected", "open", "hidden")


class SelectorStep(Struct):
    """One element of a selector."""

    tag: str = ""
    address: str = ""
    role: str = ""
    claims: list[Claim] = []
    scopes: list[str] = []
    """The addresses of the elements that the selector looks for it in."""

    @property
    def css(self) -> str:
        return serialize_identifier(self.tag) + self.address if self.tag else self.address

    def add_role(self, role: str) -> None:
        self.role = role
        if role in _MEANINGFUL_ROLES:
            self.claims.append(HasRole(role))

    def add_name(self, css: str, name: str, *, is_class: bool = False) -> None:
        """A class, an id or a test id."""
        meanings = meanings_of(name, is_class=is_class)
        self.claims += [Mark(css, each, is_class) for each in sorted(meanings)]
        self.address += "" if meanings else css

    def add_class(self, name: str) -> None:
        self.add_name(f".{serialize_identifier(name)}", name, is_class=True)

    def add_test_id(self, attribute: str, value: str) -> None:
        self.add_name(attribute_test(f"{serialize_identifier(attribute)}=", value), value)

    def add_attribute(self, name: str, test: str = "", value: str = "", *, any_case: bool = False) -> None:
        """`test` is one of CSS's, such as `^=`, or empty where the attribute need only be there."""
        subject, flag = serialize_identifier(name), " i" * any_case
        css = attribute_test(subject + test, value, flag) if test else f"[{subject}]"
        if name == "class" and test in ("=", "~="):
            for each in value.split():
                self.add_class(each)
            if test == "=":
                self.claims.append(NoOtherMark(class_meanings(value)))
        elif name == "class":
            for each in value.split():
                self.add_name(attribute_test("class*=", each, flag), each, is_class=True)
        elif name == "role" and test:
            self.add_role(value)
        elif name in _READ_BY_PEOPLE and value:
            self.claims.append(HasText(value, f"@{name}", _MATCHES.get(test, "part"), any_case))
        elif name == "name" or _WIRING.fullmatch(name):
            self.address += css
        elif name == "id" or is_hook(name):
            self.add_name(css, value)
        else:
            self.claims.append(_state(css, name, value if test else None))


def is_hook(attribute: str) -> bool:
    """Whether it is there to name the element for tests or scripts, as `data-qa` is."""
    words = set(spelled(attribute)) - {"data", "bs", "id", "2"}
    return bool(words) and words <= _HOOK_WORDS


def _state(css: str, name: str, value: str | None) -> Claim:
    subject = name.removeprefix("aria-")
    if name in _FLAGS:
        return State(css, subject)
    if name in _LINKS:  # With a number, it names a record.
        return State(css, subject, value or "", binds_actions=bool(re.search(r"\d", value or "")))
    is_a_button = name == "type" and value in ("submit", "button")
    return State(css, subject, "true" if value is None else value, binds_actions=not is_a_button)


def seen_from(steps: Sequence[SelectorStep], axes: Sequence[Axis | None]) -> Claims:
    """The claims of a path as those of its first element. Each axis leads on; None stays in place."""
    claims, taken = list(steps[0].claims), set[Axis]()
    for step, axis in zip(steps[1:], axes, strict=True):
        taken |= {axis} if axis else set()
        if not taken:
            claims += step.claims
        elif its := tuple(each for each in step.claims if not isinstance(each, NoOtherMark)):
            way = next(iter(taken)) if len(taken) == 1 else "near"
            claims.append(Relative(way, step.css, its, step.role))
    return tuple(claims)


def first_of(steps: Sequence[SelectorStep], axes: Sequence[Axis | None]) -> SelectorStep:
    """The first element of a path, with all that the path says of it."""
    first = replace(steps[0], claims=[*seen_from(steps, axes)], scopes=[*steps[0].scopes])
    for step, _ in takewhile(lambda pair: pair[1] == "around", zip(steps[1:], axes, strict=True)):
        first.scopes += [*[step.css] * bool(step.address), *step.scopes]
    return first


def any_of(options: Sequence[Claims]) -> Claims:
    distinct = tuple(dict.fromkeys(options))
    return (Either(distinct),) if len(distinct) > 1 else distinct[0]


def none_of(step: SelectorStep) -> Claims:
    """What an element must not be is always a claim, also where that is only a class."""
    if claims := tuple(each for each in step.claims if not isinstance(each, NoOtherMark)):
        return (Not(claims),)
    return (Not((State(step.css, step.css),)),) if step.css else ()
