"""The one conversion between a `Lookup`, as a test has it, and a `Locator`, as the page script runs it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace
from tinycss2 import serialize_identifier

from surefoot.dialects import css, xpath
from surefoot.dialects.limits import cannot_write
from surefoot.dialects.playwright_selectors import CAPTION_GETTERS, as_getter
from surefoot.dialects.playwright_test_ids import attribute_of
from surefoot.dialects.selector_forms import attribute_call, css_call, xpath_call
from surefoot.errors import InputError, NotExpressible
from surefoot.model.locator import (
    Caption,
    Css,
    Label,
    LabelTarget,
    Locator,
    Markup,
    Path,
    Query,
    Role,
    TagText,
    TestId,
    Text,
    XPath,
)
from surefoot.model.lookup import CONTENT_FRAME, Call, Lookup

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

# The same in all four languages. Playwright's engine also knows `mark`, but no type or enum of theirs has it.
PLAYWRIGHT_ROLES = frozenset(
    """alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
    combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form
    generic grid gridcell group heading img insertion link list listbox listitem log main marquee math menu
    menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation
    progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider
    spinbutton status strong subscript superscript switch tab table tablist tabpanel term textbox time timer
    toolbar tooltip tree treegrid treeitem""".split()  # noqa: SIM905
)

_TEST_ID_ENGINES = ("data-testid", "data-test-id", "data-test")
_PLAYWRIGHT_ONLY = re.compile(
    r":(?:(?:has-text|text|text-is|text-matches|nth-match|light|near|above|below|left-of|right-of)\(|visible\b)"
)


def strategy_named(by: str) -> str | None:
    """WebDriver's name for `By.CSS_SELECTOR`, `cssSelector` or `css selector`."""
    return STRATEGIES.get(by.removeprefix("By.").replace("_", "").replace(" ", "").lower())


def selenium_lookup(by: str, value: str) -> Lookup:
    match strategy_named(by):
        case "id" | "name" as attribute:
            call = attribute_call(attribute, value)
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
                    query = XPath(xpath.relative(query.expression))
                queries.append(query)
    return Locator(queries[-1], tuple(queries[:-1]), tuple(hosts), tuple(frames)) if queries else None


def query_of(call: Call) -> Query | None:
    """What one link asks for, if it finds elements and the page script has such a query."""
    call = as_getter(call)
    options = dict(call.options)
    exact = options.pop("exact", False) is True
    name = options.pop("name", None)
    if call.method == "get_by_test_id":
        options.pop("attribute", None)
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
            return TestId(text, attribute_of(call), attribute_of(call))
        case "link_text" | "partial_link_text":
            return TagText("a", text, call.method == "link_text")
        case "locator":
            return _selector_query(*call.selector)
    return None


def as_lookup(locator: Locator) -> Lookup:
    """The Playwright calls for a locator. Raises NotExpressible if there are none."""
    frames = (call for frame in locator.frames for call in (*_calls(frame), CONTENT_FRAME))
    return Lookup("playwright", (*frames, *_calls(locator)))


def _selector_query(engine: str, body: str) -> Query | None:
    if engine == "css":
        return None if _PLAYWRIGHT_ONLY.search(re.sub(r'"(?:\\.|[^"\\])*"', "", body)) else Css(body)
    if engine == "xpath":
        return XPath(body)
    return TestId(body, engine) if engine in _TEST_ID_ENGINES else None


def _calls(locator: Locator) -> Iterator[Call]:
    if locator.closed_root:
        raise NotExpressible("Playwright cannot enter a closed shadow root. Use a Selenium dialect.")
    queries = [*locator.hosts, *_joined([*locator.scope, locator.target], bool(locator.hosts))]
    for depth, query in enumerate(queries):
        yield _call_for(query, is_scoped=depth > 0)
        if query.holding:
            yield Call("filter", (), (("has", as_lookup(Locator(query.holding))),))
        if query.nth is not None:
            yield Call("nth", (query.nth,))


def _joined(queries: Sequence[Query], inside_host: bool) -> Sequence[Query]:
    """A scope and target that are both plain CSS read better as one selector."""
    if len(queries) > 1 and all(isinstance(each, Markup | Path) and not each.holding for each in queries):
        with suppress(NotExpressible):
            return [Css(css.selector(queries, root=":scope" if inside_host else ""))]
    return queries


def _call_for(query: Query, *, is_scoped: bool) -> Call:
    exactly = (("exact", True),) * getattr(query, "exact", False)
    match query:
        case Role(role=role) if role not in PLAYWRIGHT_ROLES:
            raise NotExpressible("Playwright has no such role. Use another locator of the chain.")
        case Role(role=role, name=name):
            return Call("get_by_role", (role,), () if name is None else (*exactly, ("name", name)))
        case Label(text=text):
            return Call("get_by_label", (text,), exactly)
        case Text(text=text):
            return Call("get_by_text", (text,), exactly)
        case Caption(attribute=attribute, text=text):
            return Call(CAPTION_GETTERS[attribute], (text,), exactly)
        case TestId(value=value) if query.attribute == query.playwright_attribute:
            return Call("get_by_test_id", (value,))
        case TagText() | LabelTarget() | XPath() | Path(syntax="xpath"):
            return Call("locator", (f"xpath={xpath.bare(query)}",))
        case Path() if is_scoped:
            return Call("locator", (f"css=:scope > {css.bare(query)}",))
        case Markup() | TestId() | Path() | Css():
            return Call("locator", (f"css={css.bare(query)}",))
        case _:
            raise cannot_write("Playwright", query)
