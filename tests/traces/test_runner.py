"""What only Playwright's own test runner records: titles, retries, soft checks, and a test's time limit."""

import shutil

import pytest

from tests.traces.node_suite import NodeSuite

HEAD = "import { expect, test } from '@playwright/test';\n"
PAGE = """<h1>Profile</h1><p id="{0}plan" data-qa="plan">Gold</p><button id="{0}save" data-qa="save">Save</button>
<button id="{0}send">Send</button><button id="{0}load" onclick="setTimeout(() => location = '/next', 800)">Load</button>"""
TESTS = {
    "out of time": "await page.locator('#save').click();",
    "soft": "await expect.soft(page.locator('#plan')).toHaveText('Gold'); await page.getByText('Send').click();",
    "moved on": "await page.getByText('Load').click(); await page.locator('#send').click();",
    "retrying": "await expect(async () => { await page.locator('button#save').click({ timeout: 1000 }); }).toPass({ timeout: 3000 });",
    "plain": "expect(await page.locator('p#plan').count()).toBe(1);",
    "flaky": "if (process.env.FLAKY && !info.retry) await page.locator('#never').click({ timeout: 100 });",
}


def write_tests(suite, tests, setup=""):
    cases = (
        f"test('{name}', async ({{ page }}, info) => {{ await page.goto('/'); {setup}\n{body} }});"
        for name, body in tests.items()
    )
    suite.write("tests/a.spec.ts", HEAD + "\n".join(cases))


@pytest.mark.parametrize("runner", ["newest", "oldest"])
def test_failures_of_the_runner(tmp_path, site, runner):
    suite = NodeSuite(tmp_path / "ran here", site.origin, runner=runner)
    write_tests(suite, TESTS)
    site.put(PAGE.format("").replace("800", "1e6"))
    site.put("<h1>Next</h1>", "/next")
    options = {"testIdAttribute": "data-qa", "actionTimeout": 0}
    assert suite.run(use=options).returncode == 0
    assert suite.surefoot("learn", "test-results").returncode == 0

    site.put(PAGE.format("x-"))
    # The lines have moved, and the repair is made in another checkout.
    write_tests(suite, TESTS, "\ntest.setTimeout(info.title === 'flaky' ? 30000 : 6000);")
    assert suite.run("--grep-invert=flaky", use=options).returncode == 1
    suite.variables["FLAKY"] = "1"
    assert suite.run("--grep=flaky", "--retries=1", "--output=retried", use=options).returncode == 0
    suite.folder = shutil.move(suite.folder, tmp_path / "checkout")
    run = suite.surefoot("repair", "--trace", "test-results", "retried", "--write")
    assert run.returncode == 1
    source = suite.read("tests/a.spec.ts")
    assert "page.getByTestId('save').click()" in source
    assert "page.getByTestId('save').click({ timeout: 1000 })" in source
    assert "expect.soft(page.getByTestId('plan')).toHaveText('Gold')" in source
    assert "page.locator('#send').click()" in source
    assert "Set Playwright's actionTimeout" in run.stderr
    assert "Received: 0" in run.stderr
    assert "#never" not in run.stderr


def test_learning_leaves_out_failures_changes_nothing_twice_and_prunes(tmp_path, site):
    suite = NodeSuite(tmp_path / "suite", site.origin)
    tests = {name: f"await page.locator('#{name}').click();" for name in ("save", "send", "load")}
    write_tests(suite, {**tests, "red": "await page.locator('#plan').click(); expect(1).toBe(2);"})
    site.put(PAGE.format(""))
    suite.run(wait=10_000)
    run = suite.surefoot("learn", "test-results")
    assert "Learnt 3 look-ups of 3 passing tests" in run.stdout
    assert "Left out 1 trace" in run.stderr
    stored = suite.stored()
    assert "knew 3 already" in suite.surefoot("learn", "test-results").stdout
    assert suite.stored() == stored

    del tests["load"]
    write_tests(suite, tests)
    suite.run("--grep=save", wait=10_000)
    assert "Pruned 1 test and 1 element" in suite.surefoot("learn", "--prune", "test-results").stdout
    assert sorted(each.name[:4] for each in suite.folder.glob(".surefoot/**/*.json")) == ["save", "send"]
