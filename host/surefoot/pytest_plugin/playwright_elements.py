"""Capturing and healing under Playwright."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import msgspec
from msgspec.structs import replace
from playwright.sync_api import ElementHandle, Error, Frame, Locator

from surefoot.browsers.page import page_settings
from surefoot.browsers.via_playwright import PlaywrightFrame
from surefoot.chains.chain import Chain
from surefoot.chains.ranking import build_chain
from surefoot.dialects import dialect_named, literals
from surefoot.errors import BrowserError, ElementNotFound, NotExpressible
from surefoot.healing.results import Asked, Heal, Replacement
from surefoot.model import locator as model
from surefoot.model.settings import Settings
from surefoot.pytest_plugin import healing
from surefoot.pytest_plugin.watching import Watch
from surefoot.resolving.outcomes import Located
from surefoot.source.lookup import Lookup
from surefoot.source.scripts import parse_lookup
from surefoot.source.scripts.vocabulary import USER_ACTIONS

_PIN = "surefoot-healed"
_ENTERS_A_FRAME = "internal:control=enter-frame"
_AS_CODE = re.compile(
    r"strict mode violation: (.+) resolved to \d+ elements|- waiting for (.+?)(?: to be \w+)?$", re.MULTILINE
)


def capture(locator: Locator, settings: Settings) -> Chain | None:
    """Of its first match. None if that has gone already, which is no reason to fail a test."""
    with suppress(Error):
        for element in locator.first.element_handles():
            return _chain_of(element, locator, settings)
    return None


def capture_again(locator: Locator, hidden: Chain, settings: Settings) -> Chain | None:
    """For an element that was still hidden before its action. Another page may have come since."""
    chain = capture(locator, settings)
    return chain if chain and chain.fingerprint.element.path == hidden.fingerprint.element.path else None


def find(
    watch: Watch, locator: Locator, asked: Asked, chain: Chain, error: Exception, action: str
) -> tuple[ElementHandle, Heal]:
    """The element that the locator used to find. Playwright's error spells the locator."""
    spelled = _AS_CODE.search(str(error))
    old = spelled[1] or spelled[2] if spelled else f"locator({literals.python(asked.selector)})"
    failed = healing.Failed(asked, old, (type(error),), is_acted_on=action in USER_ACTIONS)
    try:
        texts = [] if failed.is_acted_on else [each for each in locator.all_text_contents() if each.strip()]
        if len(set(texts)) < len(texts):
            raise ElementNotFound(
                "It now matches several elements with one text. This may be a bug in the page."
            )
        return healing.find(watch, failed, chain, _Elements(locator, asked, watch.settings))
    except Error as cause:
        raise BrowserError(f"The page could not be read: {cause.message.splitlines()[0]}") from cause


def act_on(element: ElementHandle, found: Heal, act: Callable[[Frame, str], Any]) -> tuple[Any, Heal]:
    """Runs the action on the healed element, and returns its result."""
    # Actions take a selector, and only a mark cannot come to mean another element meanwhile.
    mark = secrets.token_hex(4)
    try:
        element.evaluate(f"(element, mark) => element.setAttribute('{_PIN}', mark)", mark)
        return act(cast(Frame, element.owner_frame()), f'[{_PIN}="{mark}"]'), found
    except Error as error:
        raise ElementNotFound(
            f"{found.old} seems to be the {found.element} now, but the action fails on that too: "
            f"{error.message.splitlines()[0]}"
        ) from error
    finally:
        with suppress(Error):
            element.evaluate(f"(element) => element.removeAttribute('{_PIN}')")


def _chain_of(element: ElementHandle, locator: Locator, settings: Settings) -> Chain | None:
    try:
        facts = PlaywrightFrame(locator.page.main_frame).capture(element, page_settings(settings))
    except (BrowserError, msgspec.DecodeError):
        return None
    return build_chain(facts, settings)


class _Elements:
    def __init__(self, locator: Locator, asked: Asked, settings: Settings) -> None:
        self._locator, self._settings = locator, settings
        # A test that holds the Frame itself does not spell the way into it.
        self._spells_frames = _ENTERS_A_FRAME in asked.selector

    def top(self) -> PlaywrightFrame:
        return PlaywrightFrame(self._locator.page.main_frame)

    def works_now(self) -> bool:
        return self._locator.count() == 1

    def element(self, located: Located) -> Any:
        return cast(PlaywrightFrame, located.frame).element(located.ref)

    def ways_to(self, element: ElementHandle) -> list[model.Locator]:
        fresh = _chain_of(element, self._locator, self._settings)
        ways = [each.locator for each in fresh.locators] if fresh else []
        return ways if self._spells_frames else [replace(each, frames=()) for each in ways]

    def replacement(self, way: model.Locator, element: ElementHandle) -> Replacement | None:
        frame = cast(Frame, element.owner_frame())
        with suppress(NotExpressible, Error):
            code = dialect_named("playwright-python").write(way).removeprefix("page.")
            lookup = parse_lookup(code, "python")
            if lookup and _built(
                frame.page.main_frame if self._spells_frames else frame, lookup
            ).evaluate_all("(all, element) => all.length === 1 && all[0] === element", element):
                return Replacement(way, code)
        return None


def _built(start: Frame, lookup: Lookup) -> Any:
    def value(argument: object) -> object:
        return _built(start, argument) if isinstance(argument, Lookup) else argument

    built: Any = start
    for call in lookup.calls:
        built = getattr(built, call.method)
        if callable(built):
            built = built(*map(value, call.arguments), **{name: value(each) for name, each in call.options})
    return built
