"""Hooks into Selenium's `find_element` and `WebDriverWait`, and the waits of SeleniumBase."""

import inspect
import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from traceback import walk_stack
from types import FrameType
from typing import Any

from msgspec import Struct, field
from selenium.common import NoSuchElementException, TimeoutException, WebDriverException
from selenium.webdriver.remote.shadowroot import ShadowRoot
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from surefoot.browsers.selenium_context import SeleniumContext
from surefoot.errors import SurefootError
from surefoot.healing.results import Heal, LiveLookup
from surefoot.healing.session import Occurrence
from surefoot.pytest_plugin.call_sites import is_acted_on
from surefoot.pytest_plugin.call_stack import project_frames
from surefoot.pytest_plugin.empty_lists import EmptyLists
from surefoot.pytest_plugin.hooks import POLL_SECONDS, Hooks, Use, note_refusal, refusing_on_failure

_ABSENCE_CONDITIONS = ("invisibility_of_element", "none_of.")
_SELENIUMBASE_WAITS = (
    *("wait_for_element_present", "wait_for_element_visible", "wait_for_element_clickable"),
    *("wait_for_text_visible", "wait_for_exact_text_visible", "wait_for_non_empty_text_visible"),
    "wait_for_attribute",
)
_SELENIUMBASE_ACTIONS = (
    *("click", "double_click", "context_click", "update_text", "add_text", "clear", "submit"),
    "__select_option",
)


class _Sought(Struct):
    """One look-up of a wait, however often it is polled."""

    occurrence: Occurrence
    element: WebElement | None = None
    """What the latest poll found."""
    polls: int = 0
    heal: Heal | None = None

    def learn(self) -> None:
        self.occurrence.learn(lambda: self.element)


class _Wait(Struct):
    seconds: float
    sought: dict[tuple[LiveLookup, int], _Sought] = {}
    this_poll: Counter[LiveLookup] = field(default_factory=Counter)
    has_one_lookup: bool = False
    """It repeats one look-up, and does not say where a poll begins."""
    is_healing: bool = False
    is_acted_on: bool = False
    """It waits for one element, which the test then only clicks or types into."""
    has_just_captured: bool = False
    refusals: list[SurefootError] = []

    @property
    def heals(self) -> list[Heal]:
        return [each.heal for each in self.sought.values() if each.heal]


class _Thread(threading.local):
    wait: _Wait | None = None


_thread = _Thread()


def install(hooks: Hooks) -> None:
    lists = EmptyLists(hooks)
    for owner in (WebDriver, WebElement, ShadowRoot):
        hooks.wrap(owner, "find_element", _find_element)
        hooks.wrap(owner, "find_elements", partial(_find_elements, lists))
    hooks.wrap(WebDriverWait, "until", _until)
    hooks.wrap(WebDriverWait, "until_not", _until_not)
    if find_spec("seleniumbase"):
        page_actions = import_module("seleniumbase.fixtures.page_actions")
        for name in vars(page_actions).keys() & _SELENIUMBASE_WAITS:
            hooks.wrap(page_actions, name, _seleniumbase_wait)


def _find_element(hooks: Hooks, original: Any, parent: Any, by: Any = "id", value: Any = None) -> Any:
    __tracebackhide__ = True
    find = partial(original, parent, by, value)
    if not (isinstance(by, str) and isinstance(value, str)):
        return find()
    asked = LiveLookup("selenium", str(by), str(value), has_parent=not isinstance(parent, WebDriver))
    if _is_checking_absence():
        hooks.counted(asked)
        return find()
    context = SeleniumContext(parent, by, value)
    if wait := _thread.wait:
        wait.this_poll[asked] = 1 if wait.has_one_lookup else wait.this_poll[asked] + 1
        if (slot := (asked, wait.this_poll[asked])) not in wait.sought:
            wait.sought[slot] = _Sought(Occurrence(hooks.session, asked, context))
        wait.sought[slot].occurrence.context = context  # Each poll may have found the parent anew.
        return _find_in_wait(hooks, wait, wait.sought[slot], context, find)
    occurrence = Occurrence(hooks.session, asked, context)

    def use(seconds: float) -> Use:
        return Use((NoSuchElementException,), is_acted_on(project_frames(hooks.root)), seconds, context.page)

    def heal() -> tuple[WebElement, Heal]:
        with refusing_on_failure():
            return hooks.heal(occurrence, use(context.implicit_wait()))

    try:
        element, healed = _find_or_heal_again(hooks, occurrence, context, find, use)
    except NoSuchElementException as error:
        return hooks.recover(occurrence, error, heal)
    if healed:
        hooks.session.outcome.heals.append(healed)
    else:
        hooks.worked(asked)
        occurrence.learn(lambda: element)
    return element


