"""Goes through the traces of a run, and starts the browser for them."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path

from surefoot.browsers.offline import OfflineBrowser, offline_browser
from surefoot.errors import BrowserError, InputError
from surefoot.healing.results import Outcome
from surefoot.model.settings import Settings
from surefoot.traces.capturing import Captures
from surefoot.traces.learning import Lesson, learn_from
from surefoot.traces.page import TracedPages
from surefoot.traces.project import Project
from surefoot.traces.trace import open_trace

_MOST_BROWSERS = 8
_LEAST_TRACES_FOR_A_BROWSER = 10


def lessons_of(
    files: Sequence[Path], root: Path, settings: Settings, *, relearn: bool
) -> list[Lesson | InputError]:
    """A trace that cannot be used does not cost the others. Like the tests, learning uses several cores."""
    learn = partial(_lessons, root=root, settings=settings, relearn=relearn)
    workers = min(os.cpu_count() or 1, len(files) // _LEAST_TRACES_FOR_A_BROWSER, _MOST_BROWSERS)
    if workers < 2:
        return learn(files)
    # Neighbours share their pages.
    shares = [files[len(files) * at // workers : len(files) * (at + 1) // workers] for at in range(workers)]
    with ProcessPoolExecutor(workers) as pool:
        return [lesson for lessons in pool.map(learn, shares) for lesson in lessons]


def _lessons(
    files: Sequence[Path], root: Path, settings: Settings, *, relearn: bool
) -> list[Lesson | InputError]:
    project, captures = Project(root), Captures()
    lessons: list[Lesson | InputError] = []
    with _browser() as browser:
        for file in files:
            try:
                with _pages(file, browser, settings) as pages:
                    lessons.append(learn_from(pages, project, captures, relearn=relearn))
            except InputError as refusal:
                lessons.append(refusal)
    return lessons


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
