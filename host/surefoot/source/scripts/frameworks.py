"""Tells whether a script is for Cypress or SeleniumBase, whose locators only the audit reads."""

import re
from collections.abc import Iterator
from typing import Literal

from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.languages import Language

Framework = Literal["cypress", "seleniumbase"]

_CYPRESS_CALL = re.compile(r"cy\.(?:get\w*|contains|visit|xpath|wrap|mount|find(?:All)?By\w+)")
_FIXTURE_CALL = re.compile(r"sb\.(?:open|goto|click|type|activate_cdp_mode|(?:assert|wait_for)_\w+)")
_INHERITED_CALL = re.compile(
    r"self\.(?:assert_element(?:_absent|_not_visible)?|assert_exact_text|assert_link_text|update_text"
    r"|click_link_text|highlight_click|assert_no_js_errors)"
)
_PLAYWRIGHT_CALL = re.compile(r"page\.(?:locator|goto|get_by_\w+)")
# These spare most scripts the walk.
_MAY_BE_CYPRESS = re.compile(rb"\bcy\b")
_MAY_BE_SELENIUMBASE = re.compile(rb"seleniumbase|sb\.|self\.(?:assert_|update_text|click_link|highlight_)")


def framework_of(tree: Expr, source: bytes, language: Language) -> Framework | None:
    if language in ("javascript", "typescript") and _MAY_BE_CYPRESS.search(source):
        return "cypress" if any(map(_CYPRESS_CALL.fullmatch, _calls(tree))) else None
    if language == "python" and _MAY_BE_SELENIUMBASE.search(source):
        is_imported = any(each.name == "seleniumbase" for each in walk(tree))
        if is_imported or (_looks_like_seleniumbase(set(_calls(tree))) and not names_playwright(source)):
            return "seleniumbase"
    return None


def _looks_like_seleniumbase(calls: set[str]) -> bool:
    """The `sb` fixture needs no import, and nor does BaseCase through a class of another file."""
    if any(map(_FIXTURE_CALL.fullmatch, calls)):
        return not any(map(_PLAYWRIGHT_CALL.fullmatch, calls))
    if any(each.startswith("page.") for each in calls):
        return False
    opens = not calls.isdisjoint(("self.open", "self.goto"))
    return any(map(_INHERITED_CALL.fullmatch, calls)) or (opens and "self.assert_text" in calls)


def names_playwright(source: bytes) -> bool:
    """In an import, or in the type of a comment."""
    return bool(re.search(rb"""(?:from|import) +playwright|["'][@\w/-]*playwright[\w/-]*["']""", source))


def walk(tree: Expr) -> Iterator[Expr]:
    waiting = [tree]
    while waiting:
        yield (expr := waiting.pop())
        waiting += [each for each in expr.parts if isinstance(each, Expr)]


def _calls(tree: Expr) -> Iterator[str]:
    """As `owner.method`, without the methods that the script defines itself."""
    every = list(walk(tree))
    own = {each.name for each in every if each.form == "function"}
    for expr in every:
        match expr:
            case Expr(form="call", parts=[Expr(form="member", parts=[Expr(name=owner)], name=method), *_]):
                if owner != "self" or method not in own:
                    yield f"{owner}.{method}"
