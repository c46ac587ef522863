"""Exports flows as tests that need no Surefoot."""

import os
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from surefoot.errors import InputError
from surefoot.files import real_path
from surefoot.flows.exporting import playwright_python, playwright_typescript, recorder, selenium_python
from surefoot.flows.exporting.plan import Exported
from surefoot.flows.flow import Flow
from surefoot.flows.steps import is_unpinned


class Exporter(Struct, frozen=True):
    title: str
    suffix: str
    write: Callable[[Flow, str], Exported]
    """Also takes the way from the test's folder to the flow's, where the files to upload are."""


EXPORTERS = {
    "playwright-python": Exporter("Playwright (Python)", "_test.py", playwright_python.write),
    "playwright-typescript": Exporter("Playwright (TypeScript)", ".spec.ts", playwright_typescript.write),
    "selenium-python": Exporter("Selenium (Python)", "_test.py", selenium_python.write),
    "chrome-recorder": Exporter("Chrome Recorder", ".json", recorder.write),
}


def export_flow(flow: Flow, target: str) -> str:
    return exported(flow, target).text


def exported(flow: Flow, target: str, *, flow_folder: Path = Path(), test_folder: Path = Path()) -> Exported:
    if target not in EXPORTERS:
        raise InputError(f"There is no export target {target!r}. Choose one of: {', '.join(EXPORTERS)}.")
    if unpinned := [str(number) for number, step in enumerate(flow.steps, 1) if is_unpinned(step)]:
        raise InputError(
            f"The flow has only words for the target of step {', '.join(unpinned)}, and a test needs "
            "locators. Run `surefoot replay` on it first: a passing replay pins the words to chains."
        )
    start, end = real_path(test_folder), real_path(flow_folder)
    way = Path(os.path.relpath(end, start)) if start.drive == end.drive else end
    return EXPORTERS[target].write(flow, way.as_posix())
