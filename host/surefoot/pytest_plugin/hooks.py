"""Wraps a method of Selenium or Playwright, and hands its failed look-ups to healing."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import pytest
from msgspec.structs import replace

from surefoot.characters import spelled_out
from surefoot.errors import ElementNotFound, SurefootError
from surefoot.heal_switch import no_heal
from surefoot.healing.results import Heal, LiveLookup
from surefoot.healing.session import Occurrence, Session, cause_of
from surefoot.pytest_plugin.call_sites import is_caught
from surefoot.pytest_plugin.call_stack import project_frames, project_lines

Result = TypeVar("Result")


class _Thread(threading.local):
    is_aside = False


class Hooks:
    def __init__(self, session: Session, root: Path, *, for_patch: bool) -> None:
        self.session, self.root, self.for_patch = session, root, for_patch
        self.is_marked_no_heal = False
        self.patches = pytest.MonkeyPatch()
        self._thread = _Thread()

    def wrap(self, owner: type, name: str, around: Callable[..., Any]) -> None:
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
        if self.for_patch:
            self.session.outcome.working.add(self._placed(asked))

    def heal(
        self,
        occurrence: Occurrence,
        errors: tuple[type[BaseException], ...],
        *,
        is_acted_on: bool,
        is_in_a_wait: bool = False,
    ) -> tuple[Any, Heal]:
        """For an occurrence with a chain. `errors` are what the test gets if there is no heal."""
        from surefoot.healing.heal import FailedLookup, heal  # Late: a learnt, passing run never needs it.

        assert occurrence.chain
        with self.aside(), no_heal() if self.is_marked_no_heal else nullcontext(), refusing_on_failure():
            caught = is_caught(project_frames(self.root), errors)
            failed = FailedLookup(self._placed(occurrence.asked), is_acted_on, caught, is_in_a_wait)
            return heal(occurrence, occurrence.chain, failed)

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
