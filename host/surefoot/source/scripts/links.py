"""Builds locators link by link, from the values of a call's arguments."""

from collections.abc import Sequence

from surefoot.dialects.conversion import selenium_lookup, strategy_named
from surefoot.dialects.playwright_selectors import playwright_calls
from surefoot.model.lookup import CONTENT_FRAME, Argument, Call, Lookup, Tool
from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.values import Constant, Link, LinkForm, Scope, SpelledLocator, Token, Value
from surefoot.source.scripts.vocabulary import GETTERS, snake

# In the order in which Playwright applies and prints them.
_FILTERS = ("has_text", "has_not_text", "has", "has_not", "visible")
_FIRST_PARAMETERS = ("selector", "selector_or_locator", "role", "text", "test_id", "index", "locator")
_FALSE_BY_DEFAULT = ("exact", "include_hidden")
_PLACES = {"first": 0, "last": -1}


def extended(
    before: SpelledLocator | None, link: Link, tool: Tool, root: tuple[Token, ...] = ()
) -> SpelledLocator:
    if before is None:
        return SpelledLocator(tool, (link,), Lookup(tool, link.calls) if link.calls else None, root)
    lookup = Lookup(tool, _joined(before.lookup.calls, link.calls)) if before.lookup and link.calls else None
    return SpelledLocator(tool, (*before.links, link), lookup, before.root)


def playwright_link(method: str, values: Sequence[Value], expr: Expr, function: str) -> Link:
    calls = _playwright_calls(method, values)
    if values and isinstance(first := values[0], Constant) and isinstance(at := expr.parts[1], Expr):
        return Link(calls, "method", expr, function, first, at)
    return Link(calls, "method", expr, function)


def selenium_link(
    form: LinkForm,
    expr: Expr,
    function: str,
    strategy: tuple[Value, Expr | str | None],
    selector: tuple[Value, Expr | str | None],
) -> Link:
    """The strategy and the selector each come with the expression that gave them."""
    match strategy, selector:
        case (Constant(value=str(by)) as how, how_at), (
            Constant(value=str(text)) as what,
            Expr() as at,
        ) if strategy_named(by):
            how_at = how_at if isinstance(how_at, Expr) else None
            return Link(selenium_lookup(by, text).calls, form, expr, function, what, at, how, how_at)
    return Link((), form, expr, function)


def _joined(calls: tuple[Call, ...], more: tuple[Call, ...]) -> tuple[Call, ...]:
    if calls[-1] == CONTENT_FRAME:
        if more[0].method == "owner":
            return calls[:-1]
        if more[0].method == "nth":
            return (*calls[:-1], more[0], CONTENT_FRAME, *more[1:])
    return (*calls, *more)


def _playwright_calls(method: str, values: Sequence[Value]) -> tuple[Call, ...]:
    arguments: list[Argument] = []
    options: dict[str, Argument] = {}
    for value in values:
        if isinstance(value, Scope) and value.kind == "record" and value.is_complete:
            for key, entry in value.names.items():
                name = snake(key).removesuffix("_regex").removesuffix("_string")
                if (argument := _argument(entry)) is None:
                    return ()
                if name in _FIRST_PARAMETERS:
                    arguments.append(argument)
                elif argument is not False or name not in _FALSE_BY_DEFAULT:
                    options[name] = argument
        elif (argument := _argument(value)) is None:
            return ()
        else:
            arguments.append(argument)
    if method in GETTERS and len(arguments) == 1:
        first = arguments[0]
        if method == "get_by_role":
            first = first.lower() if isinstance(first, str) else first
        if options and not isinstance(options.get("name") if method == "get_by_role" else first, str):
            options.pop("exact", None)
        return (Call(method, (first,), tuple(sorted(options.items()))),)
    filters = [Call("filter", (), ((name, options[name]),)) for name in _FILTERS if name in options]
    match method, arguments:
        case "locator", [str(selector)]:
            return (*playwright_calls(selector), *filters)
        case "locator", [Lookup(calls=calls)]:
            return (*calls, *filters)
        case "frame_locator", [str(selector)]:
            return (*playwright_calls(selector), CONTENT_FRAME)
        case "filter", []:
            return tuple(filters)
        case "first" | "last", []:
            return (Call("nth", (_PLACES[method],)),)
        case "nth", [int(place)]:
            return (Call("nth", (place,)),)
        case "and" | "or", [Lookup() as other]:
            return (Call(f"{method}_", (other,)),)
        case "content_frame" | "owner", []:
            return (Call(method),)
    return ()


def _argument(value: Value) -> Argument | None:
    if isinstance(value, Constant):
        return value.value
    return value.lookup if isinstance(value, SpelledLocator) else None
