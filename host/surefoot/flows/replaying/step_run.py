"""Holds the state of the step that is being replayed: its retries, and what it has to report."""

import time
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from msgspec import Struct

from surefoot.browsers.page import DriverFrame, ask, page_settings
from surefoot.browsers.photos import photo_of
from surefoot.browsers.session import BrowserSession
from surefoot.chains.chain import Chain
from surefoot.chains.ranking import build_chain
from surefoot.errors import BrowserError
from surefoot.flows.replaying.plan import Plan
from surefoot.flows.replaying.results import TargetResult
from surefoot.flows.steps import Effect, Step, Target
from surefoot.model.fingerprint import Description
from surefoot.model.locator import Locator
from surefoot.model.picture import Photo, Picture, sketch_of
from surefoot.model.settings import Settings
from surefoot.resolving.engine import POLL_SECONDS

Answer = TypeVar("Answer")


class StepFailed(Exception):
    pass


class NotYet(StepFailed):
    """Fails the step only if it is still so when the time is up."""


class Interrupted(Exception):
    pass


class Trail(Struct):
    """What a step leaves to the later ones."""

    hovered: tuple[DriverFrame, int] | None = None
    """The element that a hover step left the pointer on, until the pointer is used again."""
    scrolled: tuple[str, DriverFrame, int] | None = None
    """The pane of the last scroll step, after its recorded path."""
    worked: DriverFrame | None = None
    """The frame of the last element that was acted on, until its saves are through."""


class Offer(Struct, frozen=True):
    """An element that the step could be given, for the review."""

    chain: Chain
    picture: Picture
    obstacle: str = ""


class StepRun(Struct):
    session: BrowserSession
    plan: Plan
    settings: Settings
    stop: Event
    step: Step
    trail: Trail
    # These are keyed by the step's field, "target" or "to". The last look counts.
    findings: dict[str, TargetResult] = {}
    uses: dict[str, list[tuple[Locator, bool]]] = {}
    recaptured: dict[str, Target | Effect] = {}
    screenshots: dict[str, bytes] = {}
    warnings: dict[str, str] = {}
    healed_to: dict[str, Offer] = {}
    suggested: dict[str, list[Offer]] = {}
    seen: tuple[DriverFrame, int, Description] | None = None
    """The element that the last look led to, taken or not."""
    url: str = ""
    has_left_cover: bool = False
    is_last_look: bool = False
    is_unsure: bool = False
    """It may have taken the wrong element, so nothing is stored from it or from the steps after it."""
    is_early: bool = False
    """It did not wait for a screen that may be coming, so its own chain is not stored."""
    _calm_since: float = 0
    _look_began: float = 0

    def until(self, look: Callable[[], Answer]) -> Answer:
        """Looks again until it gets an answer. `look` must not act on the page."""
        self._calm_since = time.monotonic()
        deadline = self._calm_since + self.plan.options.timeout
        while not self.stop.is_set():
            self._look_began = time.monotonic()
            self.is_last_look = self._look_began >= deadline
            try:
                return look()
            except NotYet:
                if self.is_last_look:
                    raise
            except BrowserError:
                # The element went stale or the page is changing. A dead browser fails this call too.
                if self.session.dialog_text() is not None or self.is_last_look:
                    raise
            self.stop.wait(POLL_SECONDS)
        raise Interrupted

    def loading(self) -> str:
        """Why the current frame is not ready, if it is not. Patience then starts anew."""
        if reason := str(ask(self.session.frame, "loadingReason")):
            self.lose_calm()
        return reason

    def lose_calm(self) -> None:
        self._calm_since = time.monotonic()

    def has_waited(self) -> bool:
        return self.is_last_look or self._look_began - self._calm_since >= self.plan.options.patience

    def seconds_looking(self) -> float:
        return time.monotonic() - self._look_began

    def chain_of(self, frame: DriverFrame, ref: int) -> Chain:
        return build_chain(frame.capture(frame.element(ref), page_settings(self.settings)), self.settings)

    def photo_of(self, frame: DriverFrame, ref: int) -> Photo | None:
        return photo_of(frame.element(ref), is_secret=self.plan.secrets.are_in)

    def sketch_of(self, element: Description) -> Picture:
        return self.plan.secrets.scrubbed(sketch_of(element))

    def offer_of(self, frame: DriverFrame, ref: int, obstacle: str = "") -> Offer:
        chain = self.chain_of(frame, ref)
        return Offer(chain, self.photo_of(frame, ref) or self.sketch_of(chain.fingerprint.element), obstacle)
