"""`--surefoot-prune`: drops the files of tests that are gone. How a test fared plays no part."""

from __future__ import annotations  # Older releases of pytest lack some of the names in the annotations.

import re
from collections.abc import Generator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from surefoot.characters import spelled_out
from surefoot.errors import InputError
from surefoot.healing.store import FOLDER, Origin, files_in, origin_of, prune, readable
from surefoot.pytest_plugin.store_files import RUNNER, SESSION, file_of_test, plain_name

_WORKER_FIELD = "surefoot_gone"


class Pruning:
    def __init__(self, config: pytest.Config) -> None:
        self._config, self._root = config, config.rootpath
        self._collected: dict[pytest.Collector, list[pytest.Item | pytest.Collector]] = {}
        self._verdicts: list[set[str]] = []
        """The files that are to go, from each process that collected."""
        self._lines: list[str] = []

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """Innermost, to see the tests before any plugin or argument selects among them."""
        report = yield
        # For a module that it leaves out, `--last-failed` reports that there are no tests.
        if report.passed and (report.result or not self._config.getoption("lf", False)):
            self._collected[collector] = [*report.result]
        return report

    def pytest_collection_finish(self) -> None:
        suite = _Suite(self._root, self._collected)
        gone = [each.relative_to(self._root) for each in files_in(self._root / FOLDER) if suite.lacks(each)]
        self._verdicts.append({*map(str, gone)})
        getattr(self._config, "workeroutput", {})[_WORKER_FIELD] = [*map(str, gone)]

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self._verdicts.append({*getattr(node, "workeroutput", {}).get(_WORKER_FIELD, ())})

    @pytest.hookimpl(trylast=True)  # By then xdist's workers have ended, and nothing writes to the store.
    def pytest_sessionfinish(self) -> None:
        if hasattr(self._config, "workerinput") or not self._verdicts:
            return
        try:
            pruned = prune(self._root, (self._root / each for each in set.intersection(*self._verdicts)))
        except InputError as error:
            self._lines = [str(error)]
            return
        tests, elements = len(pruned.tests), len(pruned.elements)
        self._lines = [
            *(f"Dropped {each.relative_to(self._root).as_posix()}" for each in pruned.tests),
            *(f"{each} Until then no element is dropped." for each in pruned.problems),
            f"Pruned {tests} test{'s' * (tests != 1)} and {elements} element{'s' * (elements != 1)}.",
        ]

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._lines:
            terminalreporter.section("surefoot prune")
        for line in self._lines:
            terminalreporter.line(spelled_out(line))


class _Suite:
    """What collection and the source files show to exist. In doubt, a test exists."""

    def __init__(
        self, root: Path, collected: dict[pytest.Collector, list[pytest.Item | pytest.Collector]]
    ) -> None:
        self._root, self._source = root, cache(_source)
        nodes = [each for children in collected.values() for each in children]
        tests = [each for each in nodes if isinstance(each, pytest.Item)]
        unopened = {each.path for each in nodes if isinstance(each, pytest.Class) and each not in collected}
        self._whole_modules = {each.path for each in collected if type(each) is pytest.Module} - unopened
        self._files = {file_of_test(root, each) for each in tests}
        self._fixtures = {readable(name) for each in tests for name in getattr(each, "fixturenames", ())}
        self._lists_its_cases = {
            (each.path, readable(plain_name(each))): _lists_its_cases(each) for each in tests
        }

    def lacks(self, file: Path) -> bool:
        with suppress(InputError):  # Pruning reports a file that cannot be read.
            origin = None if file in self._files else origin_of(file, in_format_1=self._likely_origin(file))
            if origin and origin.runner == RUNNER:
                return self._is_gone(file.stem.rpartition("-")[0], origin)
        return False

    def _likely_origin(self, file: Path) -> Origin | None:
        """Only pytest wrote format 1, which does not say whether a file is a test's or a fixture's."""
        folder = file.parent.relative_to(self._root / FOLDER)
        name = file.stem.rpartition("-")[0].removesuffix(".teardown")
        is_of_a_module = folder != Path(SESSION) and not (self._root / folder).is_dir()
        is_a_test = is_of_a_module and name.lower().startswith("test") and name not in self._fixtures
        return Origin(RUNNER, f"{folder}.py") if is_a_test else None

    def _is_gone(self, name: str, origin: Origin) -> bool:
        module = self._root / origin.module
        if not module.exists():
            return True
        if origin.fixture_in is not None:
            fixture, source = name.removesuffix(".teardown"), self._root / origin.fixture_in
            return (
                bool(origin.fixture_in)
                and fixture not in self._fixtures
                and not self._has(source, r"\w+", fixture)
            )
        if module not in self._whole_modules:
            return False
        if (module, name) in self._lists_its_cases:
            return self._lists_its_cases[module, name]
        # A test may be defined only on another platform, or under another setting.
        return not self._has(module, r"(?:def|class)\s+(\w+)", name)

    def _has(self, file: Path, pattern: str, name: str) -> bool:
        return {*name.split(".")} <= {*map(readable, re.findall(pattern, self._source(file)))}


def _source(file: Path) -> str:
    try:
        return file.read_text("utf-8", errors="replace") if file.exists() else ""
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None


def _lists_its_cases(test: pytest.Item) -> bool:
    """Whether its parameters all come from marks. Others, such as a browser's name, may come from a flag."""
    given = (
        mark.args[0] if mark.args else mark.kwargs["argnames"] for mark in test.iter_markers("parametrize")
    )
    marked = {
        name for names in given for name in (re.findall(r"\w+", names) if isinstance(names, str) else names)
    }
    return not hasattr(test, "callspec") or marked >= {*test.callspec.params}
