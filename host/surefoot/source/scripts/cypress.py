"""Reads Cypress's queries as the Playwright calls that break for the same reasons, for scoring."""

import re

from msgspec.structs import replace

from surefoot.dialects.selector_forms import attribute_call, css_call, xpath_call
from surefoot.model.lookup import Call, Regex
from surefoot.source.scripts.calls import Reader
from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.jquery import as_css, with_text
from surefoot.source.scripts.links import extended
from surefoot.source.scripts.starts import first_name
from surefoot.source.scripts.values import Constant, Link, Marker, Scope, SpelledLocator, Value
from surefoot.source.scripts.vocabulary import WHOLE_PAGE

SOMEWHERE = Call("within")
"""Stands for a scope that is scored where it is spelled. It has no score of its own."""

_CHAIN = Marker("chain")
_TESTING_LIBRARY = re.compile(
    r"find(?:_all)?_by_(role|text|label|placeholder|alt_text|title|test_id|display_value)(?:_text)?"
)
_PLACES = ("eq", "first", "last", "next", "prev")
_RELATIVES = frozenset(
    "children closest filter next next_all next_until not parent parents parents_until prev prev_all "  # noqa: SIM905
    "prev_until shadow siblings".split()
)
_SEARCHES = ("find", "contains", "xpath")
_NOT_ELEMENTS = ("expect", "assert", "Cypress", "_")


class CypressReader(Reader):
    _scopes = 0
    """How many `within` callbacks are open."""

    def _arguments(self, expr: Expr, name: str) -> list[Value]:
        self._scopes += name == "within"
        values = super()._arguments(expr, name)
        self._scopes -= name == "within"
        return values

    def _on_locator(
        self,
        owner: SpelledLocator,
        source: Expr,
        name: str,
        values: list[Value],
        expr: Expr,
        mark: int,
        effects: int,
    ) -> Value:
        if not owner.links[0].framework:
            return super()._on_locator(owner, source, name, values, expr, mark, effects)
        if expr.form == "call" and _is_query(name) and name != "get":
            return self._query(owner, name, values, expr)
        first = str(values[0].value) if values and isinstance(values[0], Constant) else ""
        is_list = name in ("each", "within") or (name in ("should", "its") and "length" in first)
        self.use(owner, source, "" if name == "as" else "count" if is_list else name)
        return self._query(None, name, values, expr) if name == "get" else _CHAIN

    def _other_call(
        self, owner: Value, source: Expr, name: str, values: list[Value], expr: Expr, mark: int
    ) -> Value:
        if name == "$" and source.name == "Cypress":
            is_markup = bool(values) and (_words(values[0]) or "<").startswith("<")
            return None if is_markup else self._query(None, "get", values, expr)
        is_root = source.form == "name" and source.name == "cy"
        if is_root or owner is _CHAIN:
            if _is_query(name):
                return self._query(None, name, values, expr, is_scoped=not is_root and name != "get")
            self._use_arguments(values, expr, "")
            return _CHAIN
        # What a page object of another file gives, or the element in a callback.
        is_element = source.form == "call" or source.name.startswith("$")
        has_words = values and isinstance(values[0], Constant) and _words(values[0]) is not None
        is_search = name in _SEARCHES or _TESTING_LIBRARY.fullmatch(name)
        if is_element and has_words and is_search and first_name(source) not in _NOT_ELEMENTS:
            return self._query(None, name, values, expr, is_scoped=True)
        return super()._other_call(owner, source, name, values, expr, mark)

    def _query(
        self,
        before: SpelledLocator | None,
        name: str,
        values: list[Value],
        expr: Expr,
        *,
        is_scoped: bool = False,
    ) -> Value:
        given = [
            (value, at)
            for value, at in zip(values, expr.parts[1:], strict=True)
            if isinstance(at, Expr) and at.form != "function" and not isinstance(value, Scope)
        ]
        if name == "get" and (not given or _is_alias(*given[0]) or _words(given[0][0]) in WHOLE_PAGE):
            return _CHAIN
        options = values[-1] if values and isinstance(values[-1], Scope) else None
        call = _call(name, [value for value, _ in given], options)
        if call == SOMEWHERE and not before:
            return _CHAIN
        is_scoped = not before and (is_scoped or self._scopes > 0)
        calls = (*[SOMEWHERE] * is_scoped, call) if call else ()
        link = Link(calls, "method", expr, self.function, framework="cypress")
        if given and isinstance(first := given[0][0], Constant) and (name != "contains" or len(given) == 1):
            link = replace(link, selector=first, selector_at=given[0][1])
        return replace(extended(before, link, "playwright"), is_list=name.startswith("find_all"))


def _is_query(name: str) -> bool:
    return name in ("get", *_SEARCHES, *_PLACES, *_RELATIVES) or bool(_TESTING_LIBRARY.fullmatch(name))


def _is_alias(value: Value, at: Expr) -> bool:
    if at.form == "join" and isinstance(start := at.parts[0], Expr) and not value:
        return str(start.value).startswith("@")
    return (_words(value) or "").startswith("@")


def _words(value: Value) -> str | None:
    if not isinstance(value, Constant):
        return None
    return value.value.source if isinstance(value.value, Regex) else str(value.value)


def _call(name: str, values: list[Value], options: Scope | None) -> Call | None:
    """None if it is computed."""
    words = [_words(each) for each in values]
    if name == "eq" or (name in _PLACES and not words):
        return Call("nth", (0,))
    match name, words:
        case "contains", [str(selector), str(text), *_]:
            return css_call(with_text(as_css(selector), text))
        case "contains", [str(text)]:
            return Call("get_by_text", (text,))
        case "contains", _:
            return None
        case "xpath", [str(expression), *_]:
            return xpath_call(expression)
        case "parent", []:
            return xpath_call("..")
        case ("filter" | "not", [":visible" | ":hidden"]) | (_, []):
            return SOMEWHERE
        case _, [str(first), *_]:
            if by := _TESTING_LIBRARY.fullmatch(name):
                return _by(by[1], first, options)
            return css_call(as_css(first))
    return None


def _by(what: str, text: str, options: Scope | None) -> Call | None:
    if what == "display_value":
        return attribute_call("value", text)
    if what == "role" and options and options.has("name"):
        name = _words(options.member("name"))
        return None if name is None else Call("get_by_role", (text,), (("name", name),))
    return Call(f"get_by_{what}", (text,))
