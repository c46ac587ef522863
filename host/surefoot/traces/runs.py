"""Goes through the traces of a run, with one browser for all of them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from surefoot.browsers.offline import OfflineBrowser, offline_browser
from surefoot.errors import BrowserError, InputError
from surefoot.healing.results import Outcome
from surefoot.model.settings import Settings
from surefoot.traces.learning import Lesson, learn_from
from surefoot.traces.page import TracedPages
from surefoot.traces.project import Project
from surefoot.traces.trace import open_trace


def lessons_of(
    files: Sequence[Path], project: Project, settings: Settings, *, relearn: bool
) -> Iterator[Lesson | InputError]:
    """A trace that cannot be used does not cost the others."""
    with _browser() as browser:
        for file in files:
            try:
                with _pages(file, browser, settings) as pages:
                    lesson = learn_from(pages, project, relearn=relearn)
            except InputError as refusal:
                yield refusal
            else:
                yield lesson


def outcomes_of(files: Sequence[Path], project: Project, settings: Settings) -> list[Outcome]:
    """A retried test's last run counts. Any trace may forbid a patch, so all must be usable."""
    from surefoot.traces.memory import Memory  # Late: learning needs none of it.
    from surefoot.traces.repairing import TraceRepair

    memory = Memory(project.root)
    latest: dict[tuple[Path, str], tuple[float, Outcome]] = {}
    with _browser() as browser:
        for file in files:
            with _pages(file, browser, settings) as pages:
                repair, trace = TraceRepair(pages, project, memory), pages.trace
                test = (repair.test.file, trace.browser)
                if test not in latest or latest[test][0] < trace.wall_time:
                    latest[test] = (trace.wall_time, repair.outcome())
    outcomes = [outcome for _, outcome in latest.values()]
    if first := next((each for each in outcomes if not each.passed), None):
        first.problems = [*dict.fromkeys(memory.problems)]
        first.modules = project.modules
    return outcomes


@contextmanager
def _browser() -> Iterator[Callable[[], OfflineBrowser]]:
    """It starts when it is first needed."""
    with ExitStack() as running:
        yield cache(lambda: running.enter_context(offline_browser()))


@contextmanager
def _pages(file: Path, browser: Callable[[], OfflineBrowser], settings: Settings) -> Iterator[TracedPages]:
    with open_trace(file) as trace:
        try:
            yield TracedPages(trace, browser, settings)
        except BrowserError as error:
            raise BrowserError(f"{error}\nThis was while reading {file}.") from error
