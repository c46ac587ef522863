"""Locators as Playwright code."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct

from surefoot.dialects import css, literals, xpath
from surefoot.dialects.limits import cannot_write
from surefoot.errors import NotExpressible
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

_CAPTION_METHODS = {"placeholder": "get_by_placeholder", "alt": "get_by_alt_text", "title": "get_by_title"}

Options = dict[str, str]


class Language(Struct, frozen=True):
    literal: Callable[[str], str]
    role: Callable[[str], str]
    method: Callable[[str], str]
    options: Callable[[Options, str], str]
    """Writes named arguments. Java also needs the name of their class."""
    true: str = "true"
    content_frame: str = ".contentFrame()"
    page: str = "page"


def _pascal(name: str) -> str:
    return name.title().replace("_", "")


def _camel(name: str) -> str:
    return name[0] + _pascal(name)[1:]


def _member(role: str) -> str:
    """C# and Java spell a role as a name, where no quotes could keep other text from being code."""
    if not (role.isascii() and role.isalpha()):
        raise NotExpressible("Playwright has no such role. Use another locator of the chain.")
    return role


PYTHON = Language(
    literal=literals.python,
    role=literals.python,
    method=str,
    options=lambda options, _: ", ".join(f"{key}={value}" for key, value in options.items()),
    true="True",
    content_frame=".content_frame",
)
TYPESCRIPT = Language(
    literal=literals.typescript,
    role=literals.typescript,
    method=_camel,
    options=lambda options, _: "{ " + ", ".join(f"{key}: {value}" for key, value in options.items()) + " }",
)
CSHARP = Language(
    literal=literals.double_quoted,
    role=lambda role: f"AriaRole.{_member(role).title()}",
    method=_pascal,
    options=lambda options, _: (
        "new() { " + ", ".join(f"{_pascal(key)} = {value}" for key, value in options.items()) + " }"
    ),
    content_frame=".ContentFrame",
    page="Page",
)
JAVA = Language(
    literal=literals.double_quoted,
    role=lambda role: f"AriaRole.{_member(role).upper()}",
    method=_camel,
    options=lambda options, owner: (
        f"new {owner}()" + "".join(f".set{_pascal(key)}({value})" for key, value in options.items())
    ),
)


def write(language: Language, locator: Locator) -> str:
    code, receiver = language.page, "Page"
    for frame in locator.frames:
        code += _calls(language, frame, receiver) + language.content_frame
        receiver = "FrameLocator"
    return code + _calls(language, locator, receiver)


def _calls(language: Language, locator: Locator, receiver: str) -> str:
    if locator.closed_root:
        raise NotExpressible("Playwright cannot enter a closed shadow root. Use a Selenium dialect.")
    code = ""
    for query in [*locator.hosts, *_joined([*locator.scope, locator.target], bool(locator.hosts))]:
        code += _find(language, query, receiver)
        receiver = "Locator"
        if query.holding:
            held = write(language, Locator(query.holding))
            code += _call(language, receiver, "filter", [], {"has": held})
        if query.nth is not None:
            code += _call(language, receiver, "nth", [str(query.nth)], {})
    return code


def _joined(queries: Sequence[Query], inside_host: bool) -> Sequence[Query]:
    """A scope and target that are both plain CSS read better as one selector."""
    if len(queries) > 1 and all(isinstance(each, Markup | Path) and not each.holding for each in queries):
        with suppress(NotExpressible):
            return [Css(css.selector(queries, root=":scope" if inside_host else ""))]
    return queries


def _find(language: Language, query: Query, receiver: str) -> str:
    def by_text(method: str, text: str, exact: bool) -> str:
        options = {"exact": language.true} if exact else {}
        return _call(language, receiver, method, [language.literal(text)], options)

    match query:
        case Role(role=role, name=name, exact=exact):
            options = {} if name is None else {"name": language.literal(name)}
            if options and exact:
                options["exact"] = language.true
            return _call(language, receiver, "get_by_role", [language.role(role)], options)
        case Label(text=text, exact=exact):
            return by_text("get_by_label", text, exact)
        case Text(text=text, exact=exact):
            return by_text("get_by_text", text, exact)
        case Caption(attribute=attribute, text=text, exact=exact):
            return by_text(_CAPTION_METHODS[attribute], text, exact)
        case TestId(attribute="data-testid", value=value):
            return by_text("get_by_test_id", value, exact=False)
        case TagText() | LabelTarget() | XPath() | Path(syntax="xpath"):
            return by_text("locator", f"xpath={xpath.bare(query)}", exact=False)
        case Path() if receiver == "Locator":
            return by_text("locator", f":scope > {css.bare(query)}", exact=False)
        case Markup() | TestId() | Path() | Css():
            return by_text("locator", css.bare(query), exact=False)
        case _:
            raise cannot_write("Playwright", query)


def _call(language: Language, receiver: str, method: str, arguments: list[str], options: Options) -> str:
    named = [language.options(options, f"{receiver}.{_pascal(method)}Options")] if options else []
    return f".{language.method(method)}({', '.join([*arguments, *named])})"
