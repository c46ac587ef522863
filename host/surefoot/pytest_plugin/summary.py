"""Prints the heals, writes the patch and sets the exit code. Under xdist, in the controller."""

from __future__ import annotations  # Older releases of pytest lack some of the names in the annotations.

from collections.abc import Iterator

import msgspec
import pytest

from surefoot.characters import spelled_out
from surefoot.errors import InputError
from surefoot.files import write_atomically
from surefoot.healing.results import Heal, Outcome

REPORT_FIELD = "surefoot_outcome"


class Summary:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._outcomes: list[Outcome] = []
        self._lines: list[str] = []
        self._warning = ""

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if written := getattr(report, REPORT_FIELD, None):
            self._outcomes.append(msgspec.json.decode(written, type=Outcome))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        outcomes = sorted(self._outcomes, key=lambda each: each.test)
        heals = sum(len(each.heals) for each in outcomes)
        taken = sum(len(each.taken) for each in outcomes)
        written: dict[Heal, str] = {}
        last: list[str] = []
        if name := self._config.getoption("surefoot_patch"):
            try:
                written, last = self._write_patch(name, outcomes)
            except InputError as error:
                last = [str(error)]
                session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR
        elif heals:
            last = ["Add --surefoot-patch FILE to get the repairs as a diff."]
        if (heals or taken) and self._config.getoption("surefoot_fail_on_heal"):
            last.append("The run fails, because of --surefoot-fail-on-heal.")
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
        for outcome in outcomes:
            for heal in outcome.heals:
                self._lines += _described("healed", heal, outcome.test, written.get(heal))
            for heal in outcome.taken:
                self._lines += _described("TOOK A SUGGESTION", heal, outcome.test, None)
            # A test that passes has caught the failure, and needs no advice.
            for heal in () if outcome.passed else outcome.suggestions:
                verb = "suggested for a failed expect" if heal.asked.is_expect else "suggested"
                self._lines += _described(verb, heal, outcome.test, None)
        self._lines += dict.fromkeys(problem for each in outcomes for problem in each.problems)
        self._lines += [f"{heals} look-up{'s' * (heals != 1)} healed."] * bool(heals) + last
        if taken:
            self._warning = (
                f"WARNING: {taken} suggestion{'s' * (taken != 1)} taken. Such a test may have passed on the "
                "wrong element. Nothing was learnt or patched from it."
            )

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._lines:
            terminalreporter.section("surefoot")
        for line in self._lines:
            terminalreporter.line(spelled_out(line))
        if self._warning:
            terminalreporter.line(self._warning, yellow=True, bold=True)

    def _write_patch(self, name: str, outcomes: list[Outcome]) -> tuple[dict[Heal, str], list[str]]:
        from surefoot.healing.patch import make_patch  # Late: it loads the parsers.

        patch = make_patch(self._config.rootpath, outcomes)
        path = self._config.invocation_params.dir / name
        # Even when empty, so that an earlier run's patch is not taken for this one's.
        write_atomically(path, patch.diff)
        left = (f"not patched: {_where(heal)} {heal.asked.code}: {why}" for heal, why in patch.left.items())
        closing = (
            f"Wrote the patch. In {self._config.rootpath}, run: git apply {path}"
            if patch.diff
            else f"There is nothing to patch, so {name} is empty."
        )
        return patch.written, [*dict.fromkeys(left), closing]


def _described(verb: str, heal: Heal, test: str, written: str | None) -> Iterator[str]:
    best = heal.best if heal.replacements else f"the {heal.element}. {heal.obstacle}"
    yield f"{_where(heal)} {verb} in {test}"
    yield f"  old: {heal.asked.code}"
    yield f"  new: {written or best}"
    yield f"  confidence {heal.confidence:.2f}: {heal.reason}"


def _where(heal: Heal) -> str:
    return "{}:{}".format(*heal.asked.stack[0]) if heal.asked.stack else "(outside the rootdir)"
