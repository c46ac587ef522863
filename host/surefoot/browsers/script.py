"""Loads the page script, and installs and calls it through a driver."""

import zlib
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec

from surefoot import folders
from surefoot.browsers.errors import CallInterrupted
from surefoot.model.facts import ElementFacts

# Each is the source of a function of the page's API and one argument.
CALL = "async (api, [method, args]) => JSON.stringify(await api[method](...JSON.parse(args)) ?? null)"
ELEMENT = "(api, ref) => api.element(ref)"
ELEMENTS = "(api, refs) => refs.map(api.element)"
DESCRIBE = "(api, [element, settings]) => JSON.stringify([window === top, api.describe(element, settings)])"
LEND_ROOT = "(api, root) => api.lendRoots(root) ?? true"

NOT_INSTALLED = False


@cache
def source() -> str:
    """The same bytes that the extension injects."""
    extension = folders.extension()
    names = msgspec.json.decode((extension / "page" / "scripts.json").read_bytes(), type=list[str])
    return "\n".join((extension / name).read_text("utf-8") for name in names)


@cache
def standalone(file: str, function: str) -> str:
    """An expression that calls a function of one file of the page script, without installing the rest."""
    code = (folders.extension() / "page" / file).read_text("utf-8")
    return f"(() => {{{code}\nreturn {function}()}})()"


@cache
def _slot() -> str:
    # The checksum keeps two versions of Surefoot apart in one page.
    return f'window[Symbol.for("surefoot.{zlib.crc32(source().encode())}")]'


def calling(function: str) -> str:
    """A function of one argument that gives false if the page script is not in the page yet."""
    return f"(argument) => {_slot()} ? ({function})({_slot()}, argument) : false"


def installing(function: str) -> str:
    api = f"(() => {{{source()}\nwatchSecretFields();\nreturn createPageApi(() => null)}})()"
    return f"(argument) => ({function})({_slot()} ??= {api}, argument)"


def run(evaluate: Callable[[str, object], Any], function: str, argument: object) -> Any:
    """Sends the whole page script only to a document that lacks it."""
    result = evaluate(calling(function), argument)
    if result is NOT_INSTALLED:
        result = evaluate(installing(function), argument)
    if result is None:
        raise CallInterrupted("The page could not be read: it opened a dialog.")
    return result


def call(evaluate: Callable[[str, object], Any], method: str, args: tuple[object, ...]) -> str:
    return str(run(evaluate, CALL, [method, msgspec.json.encode(args).decode()]))


def describe(evaluate: Callable[[str, object], Any], argument: object) -> tuple[bool, ElementFacts]:
    """Whether the element is in the top page, and its facts."""
    return msgspec.json.decode(run(evaluate, DESCRIBE, argument), type=tuple[bool, ElementFacts])
