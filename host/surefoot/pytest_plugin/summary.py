"""Prints the heals, writes patch and review, and sets the exit code. Under xdist, in the controller."""

from __future__ import annotations  # Older releases of pytest lack some of the names in the annotations.

import shlex
from collections.abc import Iterator

import msgspec
import pytest

from surefoot.characters import spelled_out
from surefoot.errors import InputError
from surefoot.files import real_path, write_atomically
from surefoot.healing.results import Heal, Outcome
from surefoot.healing.selection import selection_of

REPORT_FIELD = "surefoot_outcome"


class Summary:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._outcomes: list[Outcome] = []
        self._lines: list[str] = []
        self._warning = ""
        self._patch: str = config.getoption("surefoot_patch") or ""
        self._reviews: list[str] = config.getoption("surefoot_review") or []
        names = [*self._reviews, *filter(None, [self._patch])]
        if len({real_path(config.invocation_params.dir / each) for each in names}) < len(names):
            raise pytest.UsageError("--surefoot-review names a file twice, or the patch. Give each its own.")
        try:
            self._selection = selection_of(*map(config.getoption, ("surefoot_only", "surefoot_accept")))
        except InputError as error:
            raise pytest.UsageError(str(error)) from None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if written := getattr(report, REPORT_FIELD, None):
            outcome = msgspec.json.decode(written, type=Outcome)
            if outcome.passed:  # It has caught its failures, and needs no advice.
                outcome.suggestions, outcome.failures = [], []
            self._outcomes.append(outcome)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        outcomes = sorted(self._outcomes, key=lambda each: each.test)
        heals = sum(len(each.heals) for each in outcomes)
        taken = sum(len(each.taken) for each in outcomes)
        written: dict[Heal, str] = {}
        last: list[str] = []
        if self._patch or self._reviews:
            try:
                written, last = self._write_files(outcomes)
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
            for heal in outcome.suggestions:
                verb = "suggested for a failed expect" if heal.asked.is_expect else "suggested"
                self._lines += _described(verb, heal, outcome.test, written.get(heal))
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

    def _write_files(self, outcomes: list[Outcome]) -> tuple[dict[Heal, str], list[str]]:
        # Late: they load the parsers.
        from surefoot.healing.patch import make_patch
        from surefoot.healing.review.entries import Flags
        from surefoot.healing.review.formats import review_text
        from surefoot.healing.review.from_outcomes import review_of

        root, folder = self._config.rootpath, self._config.invocation_params.dir
        patch = make_patch(root, outcomes, self._selection)
        lines = []
        if self._patch:
            # Even when empty, so that an earlier run's patch is not taken for this one's.
            write_atomically(folder / self._patch, patch.diff)
            lines += [
                f"not patched: {_where(heal)} {heal.asked.code}: {each.obstacle}"
                for each in patch.changes
                if each.obstacle and self._selection.takes(each.id, is_suggestion=each.is_suggestion)
                for heal in each.heals
            ]
            lines.append(
                f"Wrote the patch. In {root}, run: git apply {folder / self._patch}"
                if patch.diff
                else f"There is nothing to patch, so {self._patch} is empty."
            )
        write = f"--surefoot-patch={shlex.quote(self._patch or 'heals.diff')}"
        flags = Flags(write, "--surefoot-only", "--surefoot-accept")
        for path in (folder / each for each in self._reviews):
            write_atomically(path, review_text(review_of(root, outcomes, patch, flags), path))
            lines.append(f"Wrote the review: {path}")
        return patch.written, [*dict.fromkeys(lines)]


def _described(verb: str, heal: Heal, test: str, written: str | None) -> Iterator[str]:
    best = heal.best if heal.replacements else f"the {heal.element}. {heal.obstacle}"
    yield f"{_where(heal)} {verb} in {test}"
    yield f"  old: {heal.asked.code}"
    yield f"  new: {written or best}"
    yield f"  confidence {heal.confidence:.2f}: {heal.reason}"


def _where(heal: Heal) -> str:
    return "{}:{}".format(*heal.asked.stack[0]) if heal.asked.stack else "(outside the rootdir)"
