"""What `pytest --surefoot` adds to a passing suite that it has learnt: `python -m benchmarks.plugin`."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.observing import stay_offline
from surefoot.demo import serve_shop
from tests.pytest_plugin.suites import PLAYWRIGHT, SELENIUM, learnt_tests, run_pytest, write_project

TESTS = 4
PAIRS = 5
TARGET = 1.15


def seconds(project: Path, url: str, *flags: str) -> float:
    start = time.perf_counter()
    result = run_pytest(project, *flags, url=url)
    if result.returncode:
        raise SystemExit(result.stdout)
    return time.perf_counter() - start


def measure(name: str, files: dict[str, str], url: str) -> float:
    repeated = f'import pytest\npytestmark = pytest.mark.parametrize("url", [{url!r}] * {TESTS})\n'
    with tempfile.TemporaryDirectory() as folder:
        project = write_project(Path(folder), files | {"test_shop.py": repeated + files["test_shop.py"]})
        learning = seconds(project, url, "--surefoot")
        if len(learnt_tests(project)) != TESTS:
            raise SystemExit("The suite was not learnt.")
        plain: list[float] = []
        watched: list[float] = []
        for pair in range(PAIRS):
            # Each goes first in turn, so that a drift in the machine's load favours neither.
            for flags in [(), ("--surefoot",)][:: -1 if pair % 2 else 1]:
                (watched if flags else plain).append(seconds(project, url, *flags))
    ratios = sorted(each / other for each, other in zip(watched, plain, strict=True))
    ratio, base = statistics.median(ratios), statistics.median(plain)
    print(
        f"{name}: learnt {ratio:.2f}x (pairs {ratios[0]:.2f} to {ratios[-1]:.2f}; target under {TARGET}x), "
        f"first run {learning / base:.2f}x, without the plugin {base:.1f} s",
        flush=True,
    )
    return ratio


def main() -> None:
    stay_offline()
    print(f"{TESTS} purchases in the demo shop, whole pytest process, median of {PAIRS} pairs.")
    with serve_shop() as shop:
        suites = {"Selenium": SELENIUM, "Playwright": PLAYWRIGHT}
        ratios = [measure(name, files, shop.before_url) for name, files in suites.items()]
    raise SystemExit(max(ratios) >= TARGET)


if __name__ == "__main__":
    main()
