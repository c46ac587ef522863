"""Hooks into Selenium's `find_element` and `WebDriverWait`."""

import inspect
import threading
from collections import Counter
from collections.abc import Callable
from functools import partial
from traceback import walk_stack
from typing import Any

from msgspec import Struct, field
from selenium.common import NoSuchElementException, TimeoutException, WebDriverException
from selenium.webdriver.remote.shadowroot import ShadowRoot
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from surefoot.browsers.selenium_context import SeleniumContext
from surefoot.errors import SurefootError
from surefoot.healing.results import Heal, LiveLookup
from surefoot.healing.session import Occurrence
from surefoot.pytest_plugin.call_sites import is_acted_on
from surefoot.pytest_plugin.call_stack import project_frames
from surefoot.pytest_plugin.hooks import Hooks, note_refusal

_ABSENCE_CONDITIONS = ("invisibility_of_element", "none_of.")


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
    sought: dict[tuple[LiveLookup, int], _Sought] = {}
    this_poll: Counter[LiveLookup] = field(default_factory=Counter)
    is_healing: bool = False
    is_acted_on: bool = False
    """It waits for one element, which the test then only clicks or types into."""
    has_just_captured: bool = False
    refusals: list[SurefootError] = []


class _Thread(threading.local):
    wait: _Wait | None = None


_thread = _Thread()


def install(hooks: Hooks) -> None:
    for owner in (WebDriver, WebElement, ShadowRoot):
        hooks.wrap(owner, "find_element", _find_element)
    hooks.wrap(WebDriverWait, "until", _until)
    hooks.wrap(WebDriverWait, "until_not", _until_not)


def _find_element(hooks: Hooks, original: Any, parent: Any, by: Any = "id", value: Any = None) -> Any:
    __tracebackhide__ = True
    find = partial(original, parent, by, value)
    if not (isinstance(by, str) and isinstance(value, str)) or _is_checking_absence():
        return find()
    asked = LiveLookup("selenium", str(by), str(value), has_parent=not isinstance(parent, WebDriver))
    context = SeleniumContext(parent, by, value)
    if wait := _thread.wait:
        wait.this_poll[asked] += 1
        if (slot := (asked, wait.this_poll[asked])) not in wait.sought:
            wait.sought[slot] = _Sought(Occurrence(hooks.session, asked, context))
        wait.sought[slot].occurrence.context = context  # Each poll may have found the parent anew.
        return _find_in_wait(hooks, wait, wait.sought[slot], find)
    occurrence = Occurrence(hooks.session, asked, context)

    def heal() -> tuple[WebElement, Heal]:
        return hooks.heal(
            occurrence, (NoSuchElementException,), is_acted_on=is_acted_on(project_frames(hooks.root))
        )

    try:
        element = find()
    except NoSuchElementException as error:
        return hooks.recover(occurrence, error, heal)
    hooks.worked(asked)
    occurrence.learn(lambda: element)
    return element


def _find_in_wait(hooks: Hooks, wait: _Wait, sought: _Sought, find: Callable[[], Any]) -> Any:
    __tracebackhide__ = True
    sought.element = None
    try:
        sought.element = find()
    except NoSuchElementException:
        if wait.is_healing and sought.occurrence.chain:
            errors = (NoSuchElementException, TimeoutException)
            try:
                sought.element, sought.heal = hooks.heal(
                    sought.occurrence, errors, is_acted_on=wait.is_acted_on, is_in_a_wait=True
                )
                return sought.element
            except SurefootError as refusal:
                wait.refusals.append(refusal)
        raise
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
    wait = _Wait()
    target = None

    def poll(driver: Any) -> Any:
        nonlocal target
        target = driver
        wait.this_poll.clear()
        wait.has_just_captured = False
        return method(driver)

    _thread.wait = wait
    try:
        return original(waiter, poll, message)
    except TimeoutException as error:
        if value := _last_poll(hooks, wait, lambda: poll(target), error):
            return value
        raise
    finally:
        _thread.wait = None
        _settle(hooks, wait)


def _last_poll(hooks: Hooks, wait: _Wait, poll: Callable[[], Any], error: TimeoutException) -> Any:
    """The test's own condition once more, with each missing element that was learnt healed."""
    was_held_up = wait.has_just_captured  # Learning must not use up a wait that would have passed.
    wait.is_healing = any(each.element is None and each.occurrence.chain for each in wait.sought.values())
    if not (wait.is_healing or was_held_up):
        return None
    wait.is_acted_on = len(wait.sought) == 1 and is_acted_on(project_frames(hooks.root))
    try:
        value = poll()
    except WebDriverException:
        value = None
    healed = [(each, each.heal) for each in wait.sought.values() if each.heal]
    if value and (healed or was_held_up):
        hooks.session.outcome.heals += [heal for _, heal in healed]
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


def _is_checking_absence() -> bool:
    running = (frame.f_code for frame, _ in walk_stack(inspect.currentframe()))
    conditions = (each.co_qualname for each in running if each.co_filename.endswith("expected_conditions.py"))
    return any(name.startswith(_ABSENCE_CONDITIONS) for name in conditions)
