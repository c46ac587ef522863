"""`surefoot learn` beside the run that made its traces: `python -m benchmarks.trace_speed [RELEASES]`.

Both are whole commands, and learning starts with no store and no photos.
"""

import argparse
import json
import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product, zip_longest
from pathlib import Path
from subprocess import CompletedProcess
from time import perf_counter

from benchmarks.observing import stay_offline
from benchmarks.trace_agreement import cases_of, markup_of
from surefoot.browsers.finding import find_browser
from tests.site import Site, serve_site
from tests.traces.gated_shop import PASSWORD, USER, serve_gated_shop
from tests.traces.node_suite import NodeSuite, Project

SIZES = (10, 100)
MOST_GROWTH = 1.2
"""Of the time for one test, from the smallest suite to the largest."""
_ELEMENTS_IN_A_TEST, _TESTS_IN_A_FILE = 4, 5
_PRODUCTS = ("Aria Phone", "Nimbus Laptop", "Slate Tablet", "Hush Headphones", "Tempo Watch", "Vista Camera")
# In TypeScript and in Python, of a selector or address and a value.
_STEPS = {
    "open": ("await page.goto({0});", "page.goto({0})"),
    "click": ("await page.locator({0}).click();", "page.locator({0}).click()"),
    "hover": ("await page.locator({0}).hover({{ force: true }});", "page.locator({0}).hover(force=True)"),
    "fill": ("await page.locator({0}).fill({1});", "page.locator({0}).fill({1})"),
    "select": ("await page.locator({0}).selectOption({1});", "page.locator({0}).select_option({1})"),
    "expect": (
        "await expect(page.locator({0})).toBeAttached();",
        "expect(page.locator({0})).to_be_attached()",
    ),
}
# What pytest-playwright does under `--tracing on`.
_CONFTEST = """\
import os, shlex
import pytest
from playwright.sync_api import sync_playwright

@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        flags = shlex.split(os.environ["SUREFOOT_BROWSER_ARGS"])
        yield playwright.chromium.launch(executable_path=os.environ["BROWSER_PATH"], args=flags)

@pytest.fixture
def page(browser, request):
    with browser.new_context() as context:
        context.tracing.start(title=request.node.name, screenshots=True, snapshots=True, sources=True)
        yield context.new_page()
        context.tracing.stop(path=f"test-results/{request.node.name}/trace.zip")
"""

Test = list[tuple[str, str, str]]
Run = Callable[[], CompletedProcess[str]]


def shop_test(url: str, number: int) -> Test:
    """All tests sign in. Each then chooses its own products and options, and types its own texts."""
    chance = random.Random(number)
    products, name = chance.sample(_PRODUCTS, chance.randint(1, 3)), f"buyer{number:03}"
    steps = [("open", url, ""), ("fill", "#login-email", USER), ("fill", "#login-password", PASSWORD)]
    steps += [("click", "form.login button", "")]
    steps += [("click", f'.product-card:has-text("{each}") button', "") for each in products]
    steps += [("click", "#cart-link", ""), ("expect", f'.cart-row:has-text("{products[0]}")', "")]
    if number % 3 == 0:
        steps += [("fill", "#search", f"gift for {name}"), ("click", "#search-button", "")]
        return [*steps, ("expect", "text=No products match", "")]
    return [
        *steps,
        ("click", "#checkout-link", ""),
        ("fill", "#full-name", f"Ada {name.title()}"),
        ("fill", "#email", f"{name}@example.org"),
        ("fill", "#address", f"{number} Analytical Row"),
        ("select", "#country", chance.choice(["CA", "DE", "IN", "JP", "GB", "US"])),
        ("click", chance.choice(["#shipping-standard", "#shipping-express", "#gift"]), ""),
        ("fill", "#card-number", f"4242 4242 4242 {number:04}"),
        ("click", "#pay-button", ""),
        ("expect", "text=Thank you for your order", ""),
    ]


def page_tests(site: Site, root: Path) -> list[Test]:
    """No element is used twice, and no test follows another of its page. These calls wait for nothing."""
    by_page = []
    for number, listing in enumerate(sorted(root.rglob("cases.json"))):
        opening = ("open", site.put(markup_of(listing.parent, "old"), f"/{number}"), "")
        paths = dict.fromkeys(case["old"] for case in cases_of(listing.parent))
        steps = [("hover" if at % 2 else "expect", f"xpath={each}", "") for at, each in enumerate(paths)]
        groups = zip(*[iter(steps)] * _ELEMENTS_IN_A_TEST, strict=False)
        by_page.append([[opening, *each] for each in groups])
    return [test for tests in zip_longest(*by_page) for test in tests if test]


