"""One run of a suite: what its look-ups learn, and what becomes of each test. Any runner can drive it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from surefoot.browsers.masking import masked
from surefoot.browsers.page import page_settings
from surefoot.browsers.photo_cache import has_photo, keep_photo
from surefoot.browsers.photos import photo_of
from surefoot.browsers.search_context import SearchContext
from surefoot.chains.chain import Chain
from surefoot.errors import InputError, SurefootError
from surefoot.healing.results import Heal, LiveLookup, Outcome
from surefoot.healing.store import Origin, StoreFile, stored_name
from surefoot.model.settings import Settings

_QUOTED = re.compile(r"""(?<!\w)["'`].*""")


class Session:
    def __init__(
        self, settings: Settings, *, relearn: bool, takes_suggestions: bool, for_review: bool = False
    ) -> None:
        self.for_review = for_review
        self.settings, self.takes_suggestions = settings, takes_suggestions
        self.outcome = Outcome()
        self.files: list[StoreFile] = []
        """The running test's, then that of each shared fixture that is starting or ending."""
        self.relearn = relearn
        self._opened: list[StoreFile] = []
        self._has_tainted_fixture = False
        """A shared fixture acted on a suggestion, and any later test may stand on that."""

    def start_test(self, name: str, path: Path, origin: Origin | None = None) -> None:
        self.outcome = Outcome(name, is_tainted=self._has_tainted_fixture)
        self.files, self._opened = [], []
        self.open(path, origin)

    def open(self, path: Path, origin: Origin | None = None) -> None:
        """Look-ups count for this file until `close`."""
        file = StoreFile(path, relearn=self.relearn, origin=origin)
        self.files.append(file)
        self._opened.append(file)

    def close(self) -> None:
        del self.files[-1:]

    def finish_test(self) -> None:
        self.files = []
        self.outcome.problems += [each.problem for each in self._opened if each.problem]
        for file in self._opened if self.outcome.passed and not self.outcome.is_tainted else ():
            try:
                file.save()
            except InputError as error:
                self.outcome.problems.append(str(error))
        self.outcome.problems += [lost for each in self._opened for lost in each.lost]

    def took(self, suggestion: Heal) -> None:
        self.outcome.taken.append(suggestion)
        self.outcome.is_tainted = True
        self._has_tainted_fixture |= len(self.files) > 1

    def warn(self, warning: str) -> None:
        """`warning` goes on from the test's name."""
        if (line := f"WARNING: {self.outcome.test} {warning}") not in self.outcome.problems:
            self.outcome.problems.append(line)


class Occurrence:
    """One use of a locator in the running test, and its entry in the store."""

    def __init__(self, session: Session, asked: LiveLookup, context: SearchContext) -> None:
        self.session, self.asked, self.context = session, asked, context
        self._file = session.files[-1]
        self._key = self._file.next_key(stored_name(asked), self._masked)
        self._has_learnt = False

    @property
    def chain(self) -> Chain | None:
        """From an earlier run."""
        return self._file.chain(self._key)

    @property
    def is_wanted(self) -> bool:
        return self._file.wants(self._key)

    def learn(self, find: Callable[[], Any], *, at_path: str | None = None) -> Chain | None:
        """Captures the element that `find` gives, if it gives one and that stands `at_path`."""
        if not self.is_wanted:
            return None
        from surefoot.chains.ranking import build_chain  # Late: a learnt, passing run never needs it.

        settings = self.session.settings
        with self._warning_of_failure():
            if element := find():
                chain = build_chain(self.context.capture(element, page_settings(settings)), settings)
                if at_path in (None, chain.fingerprint.element.path):
                    self._file.learn(self._key, chain)
                    self._has_learnt = True
                    if self.session.relearn or not has_photo(chain):
                        keep_photo(chain, photo_of(element))
                    return chain
        return None

    def learn_nothing(self) -> None:
        """A look-up that finds nothing in a passing test is never healed."""
        self._file.learn(self._key, "nothing")

    def _masked(self, locator: str) -> str | None:
        with self._warning_of_failure():
            return masked(self.context.top(), [locator])[0]
        return None

    @contextmanager
    def _warning_of_failure(self) -> Iterator[None]:
        """Learning must never fail a test. The next run tries again."""
        try:
            yield
        except Exception as error:
            # The locator and whatever the error quotes are left out: only the page could have masked them.
            if not self._has_learnt:
                self.session.warn(f"has a look-up that was not learnt. {_QUOTED.sub('…', cause_of(error))}")


def cause_of(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return first_line if isinstance(error, SurefootError) else f"{type(error).__name__}: {first_line}"
