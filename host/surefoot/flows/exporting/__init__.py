"""Exports flows as tests that need no Surefoot."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from surefoot.errors import InputError
from surefoot.files import real_path
from surefoot.flows.exporting import playwright_python, playwright_typescript, recorder, selenium_python
from surefoot.flows.exporting.plan import Exported, Section
from surefoot.flows.flow import Flow
from surefoot.flows.setup import setup_chain
from surefoot.flows.steps import CloseTab, is_unpinned


class Exporter(Struct, frozen=True):
    title: str
    suffix: str
    write: Callable[[Sequence[Section], str], Exported]
    """Takes the set-up flows and then the flow, and the way from the test's folder to the flow's."""


EXPORTERS = {
    "playwright-python": Exporter("Playwright (Python)", "_test.py", playwright_python.write),
    "playwright-typescript": Exporter("Playwright (TypeScript)", ".spec.ts", playwright_typescript.write),
    "selenium-python": Exporter("Selenium (Python)", "_test.py", selenium_python.write),
    "chrome-recorder": Exporter("Chrome Recorder", ".json", recorder.write),
}


def export_flow(flow: Flow, target: str) -> str:
    return exported(flow, target).text


def exported(
    flow: Flow,
    target: str,
    *,
    flow_folder: Path = Path(),
    test_folder: Path = Path(),
    file_name: str = "the flow",
) -> Exported:
    """Files to upload and the set-up flow are looked up in `flow_folder`, where the flow is `file_name`."""
    if target not in EXPORTERS:
        raise InputError(f"There is no export target {target!r}. Choose one of: {', '.join(EXPORTERS)}.")
    _require_locators(flow, "The flow")
    sections = []
    for path, setup in setup_chain(flow, flow_folder / file_name):
        _require_locators(setup, f"The set-up flow {path}")
        if CloseTab() in setup.steps:
            raise InputError(f"The set-up flow {path} closes its first tab, where the test must go on.")
        sections.append(Section(setup, _way(flow_folder, path.parent), is_setup=True))
    return EXPORTERS[target].write([*sections, Section(flow)], _way(test_folder, flow_folder))


def _require_locators(flow: Flow, title: str) -> None:
    if unpinned := [str(number) for number, step in enumerate(flow.steps, 1) if is_unpinned(step)]:
        raise InputError(
            f"{title} has only words for the target of step {', '.join(unpinned)}, and a test needs "
            "locators. Run `surefoot replay` on it first: a passing replay pins the words to chains."
        )


def _way(from_folder: Path, to_folder: Path) -> str:
    start, end = real_path(from_folder), real_path(to_folder)
    return (Path(os.path.relpath(end, start)) if start.drive == end.drive else end).as_posix()