def _find_elements(
    lists: EmptyLists, _: Hooks, original: Any, parent: Any, by: Any = "id", value: Any = None
) -> Any:
    __tracebackhide__ = True
    elements = original(parent, by, value)
    if (
        isinstance(by, str)
        and isinstance(value, str)
        and _caller().f_globals.get("__name__") != Select.__module__
    ):
        asked = LiveLookup("selenium", str(by), str(value), has_parent=not isinstance(parent, WebDriver))
        lists.saw(asked, SeleniumContext(parent, by, value), (lambda: elements[0]) if elements else None)
    return elements


def _find_or_heal_again(
    hooks: Hooks,
    occurrence: Occurrence,
    context: SeleniumContext,
    find: Callable[[], WebElement],
    use: Callable[[float], Use],
) -> tuple[WebElement, Heal | None]:
    """For a locator that is known to be broken, the implicit wait is done here, so that a heal can end it."""
    __tracebackhide__ = True
    if not hooks.is_known_broken(occurrence):
        return find(), None
    with context.without_waiting() as seconds:
        deadline = time.monotonic() + seconds
        while True:
            is_last = time.monotonic() >= deadline
            try:
                return find(), None
            except NoSuchElementException:
                if healed := hooks.heal_again(occurrence, use(seconds)):
                    return healed
                if is_last:
                    raise
            time.sleep(POLL_SECONDS)


def _find_in_wait(
    hooks: Hooks, wait: _Wait, sought: _Sought, context: SeleniumContext, find: Callable[[], Any]
) -> Any:
    __tracebackhide__ = True

    def use(implicit: float) -> Use:
        errors = (NoSuchElementException, TimeoutException)
        return Use(errors, wait.is_acted_on, max(wait.seconds, implicit), context.page, is_in_a_wait=True)

    sought.element = sought.heal = None
    try:
        sought.element, sought.heal = _find_or_heal_again(hooks, sought.occurrence, context, find, use)
    except NoSuchElementException:
        if not (wait.is_healing and sought.occurrence.chain):
            raise
        try:
            sought.element, sought.heal = hooks.heal(sought.occurrence, use(context.implicit_wait()))
        except SurefootError as refusal:
            wait.refusals.append(refusal)
        if not sought.heal:
            raise
    if sought.heal:
        return sought.element
    hooks.broken.worked(sought.occurrence.asked)
    sought.polls += 1
    # Now, as well as at the end: the condition may go on to click it or to enter its frame.
    if sought.polls == 1 and sought.occurrence.is_wanted:
        sought.learn()
        wait.has_just_captured = True
    return sought.element


