"""Lookups from Selenium's pairs, and lookups as locators and as words."""

import re
from collections.abc import Iterator

from msgspec.structs import replace
from tinycss2 import serialize_identifier

from surefoot.dialects import literals
from surefoot.errors import InputError
from surefoot.model.locator import Caption, Css, Label, Locator, Query, Role, TagText, TestId, Text, XPath
from surefoot.source.lookup import Argument, Call, Lookup, Pattern
from surefoot.source.selector_forms import attribute_test, css_call, xpath_call

STRATEGIES = {
    "id": "id",
    "name": "name",
    "xpath": "xpath",
    "css": "css selector",
    "cssselector": "css selector",
    "classname": "class name",
    "tagname": "tag name",
    "linktext": "link text",
    "partiallinktext": "partial link text",
}

_TEST_ID_ENGINES = ("data-testid", "data-test-id", "data-test")
_PLAYWRIGHT_ONLY = re.compile(
    r":(?:(?:has-text|text|text-is|text-matches|nth-match|light|near|above|below|left-of|right-of)\(|visible\b)"
)
_SELECTOR_SYNTAX = re.compile(
    r"""'([^']*)'|"([^"]*)"|[#.]((?:\\.|[\w-])+)|:+[\w-]+""",
)
_WORD = re.compile(r"[^\W_]+")


def strategy_named(by: str) -> str | None:
    """WebDriver's name for `By.CSS_SELECTOR`, `cssSelector` or `css selector`."""
    return STRATEGIES.get(by.removeprefix("By.").replace("_", "").replace(" ", "").lower())


def selenium_lookup(by: str, value: str) -> Lookup:
    match strategy_named(by):
        case "id" | "name" as attribute:
            call = css_call(attribute_test(attribute, value))
        case "class name":
            call = css_call("".join(f".{name and serialize_identifier(name)}" for name in value.split(".")))
        case "css selector" | "tag name":
            call = css_call(value)
        case "xpath":
            call = xpath_call(value)
        case "link text":
            call = Call("link_text", (value,))
        case "partial link text":
            call = Call("partial_link_text", (value,))
        case _:
            raise InputError(f"Selenium has no strategy {by!r}. Use one of By's constants.")
    return Lookup("selenium", (call,))


def as_locator(lookup: Lookup) -> Locator | None:
    """None where the page script cannot evaluate it, or might find other elements than the tool does."""
    frames: list[Locator] = []
    hosts: list[Query] = []
    queries: list[Query] = []
    for call in lookup.calls:
        last = queries[-1] if queries else None
        match call:
            case Call("content_frame") if last:
                frames.append(Locator(last, tuple(queries[:-1])))
                queries = []
            case Call("shadow_root") if last and len(queries) == 1:
                hosts.append(queries.pop())
            case Call("nth", (int(place),)) if last and last.nth is None:
                queries[-1] = replace(last, nth=place)
            case Call("filter", (), (("has_text", str(text)),)) if last and last.nth is None:
                if last.holding:
                    return None
                queries[-1] = replace(last, holding=Text(text, exact=False))
            case Call("filter", (), (("has", Lookup() as inner),)) if last and last.nth is None:
                held = as_locator(inner)
                if last.holding or not held or held != Locator(held.target):
                    return None
                queries[-1] = replace(last, holding=held.target)
            case _:
                if not (query := query_of(call)):
                    return None
                if last and lookup.tool == "playwright" and isinstance(query, XPath):
                    query = XPath(re.sub(r"^/", "./", query.expression))
                queries.append(query)
    return Locator(queries[-1], tuple(queries[:-1]), tuple(hosts), tuple(frames)) if queries else None


def query_of(call: Call) -> Query | None:
    """What one link asks for, if it finds elements and the page script has such a query."""
    options = dict(call.options)
    exact = options.pop("exact", False) is True
    name = options.pop("name", None)
    if options or len(call.arguments) != 1 or not isinstance(text := call.arguments[0], str):
        return None
    match call.method:
        case "get_by_role" if name is None:
            return Role(text)
        case "get_by_role" if isinstance(name, str):
            return Role(text, name, exact)
        case "get_by_label":
            return Label(text, exact)
        case "get_by_text":
            return Text(text, exact)
        case "get_by_placeholder":
            return Caption("placeholder", text, exact)
        case "get_by_alt_text":
            return Caption("alt", text, exact)
        case "get_by_title":
            return Caption("title", text, exact)
        case "get_by_test_id":
            return TestId(text)
        case "link_text" | "partial_link_text":
            return TagText("a", text, call.method == "link_text")
        case "locator":
            return _selector_query(text)
    return None


def lookup_in_words(lookup: Lookup) -> str:
    """A lone selector as it is; anything else in Playwright for Python's spelling."""
    match lookup.calls:
        case (Call("locator", (str(selector),)),):
            return _without_prefix(selector)
    return ".".join(map(_call_in_words, lookup.calls))


def words_of_lookup(lookup: Lookup) -> str:
    """The words in its names, text, ids and classes, in order and each once."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(_phrases(lookup)))
    return " ".join(dict.fromkeys(_WORD.findall(spaced.lower())))


def _selector_query(selector: str) -> Query | None:
    engine, _, body = selector.partition("=")
    if engine == "css":
        return None if _PLAYWRIGHT_ONLY.search(re.sub(r'"(?:\\.|[^"\\])*"', "", body)) else Css(body)
    if engine == "xpath":
        return XPath(body)
    if engine == "text" and not body.startswith("/") and "\\" not in body:
        is_quoted = len(body) > 1 and body[0] == body[-1] == '"'
        return Text(body[1:-1] if is_quoted else body, is_quoted)
    return TestId(body, engine) if engine in _TEST_ID_ENGINES else None


def _without_prefix(selector: str) -> str:
    return re.sub(r"^(?:css=|xpath=(?=\(*//))", "", selector)


def _call_in_words(call: Call) -> str:
    if call.method in ("content_frame", "shadow_root"):
        return call.method
    arguments = [
        _without_prefix(each) if call.method == "locator" and isinstance(each, str) else each
        for each in call.arguments
    ]
    named = [f"{name}={_argument_in_words(value)}" for name, value in call.options]
    return f"{call.method}({', '.join([*map(_argument_in_words, arguments), *named])})"


def _argument_in_words(argument: Argument) -> str:
    if isinstance(argument, Lookup):
        return ".".join(map(_call_in_words, argument.calls))
    if isinstance(argument, Pattern):
        flags = ", re.IGNORECASE" if argument.ignores_case else ""
        return f"re.compile({literals.python(argument.source)}{flags})"
    return literals.python(argument) if isinstance(argument, str) else str(argument)


def _phrases(lookup: Lookup) -> Iterator[str]:
    for call in lookup.calls:
        for each in dict(call.options).values() if call.method == "get_by_role" else call.values:
            if isinstance(each, Lookup):
                yield from _phrases(each)
            elif isinstance(each, Pattern):
                yield re.sub(r"\\.", " ", each.source)
            elif isinstance(each, str) and call.method == "locator":
                engine, _, body = each.partition("=")
                is_markup = engine in ("css", "xpath", "role")
                yield from map("".join, _SELECTOR_SYNTAX.findall(body)) if is_markup else [body]
            elif isinstance(each, str):
                yield each
