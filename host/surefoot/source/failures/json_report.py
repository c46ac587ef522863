"""Takes the errors of failed tests from the report of `playwright test --reporter=json`."""

import json
import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from surefoot.errors import InputError

# npm's banner, another reporter or a server's output may stand around it.
_START = re.compile(r'\{\s*"config"\s*:\s*\{\s*"(?:argv|configFile|rootDir|forbidOnly)"')


class _Error(Struct):
    message: str = ""
    stack: str = ""


class _Attempt(Struct):
    status: str = ""
    errors: list[_Error] = []


class _Test(Struct, rename="camel"):
    status: str
    expected_status: str
    results: list[_Attempt]


class _Spec(Struct):
    tests: list[_Test]


class _Suite(Struct):
    specs: list[_Spec] = []
    suites: "list[_Suite]" = []


class _Run(Struct):
    suites: list[_Suite]
    errors: list[_Error] = []


def reported_errors(text: str, name: str = "The error") -> list[str]:
    """Each as the terminal would show it. Text that holds no report gives none."""
    runs = list(_runs(text, name))
    errors = [error for run in runs for error in (*run.errors, *_errors_of(run.suites))]
    if runs and not errors:
        raise InputError(
            f"{name} is a Playwright report with no failure. Tests that passed on a retry, or that are "
            "expected to fail, do not count. Give the report of the run that failed."
        )
    return [each.stack if each.message in each.stack else each.message for each in errors]


def _runs(text: str, name: str) -> Iterator[_Run]:
    """Several, where the shards' reports were put in one file."""
    end = 0
    while start := _START.search(text, end):
        try:
            report, end = json.JSONDecoder().raw_decode(text, start.start())
            yield msgspec.convert(report, _Run)
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            raise InputError(
                f"{name} is a Playwright report that is cut short or damaged ({error}). "
                "Run the tests again with PLAYWRIGHT_JSON_OUTPUT_NAME=report.json, and give that file."
            ) from None


def _errors_of(suites: list[_Suite]) -> Iterator[_Error]:
    for suite in suites:
        for test in (test for spec in suite.specs for test in spec.tests):
            failed = [each for each in test.results if each.status in ("failed", "timedOut")]
            if failed and (test.status, test.expected_status) == ("unexpected", "passed"):
                # A locator that only an earlier attempt failed on may have worked since.
                yield from failed[-1].errors
        yield from _errors_of(suite.suites)
