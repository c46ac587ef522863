"""Hooks into Selenium's `find_element` and `WebDriverWait`."""

import inspect
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pytest
from selenium.common import NoSuchElementException, TimeoutException, WebDriverException
from selenium.webdriver.remote.shadowroot import ShadowRoot
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from surefoot.chains.chain import Chain
from surefoot.errors import SurefootError
from surefoot.healing.results import Asked, Heal
from surefoot.healing.store import WITHIN_AN_ELEMENT, Key
from surefoot.pytest_plugin.call_sites import is_acted_on, project_frames
from surefoot.pytest_plugin.watching import Watch, masked_on, note_refusal

_ABSENCE_CONDITIONS = ("invisibility_of_element", "none_of.")


@dataclass
class _Sought:
    """One look-up of a wait, however often it is polled."""

    key: Key
    asked: Asked
    element: WebElement | None = None
    """What the latest poll found."""
    polls: int = 0
    heal: Heal | None = None


@dataclass
class _Wait:
    sought: dict[tuple[Asked, int], _Sought] = field(default_factory=dict)
    this_poll: Counter[Asked] = field(default_factory=Counter)
    is_healing: bool = False
    is_acted_on: bool = False
    """It waits for one element, which the test then only clicks or types into."""
    has_just_captured: bool = False
    refusals: list[SurefootError] = field(default_factory=list)


class _Thread(threading.local):
    wait: _Wait | None = None


_thread = _Thread()


def install(watch: Watch, patches: pytest.MonkeyPatch) -> None:
    for owner in (WebDriver, WebElement, ShadowRoot):
        watch.hook(patches, owner, "find_element", partial(_find_element, watch))
    watch.hook(patches, WebDriverWait, "until", partial(_until, watch))
    watch.hook(patches, WebDriverWait, "until_not", partial(_until_not, watch))


def _find_element(watch: Watch, original: Any, parent: Any, by: Any = "id", value: Any = None) -> Any:
    __tracebackhide__ = True
    find = partial(original, parent, by, value)
    if not (isinstance(by, str) and isinstance(value, str)) or _is_checking_absence():
        return find()
    asked = Asked("selenium", str(by), str(value), has_parent=not isinstance(parent, WebDriver))
    if _thread.wait:
        return _find_in_wait(watch, _thread.wait, find, parent, asked)
    key = watch.memories[-1].next_key(_label(asked), partial(_masked, parent))
    try:
        element = find()
    except NoSuchElementException as error:
        return watch.recover(key, error, partial(_heal, watch, parent, asked))
    watch.worked(asked)
    _learn(watch, key, element)
    return element


def _find_in_wait(watch: Watch, wait: _Wait, find: Callable[[], Any], parent: Any, asked: Asked) -> Any:
    __tracebackhide__ = True
    memory = watch.memories[-1]
    wait.this_poll[asked] += 1
    slot = asked, wait.this_poll[asked]
    if slot not in wait.sought:
        wait.sought[slot] = _Sought(memory.next_key(_label(asked), partial(_masked, parent)), asked)
    sought = wait.sought[slot]
    sought.element = None
    try:
        sought.element = element = find()
    except NoSuchElementException:
        if wait.is_healing and (chain := memory.chain(sought.key)):
            try:
                sought.element, sought.heal = _heal(watch, parent, asked, chain)
                return sought.element
            except SurefootError as refusal:
                wait.refusals.append(refusal)
        raise
    sought.polls += 1
    # Now, as well as at the end: the condition may go on to click it or to enter its frame.
    if sought.polls == 1 and memory.wants(sought.key):
        _learn(watch, sought.key, element)
        wait.has_just_captured = True
    return element


def _until(watch: Watch, original: Any, waiter: Any, method: Any, message: Any = "") -> Any:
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
        if value := _last_poll(watch, wait, lambda: poll(target), error):
            return value
        raise
    finally:
        _thread.wait = None
        _settle(watch, wait)


def _last_poll(watch: Watch, wait: _Wait, poll: Callable[[], Any], error: TimeoutException) -> Any:
    """The test's own condition once more, with each missing element that was learnt healed."""
    memory = watch.memories[-1]
    was_held_up = wait.has_just_captured  # Learning must not use up a wait that would have passed.
    wait.is_healing = any(each.element is None and memory.chain(each.key) for each in wait.sought.values())
    if not (wait.is_healing or was_held_up):
        return None
    wait.is_acted_on = len(wait.sought) == 1 and is_acted_on(project_frames(watch.root))
    try:
        value = poll()
    except WebDriverException:
        value = None
    healed = [(each, each.heal) for each in wait.sought.values() if each.heal]
    if value and (healed or was_held_up):
        watch.outcome.heals += [heal for _, heal in healed]
        return value
    for refusal in wait.refusals:
        note_refusal(error, refusal)
    for sought, heal in healed:
        sought.element = sought.heal = None
        note_refusal(error, f"{heal.old} seems to be the {heal.element} now, but the condition still fails.")
    return None


def _settle(watch: Watch, wait: _Wait) -> None:
    for sought in wait.sought.values():
        if sought.element is None:
            watch.memories[-1].learn(sought.key, "nothing")
        elif not sought.heal:
            watch.worked(sought.asked)
            if sought.polls > 1:
                _learn(watch, sought.key, sought.element)


def _until_not(watch: Watch, original: Any, *args: Any, **kwargs: Any) -> Any:
    __tracebackhide__ = True
    with watch.aside():
        return original(*args, **kwargs)


def _is_checking_absence() -> bool:
    frame = inspect.currentframe()
    while frame:
        code = frame.f_code
        if code.co_filename.endswith("expected_conditions.py") and code.co_qualname.startswith(
            _ABSENCE_CONDITIONS
        ):
            return True
        frame = frame.f_back
    return False


def _masked(parent: Any, locator: str) -> str | None:
    from surefoot.pytest_plugin.selenium_elements import driver_of  # Late: a learnt run never needs it.

    return masked_on(driver_of(parent), locator)


def _label(asked: Asked) -> str:
    return f"{WITHIN_AN_ELEMENT * asked.has_parent}{asked.by}={asked.selector}"


def _learn(watch: Watch, key: Key, element: WebElement) -> None:
    memory = watch.memories[-1]
    if memory.wants(key):
        from surefoot.pytest_plugin import selenium_elements  # Late: a learnt, passing run never needs it.

        memory.learn(key, selenium_elements.capture(element, watch.settings))


def _heal(watch: Watch, parent: Any, asked: Asked, chain: Chain) -> tuple[WebElement, Heal]:
    from surefoot.pytest_plugin import selenium_elements

    wait = _thread.wait
    acts = wait.is_acted_on if wait else is_acted_on(project_frames(watch.root))
    with watch.aside():
        return selenium_elements.heal(watch, parent, asked, chain, is_acted_on=acts, is_in_a_wait=bool(wait))