def _until(hooks: Hooks, original: Any, waiter: Any, method: Any, message: Any = "") -> Any:
    __tracebackhide__ = True
    if _thread.wait:
        return original(waiter, method, message)
    wait = _Wait(waiter._timeout, is_acted_on=bool(hooks.broken) and is_acted_on(project_frames(hooks.root)))
    target = None

    def poll(driver: Any) -> Any:
        nonlocal target
        target = driver
        wait.this_poll.clear()
        wait.has_just_captured = False
        for each in wait.sought.values():
            each.heal, each.element = None, None if each.heal else each.element
        try:
            value = method(driver)
        except WebDriverException:
            if not wait.heals:
                raise
            return None  # Without the early heal, the test would still be waiting.
        if wait.is_acted_on and len(wait.sought) > 1:
            wait.is_acted_on = False
            return None if wait.heals else value  # They are judged again, as checks.
        return value

    def last_poll() -> Any:
        wait.is_acted_on = len(wait.sought) == 1 and is_acted_on(project_frames(hooks.root))
        return poll(target)

    return _waited(hooks, wait, partial(original, waiter, poll, message), last_poll, TimeoutException)


def _seleniumbase_wait(hooks: Hooks, original: Any, *args: Any, **kwargs: Any) -> Any:
    """Each is a loop around `find_element`, which ends with an error of SeleniumBase's own."""
    __tracebackhide__ = True
    if _thread.wait:
        return original(*args, **kwargs)
    call = inspect.signature(original).bind(*args, **kwargs)
    call.apply_defaults()
    caller = _caller()
    acts = caller.f_globals.get("__name__", "").startswith("seleniumbase.") and (
        caller.f_code.co_name in _SELENIUMBASE_ACTIONS
    )
    wait = _Wait(call.arguments["timeout"] or 0, has_one_lookup=True, is_acted_on=acts)
    last_poll = partial(original, **call.arguments | {"timeout": POLL_SECONDS})
    return _waited(hooks, wait, partial(original, *args, **kwargs), last_poll, Exception)


def _waited(
    hooks: Hooks, wait: _Wait, run: Callable[[], Any], last_poll: Callable[[], Any], timeout: type[Exception]
) -> Any:
    __tracebackhide__ = True
    _thread.wait = wait
    try:
        value = run()
        hooks.session.outcome.heals += wait.heals
        return value
    except timeout as error:
        if value := _last_poll(hooks, wait, last_poll, error):
            return value
        raise
    finally:
        _thread.wait = None
        _settle(hooks, wait)


def _last_poll(hooks: Hooks, wait: _Wait, poll: Callable[[], Any], error: Exception) -> Any:
    """The test's own condition once more, with each missing element that was learnt healed."""
    was_held_up = wait.has_just_captured  # Learning must not use up a wait that would have passed.
    missing = (each for each in wait.sought.values() if each.element is None or each.heal)
    wait.is_healing = any(each.occurrence.chain for each in missing)
    if not (wait.is_healing or was_held_up):
        return None
    try:
        value = poll()
    except (WebDriverException, type(error)):
        value = None
    healed = [(each, each.heal) for each in wait.sought.values() if each.heal]
    if value and (healed or was_held_up):
        hooks.session.outcome.heals += wait.heals
        return value
    for refusal in wait.refusals:
        note_refusal(error, refusal)
    for sought, heal in healed:
        sought.element = sought.heal = None
        note_refusal(
            error, f"{heal.asked.code} seems to be the {heal.element} now, but the condition still fails."
        )
    return None


def _settle(hooks: Hooks, wait: _Wait) -> None:
    for sought in wait.sought.values():
        if sought.element is None:
            sought.occurrence.learn_nothing()
        elif not sought.heal:
            hooks.worked(sought.occurrence.asked)
            if sought.polls > 1:
                sought.learn()


def _until_not(hooks: Hooks, original: Any, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    with hooks.aside():
        return original(*args, **kwargs)


def _caller() -> FrameType:
    """What called the hooked method."""
    frames = (frame for frame, _ in walk_stack(inspect.currentframe()))
    return next(each for each in frames if not each.f_globals.get("__name__", "").startswith("surefoot."))


def _is_checking_absence() -> bool:
    running = (frame.f_code for frame, _ in walk_stack(inspect.currentframe()))
    conditions = (each.co_qualname for each in running if each.co_filename.endswith("expected_conditions.py"))
    return any(name.startswith(_ABSENCE_CONDITIONS) for name in conditions)
