"""Locators as Playwright code."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from surefoot.dialects import literals
from surefoot.dialects.conversion import as_lookup
from surefoot.dialects.syntax import without_needless_prefix
from surefoot.model.locator import Locator
from surefoot.model.lookup import CONTENT_FRAME, Argument, Call, Lookup, Regex

Options = dict[str, str]


class PlaywrightStyle(Struct, frozen=True):
    literal: Callable[[str], str]
    role: Callable[[str], str]
    method: Callable[[str], str]
    options: Callable[[Options, str], str]
    """Writes named arguments. Java also needs the name of their class."""
    boolean: Callable[[bool], str] = lambda value: str(value).lower()
    selector: Callable[[str], str] = lambda selector: selector.removeprefix("css=")
    content_frame: str = ".contentFrame()"
    page: str = "page"


def _pascal(name: str) -> str:
    return name.title().replace("_", "")


def _camel(name: str) -> str:
    return name[0] + _pascal(name)[1:]


PYTHON = PlaywrightStyle(
    literal=literals.python,
    role=literals.python,
    method=str,
    options=lambda options, _: ", ".join(f"{key}={value}" for key, value in options.items()),
    boolean=str,
    content_frame=".content_frame",
)
TYPESCRIPT = PlaywrightStyle(
    literal=literals.typescript,
    role=literals.typescript,
    method=_camel,
    options=lambda options, _: "{ " + ", ".join(f"{key}: {value}" for key, value in options.items()) + " }",
)
CSHARP = PlaywrightStyle(
    literal=literals.double_quoted,
    role=lambda role: f"AriaRole.{role.title()}",
    method=_pascal,
    options=lambda options, _: (
        "new() { " + ", ".join(f"{_pascal(key)} = {value}" for key, value in options.items()) + " }"
    ),
    content_frame=".ContentFrame",
    page="Page",
)
JAVA = PlaywrightStyle(
    literal=literals.double_quoted,
    role=lambda role: f"AriaRole.{role.upper()}",
    method=_camel,
    options=lambda options, owner: (
        f"new {owner}()" + "".join(f".set{_pascal(key)}({value})" for key, value in options.items())
    ),
)
_WORDS = replace(PYTHON, selector=without_needless_prefix, page="")


def write(language: PlaywrightStyle, locator: Locator) -> str:
    return write_lookup(language, as_lookup(locator))


def lookup_as_code(lookup: Lookup) -> str:
    """For messages: Playwright for Python's spelling, with no `page.` in front."""
    return write_lookup(_WORDS, lookup)


def lookup_in_words(lookup: Lookup) -> str:
    """The same, but a lone selector stands as it is."""
    match lookup.calls:
        case (Call("locator", (str(selector),)),):
            return without_needless_prefix(selector)
    return lookup_as_code(lookup)


def write_lookup(language: PlaywrightStyle, lookup: Lookup) -> str:
    code, receiver = language.page, "Page"
    for call in lookup.calls:
        code += _call(language, receiver, call)
        receiver = "FrameLocator" if call == CONTENT_FRAME else "Locator"
    return code.removeprefix(".")


def _call(language: PlaywrightStyle, receiver: str, call: Call) -> str:
    match call:
        case Call("content_frame"):
            return language.content_frame
        case Call("shadow_root"):
            return ".shadow_root"
        case Call("get_by_role", (str(role),)):
            arguments = [language.role(role)]
        case Call("locator", (str(selector),)):
            arguments = [language.literal(language.selector(selector))]
        case _:
            arguments = [_argument(language, each) for each in call.arguments]
    if call.options:
        exact_last = sorted(call.options, key=lambda option: option[0] == "exact")
        options = {name: _argument(language, value) for name, value in exact_last}
        arguments.append(language.options(options, f"{receiver}.{_pascal(call.method)}Options"))
    return f".{language.method(call.method)}({', '.join(arguments)})"


def _argument(language: PlaywrightStyle, argument: Argument) -> str:
    match argument:
        case Lookup():
            return write_lookup(language, argument)
        case Regex(
            source, ignores_case
        ):  # Only a test's own locators have one, and only messages show those.
            return f"re.compile({literals.python(source)}{', re.IGNORECASE' * ignores_case})"
        case bool():
            return language.boolean(argument)
    return language.literal(argument) if isinstance(argument, str) else str(argument)
