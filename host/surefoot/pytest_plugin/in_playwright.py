"""Hooks into the actions and assertions of Playwright's sync API."""

import inspect
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any, cast

from playwright import async_api
from playwright.sync_api import (  # type: ignore[attr-defined]  # LocatorAssertions is not in its __all__.
    ElementHandle,
    Error,
    Expect,
    Frame,
    Locator,
    LocatorAssertions,
    Page,
)
from playwright.sync_api import TimeoutError as TimedOut

from surefoot.browsers.playwright_context import PlaywrightContext, selector_of
from surefoot.errors import ElementNotFound
from surefoot.healing.results import Heal, LiveLookup
from surefoot.healing.session import Occurrence
from surefoot.pytest_plugin.empty_lists import EmptyLists
from surefoot.pytest_plugin.hooks import POLL_SECONDS, Hooks, Use, refusing_on_failure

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
_LISTS = ("all", "all_inner_texts", "all_text_contents", "count")
_NOT_OF_ONE_ELEMENT = ("to_be_hidden", "to_have_count")
_SUBJECT = "_surefoot_locator"
_AMBIGUOUS = "strict mode violation"
_ACTED = "action done"
_PIN = "surefoot-healed"

_signature = cache(inspect.signature)


def install(hooks: Hooks) -> None:
    for owner in (Locator, Page, Frame):
        for name in _ACTIONS:
            method = getattr(owner, name, None)
            if method and (owner is Locator or "selector" in _signature(method).parameters):
                hooks.wrap(owner, name, _act)
        for name in ("is_hidden", "is_visible"):
            hooks.wrap(owner, name, _check_absence)
    for name in {"__call__", "soft"} & {*vars(Expect)}:
        hooks.wrap(Expect, name, _expect)
    for name in list(vars(LocatorAssertions)):
        if name.startswith("to_") and name not in _NOT_OF_ONE_ELEMENT:
            hooks.wrap(LocatorAssertions, name, _assert)
        elif name.startswith("not_to_") or name == "to_be_hidden":
            hooks.wrap(LocatorAssertions, name, _check_absence)
    lists = EmptyLists(hooks)
    for name in _LISTS:
        hooks.wrap(Locator, name, partial(_list, lists))
    for name in ("to_have_count", "to_have_text", "to_contain_text"):
        hooks.wrap(LocatorAssertions, name, partial(_assert_of_list, lists))
    for uncovered in (async_api.Page, async_api.Frame, async_api.Locator, async_api.Expect):
        for name in vars(uncovered).keys() & {*_ACTIONS, "goto", "locator", "query_selector", "__call__"}:
            hooks.wrap(uncovered, name, _warn_of_async)


