"""Wraps a method of Selenium or Playwright, and hands its failed look-ups to healing."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import pytest
from msgspec import Struct
from msgspec.structs import replace

from surefoot.characters import spelled_out
from surefoot.errors import ElementNotFound, SurefootError
from surefoot.heal_switch import no_heal
from surefoot.healing.broken_locators import BrokenLocators, Change, Wait, page_named
from surefoot.healing.results import Heal, LiveLookup
from surefoot.healing.session import Occurrence, Session, cause_of
from surefoot.pytest_plugin.call_sites import is_caught
from surefoot.pytest_plugin.call_stack import catching_frames, project_lines

if TYPE_CHECKING:
    from surefoot.healing.heal import FailedLookup

Result = TypeVar("Result")

POLL_SECONDS = 0.1
"""Between two looks for a locator that is known to be broken."""


class Use(Struct, frozen=True):
    """How the test uses a look-up."""

    errors: tuple[type[BaseException], ...]
    """What it gets if there is no heal."""
    is_acted_on: bool
    seconds: float
    """How long it waits for the element."""
    page: Callable[[], tuple[str, str]]
    """Gives the present address and main heading."""
    is_in_a_wait: bool = False

    def wait(self) -> Wait:
        return Wait(page_named(*self.page()), self.seconds)


class _Thread(threading.local):
    is_aside = False


class Hooks:
    def __init__(self, session: Session, root: Path, *, for_patch: bool) -> None:
        self.session, self.root, self.for_patch = session, root, for_patch
        self.is_marked_no_heal = False
        self.broken = BrokenLocators()
        self.patches = pytest.MonkeyPatch()
        self._thread = _Thread()

    def wrap(self, owner: object, name: str, around: Callable[..., Any]) -> None:
        """During a test, `around(hooks, original, self, ...)` runs in the place of the method."""
        original = getattr(owner, name)

        @wraps(original)
        def hooked(*args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            if self._thread.is_aside or not self.session.files:
                return original(*args, **kwargs)
            return around(self, original, *args, **kwargs)

        self.patches.setattr(owner, name, hooked)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Look-ups in here are neither counted, learnt nor healed."""
        before, self._thread.is_aside = self._thread.is_aside, True
        try:
            yield
        finally:
            self._thread.is_aside = before

    def worked(self, asked: LiveLookup) -> None:
        self.broken.worked(asked)
        if self.for_patch:
            self.session.outcome.working.add(self._placed(asked))

    def counted(self, asked: LiveLookup) -> None:
        if self.for_patch:
            self.session.outcome.counted.add(self._placed(asked))

    def heal(self, occurrence: Occurrence, use: Use) -> tuple[Any, Heal]:
        """For an occurrence with a chain, once the test's wait is over."""
        from surefoot.healing.heal import heal  # Late: a learnt, passing run never needs it.

        def remember(change: Change) -> None:
            self.broken.healed(occurrence.asked, use.wait(), change)

        assert occurrence.chain
        with self._healing():
            return heal(occurrence, occurrence.chain, self._failed(occurrence, use), remember)

    def is_known_broken(self, occurrence: Occurrence) -> bool:
        return occurrence.asked in self.broken and occurrence.chain is not None

    def heal_again(self, occurrence: Occurrence, use: Use) -> tuple[Any, Heal] | None:
        """For one that is known to be broken, and finds nothing yet. With None, the test waits on."""
        from surefoot.healing.heal import heal_again

        assert occurrence.chain
        with suppress(SurefootError), self._healing():
            if earlier := self.broken.changes(occurrence.asked, use.wait()):
                return heal_again(occurrence, occurrence.chain, self._failed(occurrence, use), earlier)
        return None

    def recover(
        self, occurrence: Occurrence, error: Exception, heal: Callable[[], tuple[Result, Heal]]
    ) -> Result:
        """What a failed look-up gives once it is healed. Otherwise it fails with its own error."""
        __tracebackhide__ = True
        if occurrence.chain:
            try:
                result, healed = heal()
            except SurefootError as refusal:
                note_refusal(error, refusal)
            else:
                self.session.outcome.heals += [] if healed.is_suggestion else [healed]
                return result
        occurrence.learn_nothing()
        raise error

    @contextmanager
    def _healing(self) -> Iterator[None]:
        with self.aside(), no_heal() if self.is_marked_no_heal else nullcontext(), refusing_on_failure():
            yield

    def _failed(self, occurrence: Occurrence, use: Use) -> "FailedLookup":
        from surefoot.healing.heal import FailedLookup

        caught = is_caught(catching_frames(self.root), use.errors)
        return FailedLookup(self._placed(occurrence.asked), use.is_acted_on, caught, use.is_in_a_wait)

    def _placed(self, asked: LiveLookup) -> LiveLookup:
        return replace(asked, stack=project_lines(self.root))


@contextmanager
def refusing_on_failure() -> Iterator[None]:
    """Whatever goes wrong in healing, the test must get its own error: it may be waiting to catch that."""
    try:
        yield
    except SurefootError:
        raise
    except Exception as error:
        raise ElementNotFound(f"Healing failed. {cause_of(error)}") from error


def note_refusal(error: BaseException, reason: object) -> None:
    error.add_note(spelled_out(f"Surefoot did not heal this. {reason}"))
