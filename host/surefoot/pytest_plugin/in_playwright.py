"""Hooks into the actions and assertions of Playwright's sync API."""

import ast
import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from types import ModuleType
from typing import Any

import pytest
from playwright import async_api
from playwright.sync_api import (  # type: ignore[attr-defined]  # LocatorAssertions is not in its __all__.
    Error,
    Expect,
    Frame,
    Locator,
    LocatorAssertions,
    Page,
)
from playwright.sync_api import TimeoutError as TimedOut

from surefoot.chains.chain import Chain
from surefoot.errors import SurefootError
from surefoot.healing.results import Asked
from surefoot.pytest_plugin.watching import Watch, masked_on, note_refusal

# The calls that wait for one element. Lists, is_visible and query_selector take "none" for an answer.
_WAITS = ("wait_for", "wait_for_selector")
_ACTIONS = (
    *("check", "clear", "click", "dblclick", "dispatch_event", "drag_to", "drop", "fill", "hover", "tap"),
    *("blur", "focus", "press", "press_sequentially", "type", "scroll_into_view_if_needed", "select_text"),
    *("select_option", "set_checked", "set_input_files", "uncheck", "evaluate", "evaluate_handle"),
    *("aria_snapshot", "bounding_box", "element_handle", "get_attribute", "inner_html", "inner_text"),
    *("input_value", "is_checked", "is_disabled", "is_editable", "is_enabled", "screenshot", "text_content"),
    *_WAITS,
)
_NOT_OF_ONE_ELEMENT = ("to_be_hidden", "to_have_count")
_SUBJECT = "_surefoot_locator"
_AMBIGUOUS = "strict mode violation"
_SELECTOR = re.compile(r""" selector=('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")>$""")

_signature = cache(inspect.signature)


def install(watch: Watch, patches: pytest.MonkeyPatch) -> None:
    for owner in (Locator, Page, Frame):
        for name in _ACTIONS:
            method = getattr(owner, name, None)
            if method and (owner is Locator or "selector" in _signature(method).parameters):
                watch.hook(patches, owner, name, partial(_act, watch))
    for name in {"__call__", "soft"} & {*vars(Expect)}:
        watch.hook(patches, Expect, name, _expect)
    for name in list(vars(LocatorAssertions)):
        if name.startswith("to_") and name not in _NOT_OF_ONE_ELEMENT:
            watch.hook(patches, LocatorAssertions, name, partial(_assert, watch))
    for uncovered in (async_api.Page, async_api.Frame, async_api.Locator, async_api.Expect):
        for name in vars(uncovered).keys() & {*_ACTIONS, "goto", "locator", "query_selector", "__call__"}:
            watch.hook(patches, uncovered, name, partial(_warn_of_async, watch))


