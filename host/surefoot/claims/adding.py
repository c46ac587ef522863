"""Writes claims into a locator that lacks them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec.structs import replace
from tinycss2 import serialize_identifier
from tinycss2.serializer import serialize_string_value

from surefoot.claims.marks import STATE_ATTRIBUTES, meanings_of
from surefoot.claims.model import (
    Claim,
    Claims,
    Condition,
    HasRole,
    HasText,
    Mark,
    Not,
    Relative,
    State,
    in_words,
)
from surefoot.dialects import css, xpath
from surefoot.errors import NotExpressible
from surefoot.model.fingerprint import Description
from surefoot.model.locator import Css, Locator, Role, Text, XPath

_CSS_TESTS = {"whole": "=", "part": "*=", "start": "^=", "end": "$="}
_XPATH_TESTS = {"whole": "{}={}", "part": "contains({}, {})", "start": "starts-with({}, {})"}
_PLAIN_CLASS = re.compile(r"\.([\w-]+)")
_PLAIN_ATTRIBUTE = re.compile(r'\[([\w-]+)(="[^"\\]*")?\]')
_TAG = re.compile(r"[a-z][\w-]*")

_Writer = Callable[[Locator, Claims], Locator]


def with_claims(locator: Locator, claims: Claims, element: Description) -> Iterator[Locator]:
    """Each way that there is to write both. The caller must try it on the page."""
    claims = tuple(_as_marked_now(each, element) if isinstance(each, Mark) else each for each in claims)
    writers: tuple[_Writer, ...] = (_with_filters, _in_css, _in_xpath)
    for write in writers:
        with suppress(NotExpressible):
            yield write(locator, claims)


def _as_marked_now(mark: Mark, element: Description) -> Mark:
    """The class or attribute that says it on this element, which a redesign may have renamed."""
    names = {f".{serialize_identifier(each)}": each for each in element.classes}
    names |= {
        css.attribute_test(f"{name}=", value): value
        for name, value in element.attributes.items()
        if name in STATE_ATTRIBUTES
    }
    saying = [written for written, name in names.items() if mark.meaning in meanings_of(name, is_class=True)]
    return mark if mark.css in saying or not saying else replace(mark, css=saying[0])


def _with_filters(locator: Locator, claims: Claims) -> Locator:
    """Playwright's `has_text`, and a role to search in."""
    for claim in claims:
        match claim:
            case HasText(text, "text", "part", True) if not locator.target.holding:
                locator = replace(locator, target=replace(locator.target, holding=Text(text, exact=False)))
            case Relative("around", "", (HasRole(role),)):
                locator = replace(locator, scope=(Role(role), *locator.scope))
            case _:
                locator = _in_css(locator, (claim,))
    return locator


def _in_css(locator: Locator, claims: Claims) -> Locator:
    for claim in claims:
        if isinstance(claim, Relative) and claim.axis == "around":
            tag = _TAG.match(claim.address)
            around = Css((tag[0] if tag else "") + "".join(map(_css, claim.claims)))
            locator = replace(locator, scope=(around, *locator.scope))
        else:
            selector = css.selector([*locator.scope, locator.target]) + _css(claim)
            locator = replace(locator, scope=(), target=Css(selector))
    return locator


def _css(claim: Claim) -> str:
    match claim:
        case State(written) | Mark(written):
            return written
        case HasRole(role):
            return css.attribute_test("role=", role)
        case HasText(text, source, match, any_case) if source.startswith("@") and match in _CSS_TESTS:
            return css.attribute_test(source[1:] + _CSS_TESTS[match], text, " i" * any_case)
        case HasText(text, "text", "pattern", any_case):  # Playwright's own.
            return f':text-matches("{serialize_string_value(text)}", "{"i" * any_case}")'
        case Not(claims):
            return f":not({''.join(map(_css, claims))})"
        case Relative("inside", _, claims):
            return f":has({''.join(map(_css, claims))})"
    raise NotExpressible(f"CSS cannot test {in_words(claim)}.")


def _in_xpath(locator: Locator, claims: Claims) -> Locator:
    path = xpath.expression([*locator.scope, locator.target])
    return replace(locator, scope=(), target=XPath(path + _predicates(claims)))


def _predicates(claims: Claims) -> str:
    return "".join(f"[{_xpath(each)}]" for each in claims)


def _xpath(claim: Claim) -> str:
    match claim:
        case Condition(written):
            return written
        case HasRole(role):
            return f"@role={xpath.literal(role)}"
        case HasText(text, source, match) if match in _XPATH_TESTS and source not in ("name", "label"):
            subject = source if source.startswith("@") else "normalize-space()"
            return _XPATH_TESTS[match].format(subject, xpath.literal(text))
        case State(written) | Mark(written) if found := _PLAIN_ATTRIBUTE.fullmatch(written):
            return f"@{found[1]}{found[2] or ''}"
        case State(written) | Mark(written) if found := _PLAIN_CLASS.fullmatch(written):
            return xpath.class_test(found[1])
        case Not(claims):
            return f"not({' and '.join(map(_xpath, claims))})"
        case Relative("inside", _, claims):
            return f"descendant-or-self::*{_predicates(claims)}"
        case Relative("around", address, claims) if tag := _TAG.match(address):
            return f"ancestor::{tag[0]}[1]{_predicates(claims)}"
    raise NotExpressible(f"XPath cannot test {in_words(claim)}.")
