"""What the hooks into Selenium and Playwright share: the running test, and the way to the resolver."""

import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import pytest
from msgspec.structs import replace

from surefoot.chains.chain import Chain
from surefoot.characters import spelled_out
from surefoot.errors import SurefootError
from surefoot.healing.results import Asked, Heal, Outcome, Place
from surefoot.healing.store import Key, Memory
from surefoot.model.settings import Settings

if TYPE_CHECKING:
    from surefoot.browsers.page import Frame

_PLUGIN = Path(__file__).parent

Result = TypeVar("Result")


class _Thread(threading.local):
    is_aside = False


class Watch:
    def __init__(self, root: Path, settings: Settings, *, for_patch: bool, takes_suggestions: bool) -> None:
        self.root, self.settings = root, settings
        self.for_patch, self.takes_suggestions = for_patch, takes_suggestions
        self.is_marked_no_heal = False
        self.has_tainted_fixture = False
        """A shared fixture acted on a suggestion, and any later test may stand on that."""
        self.outcome = Outcome()
        self.memories: list[Memory] = []
        """The running test's, then that of each shared fixture that is starting or ending."""
        self._thread = _Thread()

    def hook(self, patches: pytest.MonkeyPatch, owner: type, name: str, around: Callable[..., Any]) -> None:
        """During a test, `around(original, self, ...)` runs in the place of the method."""
        original = getattr(owner, name)

        @wraps(original)
        def hooked(*args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            if self._thread.is_aside or not self.memories:
                return original(*args, **kwargs)
            return around(original, *args, **kwargs)

        patches.setattr(owner, name, hooked)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Look-ups in here are neither counted, learnt nor healed."""
        before, self._thread.is_aside = self._thread.is_aside, True
        try:
            yield
        finally:
            self._thread.is_aside = before

    def worked(self, asked: Asked) -> None:
        if self.for_patch:
            self.outcome.working.add(self.placed(asked))

    def took(self, suggestion: Heal) -> None:
        self.outcome.taken.append(suggestion)
        self.outcome.is_tainted = True
        self.has_tainted_fixture |= len(self.memories) > 1

    def recover(self, key: Key, error: Exception, heal: Callable[[Chain], tuple[Result, Heal]]) -> Result:
        """What a failed look-up gives once it is healed. Otherwise it fails with its own error."""
        __tracebackhide__ = True
        memory = self.memories[-1]
        if chain := memory.chain(key):
            try:
                result, healed = heal(chain)
            except SurefootError as refusal:
                note_refusal(error, refusal)
            else:
                self.outcome.heals += [] if healed.is_suggestion else [healed]
                return result
        memory.learn(key, "nothing")
        raise error

    def placed(self, asked: Asked) -> Asked:
        stack: list[Place] = []
        frame = inspect.currentframe()
        while frame:
            if file := project_file(self.root, frame.f_code.co_filename):
                stack.append((file, frame.f_lineno))
            frame = frame.f_back
        return replace(asked, stack=tuple(stack))


def masked_on(page: Any, locator: str) -> str | None:
    """The locator as it may be stored. None if the page does not answer."""
    from surefoot.browsers.drivers import driver_for  # Late: a learnt, passing run never needs it.
    from surefoot.browsers.masking import masked

    try:
        # Not `top()`, which would take Selenium out of the test's frame.
        return masked(cast("Frame", driver_for(page)), [locator])[0]
    except SurefootError:
        return None


def note_refusal(error: BaseException, reason: object) -> None:
    error.add_note(spelled_out(f"Surefoot did not heal this. {reason}"))


@cache
def project_file(root: Path, name: str) -> str | None:
    """The path from the rootdir, if this is the project's own source and not an installed package's."""
    path = Path(name)
    if path.suffix != ".py" or not path.is_absolute() or path.is_relative_to(_PLUGIN):
        return None
    path, root = path.resolve(), root.resolve()
    if not path.is_relative_to(root):
        return None
    relative = path.relative_to(root)
    return None if {"site-packages", "dist-packages"} & {*relative.parts} else relative.as_posix()


def loaded_modules(root: Path) -> list[str]:
    # A plain getattr would wake lazy modules.
    names = (inspect.getattr_static(each, "__file__", None) for each in list(sys.modules.values()))
    return sorted({file for name in names if isinstance(name, str) and (file := project_file(root, name))})
