"""Tells the healing session when tests and shared fixtures start and end."""

from __future__ import annotations  # Older releases of pytest lack some of the names in the annotations.

from collections.abc import Generator
from functools import partial
from importlib.util import find_spec
from typing import Any

import msgspec
import pytest

from surefoot.errors import InputError
from surefoot.healing.results import Failure
from surefoot.healing.session import Session
from surefoot.pytest_plugin.call_stack import loaded_modules, project_file
from surefoot.pytest_plugin.hooks import Hooks
from surefoot.pytest_plugin.options import NO_HEAL_MARKER
from surefoot.pytest_plugin.pruning import Pruning
from surefoot.pytest_plugin.store_files import SESSION, file_in, file_of_test, names_of, origin_in
from surefoot.pytest_plugin.summary import REPORT_FIELD, Summary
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
    session = Session(
        settings,
        relearn=config.getoption("surefoot_relearn"),
        takes_suggestions=takes_suggestions,
        for_review=bool(config.getoption("surefoot_review")),
    )
    hooks = Hooks(
        session, config.rootpath, for_patch=session.for_review or bool(config.getoption("surefoot_patch"))
    )
    config.pluginmanager.register(Lifecycle(hooks))
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Summary(config))
    if config.getoption("surefoot_prune"):
        config.pluginmanager.register(Pruning(config))


class Lifecycle:
    def __init__(self, hooks: Hooks) -> None:
        self._hooks, self._session, self._root = hooks, hooks.session, hooks.root

    def pytest_collection_finish(self) -> None:
        from surefoot.pytest_plugin import in_selenium

        in_selenium.install(self._hooks)
        if find_spec("playwright"):
            from surefoot.pytest_plugin import in_playwright

            in_playwright.install(self._hooks)

    def pytest_unconfigure(self) -> None:
        self._hooks.patches.undo()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None]:
        self._hooks.is_marked_no_heal = item.get_closest_marker(NO_HEAL_MARKER) is not None
        # Other kinds, such as a doctest, are collected only on request, so they are never pruned.
        origin = origin_in(self._root, item.path) if isinstance(item, pytest.Function) else None
        self._session.start_test(item.nodeid, file_of_test(self._root, item), origin)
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
        defined_in = project_file(self._root, source)
        parts = [defined_in, *names_of(node), name]
        identity = f"{parts}{getattr(request, 'param_index', 0)}"
        module = None if request.scope == "session" else node.path
        file = partial(file_in, self._root, module or self._root / SESSION, identity=identity)
        origin = origin_in(self._root, module, defined_in or "")
        # Finalizers run last to first, so these two go around the fixture's own.
        request.addfinalizer(self._session.close)
        self._session.open(file(name), origin)
        try:
            return (yield)
        finally:
            self._session.close()
            request.addfinalizer(partial(self._session.open, file(f"{name}.teardown"), origin))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        outcome = self._session.outcome
        outcome.passed &= report.passed
        if report.failed and call.excinfo and call.excinfo.errisinstance(AssertionError):
            self._note_failed_assertion(call.excinfo)
        if report.when == "teardown":
            self._session.finish_test()
            if (
                outcome.heals or outcome.suggestions or outcome.taken or outcome.failures
            ) and self._hooks.for_patch:
                outcome.modules = loaded_modules(self._root)
            setattr(report, REPORT_FIELD, msgspec.json.encode(outcome).decode())
        return report

    def _note_failed_assertion(self, error: pytest.ExceptionInfo[BaseException]) -> None:
        """Without its message, which may quote a secret."""
        outcome = self._session.outcome
        if self._session.for_review and (outcome.working or outcome.heals) and not outcome.failures:
            places = ((project_file(self._root, str(each.path)), each.lineno + 1) for each in error.traceback)
            stack = tuple((file, line) for file, line in places if file)[::-1]
            reason = "An assertion failed, and no learnt locator was at fault.\nSee pytest's output."
            outcome.failures.append(Failure(reason, is_refusal=False, stack=stack))