def _act(hooks: Hooks, original: Any, owner: Any, /, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    if kwargs.get("state") in ("hidden", "detached"):
        return _check_absence(hooks, original, owner, *args, **kwargs)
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

    def heal(error: Error) -> tuple[Any, Heal]:
        with refusing_on_failure():
            seconds = context.seconds_allowed(kwargs.get("timeout")) if isinstance(error, TimedOut) else 0
        element, found = _heal(
            hooks, occurrence, locator, _use(context, original.__name__, type(error), seconds)
        )
        return _act_on(element, found, act_on_healed), found

    def heal_again() -> tuple[Any, Heal] | None:
        __tracebackhide__ = True
        use = _use(context, original.__name__, TimedOut, context.seconds_allowed(kwargs.get("timeout")))
        time_out = partial(_time_out, owner, selector, original.__name__, use.seconds)
        if not (healed := _wait_or_heal_again(hooks, occurrence, locator, use, time_out)):
            return None
        try:
            return _act_on(*healed, act_on_healed), healed[1]
        except ElementNotFound as failure:
            if _ACTED in str(failure.__cause__):
                raise cast(Error, failure.__cause__) from None
            return None  # The page may have drawn it anew. The test still has its whole wait.

    context = PlaywrightContext(locator)
    occurrence = Occurrence(hooks.session, LiveLookup("playwright", "", selector), context)
    run = partial(act, owner) if isinstance(owner, Locator) else partial(act, owner, selector)
    with hooks.aside():
        try:
            if hooks.is_known_broken(occurrence) and (healed := heal_again()):
                hooks.session.outcome.heals.append(healed[1])
                return healed[0]
            if not occurrence.is_wanted or original.__name__ in _WAITS:
                result = run()
                occurrence.learn(context.first_match)
            elif not _wait_until_attached(owner, selector, original.__name__, kwargs):
                result = run()  # It fails at once too, in its own words. The first match may be any element.
            else:
                chain = occurrence.learn(context.first_match)  # First: the action may navigate.
                result = run()
                if chain and not chain.fingerprint.element.visible:
                    # It has been shown since, unless another page has come.
                    occurrence.learn(context.first_match, at_path=chain.fingerprint.element.path)
        except Error as error:
            if not _is_locator_fault(error):
                raise
            return hooks.recover(occurrence, error, partial(heal, error))
    hooks.worked(occurrence.asked)
    return result


def _use(context: PlaywrightContext, action: str, error: type[Exception], seconds: float) -> Use:
    from surefoot.source.scripts.vocabulary import USER_ACTIONS  # Late: its package loads the parsers.

    return Use((error,), action in USER_ACTIONS, seconds, context.page)


def _wait_or_heal_again(
    hooks: Hooks, occurrence: Occurrence, locator: Locator, use: Use, time_out: Callable[[], None]
) -> tuple[ElementHandle, Heal] | None:
    """The wait for the element, done here so that a heal can end it. None leaves it to the action."""
    __tracebackhide__ = True
    if not use.seconds:
        return None  # To Playwright, that is a wait with no end.
    deadline = time.monotonic() + use.seconds
    while True:
        is_last = time.monotonic() >= deadline
        with suppress(Error):  # The page may be between two documents.
            if locator.count():
                return None
            if healed := hooks.heal_again(occurrence, use):
                return healed
        if is_last:
            time_out()
            return None
        locator.page.wait_for_timeout(POLL_SECONDS * 1000)


def _time_out(owner: Any, selector: str, action: str, seconds: float) -> None:
    """Raises what the action would have raised after that wait, unless the element has just come."""
    __tracebackhide__ = True
    try:
        _wait_until_attached(owner, selector, action, {"timeout": POLL_SECONDS * 1000})
    except TimedOut as error:
        raise TimedOut(re.sub(r"[\d.]+ms", f"{seconds * 1000:.0f}ms", error.message, count=1)) from None


def _heal(hooks: Hooks, occurrence: Occurrence, locator: Locator, use: Use) -> tuple[ElementHandle, Heal]:
    with refusing_on_failure():
        texts = [] if use.is_acted_on else list(filter(str.strip, locator.all_text_contents()))
    if len(set(texts)) < len(texts):
        raise ElementNotFound("It now matches several elements with one text. This may be a bug in the page.")
    return hooks.heal(occurrence, use)


def _act_on(element: ElementHandle, found: Heal, act: Callable[[Frame, str], Any]) -> Any:
    # Actions take a selector, and only a mark cannot come to mean another element meanwhile.
    mark = secrets.token_hex(4)
    try:
        element.evaluate(f"(element, mark) => element.setAttribute('{_PIN}', mark)", mark)
        return act(cast(Frame, element.owner_frame()), f'[{_PIN}="{mark}"]')
    except Error as error:
        raise ElementNotFound(
            f"{found.asked.code} seems to be the {found.element} now, but the action fails on that too: "
            f"{error.message.splitlines()[0]}"
        ) from error
    finally:
        with suppress(Error):
            element.evaluate(f"(element) => element.removeAttribute('{_PIN}')")


def _wait_until_attached(owner: Any, selector: str, action: str, options: dict[str, Any]) -> bool:
    """The first part of the action's own wait. It times out as the action would, so nothing waits twice."""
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
        return False  # The selector is ambiguous or invalid.
    return True


def _is_locator_fault(error: Error) -> bool:
    """An element that was found, but was disabled, hidden or covered, is not ours to replace."""
    if isinstance(error, TimedOut):
        return "locator resolved to" not in error.message
    return _AMBIGUOUS in error.message.partition("\n")[0]


def _expect(_: Hooks, original: Any, expect: Expect, actual: Any, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    assertions = original(expect, actual, *args, **kwargs)
    if isinstance(actual, Locator):
        setattr(assertions, _SUBJECT, actual)
    return assertions


def _assert(hooks: Hooks, original: Callable[..., None], owner: Any, /, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    locator = getattr(owner, _SUBJECT, None)
    if False in (kwargs.get("visible"), kwargs.get("attached")):
        return _check_absence(hooks, original, owner, *args, **kwargs)
    if locator is None or _is_of_a_list(args, kwargs):
        return original(owner, *args, **kwargs)
    context = PlaywrightContext(locator)
    asked = LiveLookup("playwright", "", selector_of(locator), is_expect=True)
    occurrence = Occurrence(hooks.session, asked, context)
    with hooks.aside():
        try:
            original(owner, *args, **kwargs)
        except AssertionError as error:
            with suppress(Error):
                if locator.count() != 1:
                    # It gets suggestions, and raises this same error.
                    use = _use(context, "expect", AssertionError, 0)
                    hooks.recover(occurrence, error, partial(_heal, hooks, occurrence, locator, use))
            raise
        occurrence.learn(context.first_match)
    return hooks.worked(asked)


def _check_absence(hooks: Hooks, original: Any, owner: Any, /, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    subject = getattr(owner, _SUBJECT, owner)
    selector = (
        selector_of(subject) if isinstance(subject, Locator) else next(iter(args), kwargs.get("selector"))
    )
    if isinstance(selector, str):
        hooks.counted(LiveLookup("playwright", "", selector))
    return original(owner, *args, **kwargs)


def _is_of_a_list(args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    return isinstance(args[0] if args else kwargs.get("expected", kwargs.get("count")), list | tuple | int)


def _list(lists: EmptyLists, _: Hooks, original: Any, locator: Locator) -> Any:
    __tracebackhide__ = True
    result = original(locator)
    _saw_list(lists, locator, is_empty=not result)
    return result


def _assert_of_list(
    lists: EmptyLists, hooks: Hooks, original: Any, owner: Any, /, *args: Any, **kwargs: Any
) -> Any:
    __tracebackhide__ = True
    try:
        return original(owner, *args, **kwargs)
    finally:
        if (locator := getattr(owner, _SUBJECT, None)) and _is_of_a_list(args, kwargs):
            with suppress(Error), hooks.aside():
                _saw_list(lists, locator, is_empty=not locator.count())


def _saw_list(lists: EmptyLists, locator: Locator, *, is_empty: bool) -> None:
    context = PlaywrightContext(locator)
    asked = LiveLookup("playwright", "", selector_of(locator))
    lists.saw(asked, context, None if is_empty else context.first_match)


def _warn_of_async(hooks: Hooks, original: Any, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    hooks.session.warn(
        "uses Playwright's async API, which Surefoot does not cover. "
        "Its look-ups are neither learnt nor healed."
    )
    return original(*args, **kwargs)
