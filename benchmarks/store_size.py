"""The size of `.surefoot/`, then and now: `python -m benchmarks.store_size COMMIT... [--pages FOLDER]`.

Each commit's own plugin learns the same suites. FOLDER holds saved pages, as `old.html.gz` at any depth.
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commits import REPOSITORY, exported
from benchmarks.observing import stay_offline
from surefoot.demo import serve_shop
from tests.pytest_plugin.suites import PLAYWRIGHT, SELENIUM, learnt, write_project
from tests.site import serve_site

PURCHASES = 4
TARGET = 0.1
# For each test of a page, how many eighths down the page's controls it reads.
SHARING: dict[str, list[tuple[int, ...]]] = {
    "that share nothing": [(0, 1, 4, 5)],
    "that share half": [(0, 1, 4, 5), (0, 2, 4, 6), (0, 3, 4, 7)],
    "in which two in five chains repeat": [(0, 1, 2, 4, 5), (0, 1, 4, 5, 6)],
}

PAGE_TESTS = """\
import pytest

CONTROLS = "a:visible, button:visible, input:visible, select:visible"


@pytest.mark.parametrize("eighths", {turns})
@pytest.mark.parametrize("number", range({pages}))
def test_page(page, url, number, eighths):
    page.goto(f"{{url}}/{{number}}")
    count = page.locator(CONTROLS).count()
    for place in sorted({{count * eighth // 8 for eighth in eighths}}) if count else ():
        page.locator(CONTROLS).nth(place).get_attribute("id", timeout=30_000)
"""


def suites(pages: Path | None) -> Iterator[tuple[str, dict[str, str], str]]:
    with serve_shop() as shop:
        urls = [shop.before_url] * PURCHASES
        repeated = f'import pytest\npytestmark = pytest.mark.parametrize("url", {urls})\n'
        for tool, files in {"Selenium": SELENIUM, "Playwright": PLAYWRIGHT}.items():
            yield f"Shop, {tool}, 1 test", files, shop.before_url
        yield (
            f"Shop, Playwright, {PURCHASES} tests on the same elements",
            PLAYWRIGHT | {"test_shop.py": repeated + PLAYWRIGHT["test_shop.py"]},
            shop.before_url,
        )
    saved = sorted(pages.rglob("old.html.gz")) if pages else []
    with serve_site() as site:
        for number, file in enumerate(saved):
            site.put(gzip.decompress(file.read_bytes()).decode(), f"/{number}")
        for sharing, turns in SHARING.items() if saved else ():
            tests = PAGE_TESTS.format(turns=turns, pages=len(saved))
            yield (
                f"Saved pages, {len(turns) * len(saved)} tests {sharing}",
                {"test_pages.py": tests},
                site.origin,
            )


def size(source: Path, files: dict[str, str], url: str) -> int:
    """In bytes, as the plugin in `source` writes it."""
    (plugin,) = tomllib.loads((source / "pyproject.toml").read_text())["project"]["entry-points"][
        "pytest11"
    ].values()
    environment = {"SITE_URL": url, "PYTHONPATH": str(source / "host"), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    with tempfile.TemporaryDirectory() as folder:
        project = write_project(Path(folder), files)
        command = [sys.executable, "-m", "pytest", "-p", plugin, "--surefoot", "--tb=short"]
        run = subprocess.run(
            command, cwd=project, env=os.environ | environment, capture_output=True, text=True
        )
        if run.returncode or "not learnt" in run.stdout:
            raise SystemExit(run.stdout + run.stderr)
        return sum(len(text.encode()) for text in learnt(project).values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", nargs="+", metavar="COMMIT")
    parser.add_argument("--pages", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    stay_offline()
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        sources = {each: exported(each, Path(folder, str(at))) for at, each in enumerate(arguments.commits)}
        for name, files, url in suites(arguments.pages):
            now = size(REPOSITORY, files, url)
            print(f"{name}: {now:,} bytes", flush=True)
            for commit, source in sources.items():
                then = size(source, files, url)
                ratios.append(now / then)
                print(f"  {commit}: {then:,} bytes, so {ratios[-1]:.3f} (target {TARGET})", flush=True)
    raise SystemExit(max(ratios) > TARGET)


if __name__ == "__main__":
    main()