def _act(watch: Watch, original: Any, owner: Any, /, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    if kwargs.get("state") in ("hidden", "detached"):
        return original(owner, *args, **kwargs)
    _signature(original).bind(owner, *args, **kwargs)
    if isinstance(owner, Locator):
        locator, selector = owner, selector_of(owner)
    else:
        selector = args[0] if args else kwargs.pop("selector")
        locator, args = owner.locator(selector), args[1:]

    def act(on: Any, *where: str) -> Any:
        __tracebackhide__ = True
        return original(on, *where, *args, **kwargs)

    def act_on_healed(frame: Frame, pinned: str) -> Any:
        if isinstance(owner, Locator):
            return act(frame.locator(pinned))
        return getattr(frame, original.__name__)(pinned, *args, **kwargs)

    def heal(error: Error, chain: Chain) -> Any:
        element, found = _elements().find(watch, locator, asked, chain, error, original.__name__)
        return _elements().act_on(element, found, act_on_healed)

    memory, asked = watch.memories[-1], Asked("playwright", "", selector)
    key = memory.next_key(selector, partial(masked_on, locator.page))
    run = partial(act, owner) if isinstance(owner, Locator) else partial(act, owner, selector)
    with watch.aside():
        try:
            if not memory.wants(key):
                result = run()
            elif original.__name__ in _WAITS:
                result = run()
                memory.learn(key, _elements().capture(locator, watch.settings))
            else:
                _wait_until_attached(owner, selector, original.__name__, kwargs)
                chain = _elements().capture(locator, watch.settings)  # First: the action may navigate.
                memory.learn(key, chain)
                result = run()
                if chain and not chain.fingerprint.element.visible:
                    memory.learn(key, _elements().capture_again(locator, chain, watch.settings))
        except Error as error:
            if not _is_locator_fault(error):
                raise
            return watch.recover(key, error, partial(heal, error))
    watch.worked(asked)
    return result


def _wait_until_attached(owner: Any, selector: str, action: str, options: dict[str, Any]) -> None:
    """The first part of the action's own wait. It fails as the action would, so nothing waits twice."""
    __tracebackhide__ = True
    timeout = options.get("timeout")
    try:
        if isinstance(owner, Locator):
            owner.wait_for(state="attached", timeout=timeout)
        else:
            owner.wait_for_selector(selector, state="attached", timeout=timeout, strict=options.get("strict"))
    except TimedOut as error:
        raise TimedOut(re.sub(r"wait_for(_selector)?", action, error.message, count=1)) from None
    except Error:
        return  # The action fails at once for the same reason, in its own words.


def _is_locator_fault(error: Error) -> bool:
    """An element that was found, but was disabled, hidden or covered, is not ours to replace."""
    if isinstance(error, TimedOut):
        return "locator resolved to" not in error.message
    return _AMBIGUOUS in error.message.partition("\n")[0]


def _expect(original: Any, expect: Expect, actual: Any, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    assertions = original(expect, actual, *args, **kwargs)
    if isinstance(actual, Locator):
        setattr(assertions, _SUBJECT, actual)
    return assertions


def _assert(watch: Watch, original: Callable[..., None], owner: Any, /, *args: Any, **kwargs: Any) -> None:
    __tracebackhide__ = True
    locator = getattr(owner, _SUBJECT, None)
    is_of_a_list = isinstance(args[0] if args else kwargs.get("expected"), list | tuple)
    if locator is None or is_of_a_list or False in (kwargs.get("visible"), kwargs.get("attached")):
        return original(owner, *args, **kwargs)
    memory, asked = watch.memories[-1], Asked("playwright", "", selector_of(locator), is_expect=True)
    key = memory.next_key(asked.selector, partial(masked_on, locator.page))
    with watch.aside():
        try:
            original(owner, *args, **kwargs)
        except AssertionError as error:
            with suppress(Error):
                if locator.count() != 1:
                    if chain := memory.chain(key):
                        _suggest(watch, locator, asked, chain, error)
                    memory.learn(key, "nothing")
            raise
        if memory.wants(key):
            memory.learn(key, _elements().capture(locator, watch.settings))
    return watch.worked(asked)


def _suggest(watch: Watch, locator: Locator, asked: Asked, chain: Chain, error: AssertionError) -> None:
    try:
        _elements().find(watch, locator, asked, chain, error, "expect")
    except SurefootError as refusal:
        note_refusal(error, refusal)


def _warn_of_async(watch: Watch, original: Any, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    warning = (
        f"WARNING: {watch.outcome.test} uses Playwright's async API, which Surefoot does not cover. "
        "Its look-ups are neither learnt nor healed."
    )
    if warning not in watch.outcome.problems:
        watch.outcome.problems.append(warning)
    return original(*args, **kwargs)


def selector_of(locator: Locator) -> str:
    """A locator's repr is the only public way to its selector."""
    text = repr(locator)
    return str(ast.literal_eval(found[1])) if (found := _SELECTOR.search(text)) else text


def _elements() -> ModuleType:
    from surefoot.pytest_plugin import playwright_elements  # Late: a learnt, passing run never needs it.

    return playwright_elements
