"""Playwright's JSON report as `--error`, from one real run."""

import json
import os
import subprocess

import pytest

from surefoot.errors import InputError
from surefoot.source.failures import read_failures, read_log
from surefoot.source.scripts import parse_lookup
from tests.cli.command import run
from tests.flows.exporting.tools import NODE_MODULES, offline_browser

SPEC = """import { test, expect } from '@playwright/test';
test.describe('outer', () => test.describe('inner', () => {
  test('broken', async ({ page }, { retry }) => {
    await page.setContent('<h1>Shop</h1><button id="new">Save</button>');
    if (!retry) await page.locator('#slow').click();
    await expect.soft(page.locator('h1')).toHaveText('Cart');
    await page.locator('#save').click();
  });
}));
test('flaky', async ({ page }, { retry }) => {
  if (!retry) await page.locator('#flaky').click();
});
test('known', async ({ page }) => {
  test.fail();
  await page.locator('#known').click();
});
"""
FAILURES = [(parse_lookup("locator('h1')"), "wrong_state"), (parse_lookup("locator('#save')"), "missing")]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    (folder / "node_modules").symlink_to(NODE_MODULES)
    use = {"actionTimeout": 1000, "launchOptions": {"executablePath": str(offline_browser(folder / "bin"))}}
    config = {"retries": 1, "workers": 1, "expect": {"timeout": 1000}, "use": use}
    (folder / "playwright.config.js").write_text(f"module.exports = {json.dumps(config)};")
    (folder / "a.spec.ts").write_text(SPEC)
    command = ["node", NODE_MODULES / "@playwright/test/cli.js", "test", "--reporter=json"]
    environment = os.environ | {"FORCE_COLOR": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=200)
    assert "\\u001b[" in done.stdout and "#flaky" in done.stdout, done.stderr
    return done.stdout


def failures(text):
    return [(each.lookup, each.kind) for each in read_failures(text)]


@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda text: f"\n> shop@1.0.0 test\n> playwright test --reporter=json\n\n{text}npm error code 1\n",
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text)),
        lambda text: text * 2,
    ],
    ids=["as printed", "with npm's lines", "a mark and CRLF", "on one line", "two shards"],
)
def test_only_the_last_attempt_of_a_test_that_failed_unexpectedly_counts(report, saved):
    assert failures(saved(report)) == FAILURES
    assert [each.lines[-1].line for each in read_failures(saved(report))] == [6, 7]


def test_an_error_outside_any_test_counts(report):
    error = "TimeoutError: locator.click: Timeout.\nCall log:\n  - waiting for locator('#save')"
    only = json.loads(report) | {
        "suites": [],
        "errors": [{"message": error, "stack": f"{error}\n at a.ts:1:1"}],
    }
    assert failures(json.dumps(only)) == FAILURES[1:]


def test_a_report_with_no_failure_or_no_end_is_refused_by_name(report, tmp_path):
    passed = json.loads(report)
    passed["suites"][0]["suites"] = []
    for text, cause in [(json.dumps(passed), "with no failure"), (report[:-400], "that is cut short")]:
        (tmp_path / "report.json").write_text(text)
        with pytest.raises(InputError, match=f"report.json is a Playwright report {cause}"):
            read_log(tmp_path / "report.json")


def test_other_json_in_a_log_is_no_report():
    assert failures('{"config": {"url": "/a"\nElement not found: #save') == FAILURES[1:]


def test_the_guard_and_repair_take_it(report, tmp_path):
    (error := tmp_path / "report.json").write_text(report)
    (old := tmp_path / "a.spec.ts").write_text(SPEC)
    for selector, code in [("#save", 0), ("#flaky", 1)]:
        (new := tmp_path / "new.spec.ts").write_text(SPEC.replace(selector, "#new"))
        assert run("guard", str(old), str(new), "--error", str(error), "--strict").returncode == code
    old.write_text(SPEC.replace("#save", "#other"))
    refused = run("repair", str(old), "--error", str(error), "--url", "about:blank")
    assert "#save is not spelled in" in refused.stderr