def _files(tests: list[Test], language: int, head: str, frame: str) -> Iterator[tuple[int, str]]:
    def code(number: int) -> str:
        lines = (_STEPS[kind][language].format(*map(json.dumps, rest)) for kind, *rest in tests[number])
        return frame.format(number, "".join(f"    {each}\n" for each in lines))

    for first in range(0, len(tests), _TESTS_IN_A_FILE):
        yield first, head + "".join(map(code, range(len(tests))[first : first + _TESTS_IN_A_FILE]))


def in_typescript(folder: Path, tests: list[Test], workers: int) -> Run:
    suite = NodeSuite(folder, "http://127.0.0.1")
    head = "import { expect, test } from '@playwright/test';\n"
    for number, text in _files(tests, 0, head, "test('case {}', async ({{ page }}) => {{\n{}}});\n"):
        suite.write(f"tests/part{number:03}.spec.ts", text)
    return partial(suite.run, f"--workers={workers}", wait=30_000)


def in_python(folder: Path, tests: list[Test]) -> Run:
    suite = Project(folder)
    suite.write("conftest.py", _CONFTEST)
    for number, text in _files(
        tests, 1, "from playwright.sync_api import expect\n", "def test_{:03}(page):\n{}"
    ):
        suite.write(f"test_part{number:03}.py", text)
    variables = {"BROWSER_PATH": str(find_browser()), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return partial(suite.command, sys.executable, "-m", "pytest", "-q", **variables)


def timed(run: Run, expected: str) -> float:
    started = perf_counter()
    result = run()
    seconds = perf_counter() - started
    if result.returncode or expected not in result.stdout:
        raise SystemExit(f'It should have said "{expected}":\n{result.stdout}{result.stderr}')
    return seconds


def measured(tests: list[Test], write: Callable[[Path, list[Test]], Run]) -> tuple[float, float]:
    lookups = sum(kind != "open" for test in tests for kind, *_ in test)
    with tempfile.TemporaryDirectory() as work:
        os.environ["SUREFOOT_HOME"], folder = f"{work}/home", Path(work, "suite")
        run = timed(write(folder, tests), f"{len(tests)} passed")
        learn = partial(Project(folder).surefoot, "learn", "test-results")
        return run, timed(learn, f"Learnt {lookups} look-ups of {len(tests)} passing tests.")


def meets_targets(
    name: str, tests: list[Test], sizes: list[int], write: Callable[[Path, list[Test]], Run]
) -> bool:
    shares, each_test = [], []
    for size in sizes:
        if size > len(tests):
            raise SystemExit(f"{name}: the pages have elements for only {len(tests)} tests.")
        run, learning = measured([tests[at * len(tests) // size] for at in range(size)], write)
        shares.append(learning / run)
        each_test.append(learning / size)
        load = f"{os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
        print(f"| {name} | {size} | {run:.1f} | {learning:.1f} | {shares[-1]:.2f} | {load} |", flush=True)
    growth = each_test[-1] / each_test[0]
    if len(sizes) > 1:
        print(f"| {name}: learning one test, {sizes[-1]} / {sizes[0]} | | | | {growth:.2f} | |", flush=True)
    return max(shares) < 1 and growth <= MOST_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("releases", nargs="?", type=Path, metavar="RELEASES")
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES, metavar="TESTS")
    usual = max((os.cpu_count() or 1) // 2, 1)  # Playwright's default.
    parser.add_argument("--workers", nargs="+", type=int, default=[1, usual], metavar="NUMBER")
    arguments = parser.parse_args()
    stay_offline()
    sizes = sorted(arguments.sizes)
    runners: dict[str, Callable[[Path, list[Test]], Run]] = {
        f"TypeScript, {each} worker{'s' * (each > 1)}": partial(in_typescript, workers=each)
        for each in arguments.workers
    }
    runners["Python"] = in_python
    print("| Suite | Tests | Run, s | Learning, s | Learning / run | Load |")
    with serve_gated_shop() as shop, serve_site() as site:
        suites = {"Shop": [shop_test(shop.url, number) for number in range(sizes[-1])]}
        if arguments.releases:
            suites["Real pages"] = page_tests(site, arguments.releases)
        met = [
            meets_targets(f"{suite}, {runner}", suites[suite], sizes, runners[runner])
            for suite, runner in product(suites, runners)
        ]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
