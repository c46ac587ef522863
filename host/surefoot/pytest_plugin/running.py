"""The pytest hooks of the process that runs tests."""

from collections.abc import Generator
from functools import partial
from importlib.util import find_spec
from pathlib import Path, PurePath
from typing import Any

import msgspec
import pytest

from surefoot.errors import InputError
from surefoot.healing.results import Outcome
from surefoot.healing.store import Memory, file_for
from surefoot.pytest_plugin.options import NO_HEAL_MARKER
from surefoot.pytest_plugin.summary import REPORT_FIELD, Summary
from surefoot.pytest_plugin.watching import Watch, loaded_modules, project_file
from surefoot.settings import load_settings


def register(config: pytest.Config) -> None:
    try:
        settings = load_settings()
    except InputError as error:
        raise pytest.UsageError(str(error)) from None
    takes_suggestions = config.getoption("surefoot_take_suggestions")
    if config.getoption("surefoot_suggest_only"):
        settings = msgspec.structs.replace(settings, suggest_only=True)
    if takes_suggestions and settings.suggest_only:
        raise pytest.UsageError(
            "--surefoot-take-suggestions cannot be used with --surefoot-suggest-only or the setting "
            "suggest_only. Drop one of them."
        )
    for_patch = bool(config.getoption("surefoot_patch"))
    watch = Watch(config.rootpath, settings, for_patch=for_patch, takes_suggestions=takes_suggestions)
    config.pluginmanager.register(Learner(watch, relearn=config.getoption("surefoot_relearn")))
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Summary(config))


class Learner:
    def __init__(self, watch: Watch, *, relearn: bool) -> None:
        self._watch, self._relearn = watch, relearn
        self._patches = pytest.MonkeyPatch()
        self._opened: list[Memory] = []

    def pytest_collection_finish(self) -> None:
        from surefoot.pytest_plugin import in_selenium

        in_selenium.install(self._watch, self._patches)
        if find_spec("playwright"):
            from surefoot.pytest_plugin import in_playwright

            in_playwright.install(self._watch, self._patches)

    def pytest_unconfigure(self) -> None:
        self._patches.undo()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None]:
        self._watch.outcome = Outcome(item.nodeid, is_tainted=self._watch.has_tainted_fixture)
        self._watch.is_marked_no_heal = item.get_closest_marker(NO_HEAL_MARKER) is not None
        self._watch.memories, self._opened = [], []
        names = _names(item)
        self._open(item.path, ".".join(name.partition("[")[0] for name in names), "::".join(names))
        return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[Any], request: pytest.FixtureRequest
    ) -> Generator[None, object, object]:
        """A shared fixture has a file of its own: which test starts it depends on the order and on xdist."""
        if request.scope == "function":
            return (yield)
        name, node = fixturedef.argname, request.node
        source = getattr(getattr(fixturedef.func, "__code__", None), "co_filename", "")
        parts = [project_file(self._watch.root, source), *_names(node), name]
        identity = f"{parts}{getattr(request, 'param_index', 0)}"
        module = self._watch.root / "session" if request.scope == "session" else node.path
        # Finalizers run last to first, so these two go around the fixture's own.
        request.addfinalizer(self._close)
        self._open(module, name, identity)
        try:
            return (yield)
        finally:
            self._close()
            request.addfinalizer(partial(self._open, module, f"{name}.teardown", identity))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        outcome = self._watch.outcome
        outcome.passed &= report.passed
        if report.when == "teardown":
            self._finish(outcome)
            setattr(report, REPORT_FIELD, msgspec.json.encode(outcome).decode())
        return report

    def _open(self, module: Path, name: str, identity: str) -> None:
        root = self._watch.root
        relative = module.relative_to(root) if module.is_relative_to(root) else PurePath(module.name)
        memory = Memory(file_for(root, relative, name, identity), relearn=self._relearn)
        self._watch.memories.append(memory)
        self._opened.append(memory)

    def _close(self) -> None:
        del self._watch.memories[-1:]

    def _finish(self, outcome: Outcome) -> None:
        self._watch.memories = []
        outcome.problems += [each.problem for each in self._opened if each.problem]
        if outcome.heals and self._watch.for_patch:
            outcome.modules = loaded_modules(self._watch.root)
        for memory in self._opened if outcome.passed and not outcome.is_tainted else ():
            try:
                memory.save()
            except InputError as error:
                outcome.problems.append(str(error))


def _names(node: pytest.Item | pytest.Collector) -> list[str]:
    """Its classes and its own name. The node id will not do: xdist may add a group to it."""
    return [each.name for each in node.listchain() if isinstance(each, pytest.Class | pytest.Item)]
