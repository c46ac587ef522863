"""Learns Django 4.2's own admin Selenium tests on 4.2, and prints what becomes of each that fails on 5.2.

python -m benchmarks.django_suite [--cache FOLDER] [--keep-learnt] [-k EXPRESSION]

Both releases and the tests are fetched from PyPI into the cache, which is outside the repository.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tarfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from benchmarks.observing import stay_offline
from surefoot.healing.results import Heal, Outcome

OLD, NEW = "4.2.30", "5.2.20"
_APPS = ("admin_changelist", "admin_inlines", "admin_views", "admin_widgets")
_NOTE = "Surefoot did not heal this. "
# Labelled by reading both releases: the links of the two-box selector became buttons, with a shorter id.
_RENAMED = re.compile(r"#?(id_\w+_(?:add|remove)(?:_all)?)_link")


class _Report(Struct):
    test: str
    skipped: bool
    error: str
    outcome: Outcome


class Result(Struct):
    is_skipped: bool = False
    errors: list[str] = []
    heals: list[Heal] = []
    suggestions: list[Heal] = []


def fetch(cache: Path) -> Path:
    """Returns the folder of the tests."""

    def pip(*arguments: str | Path) -> None:
        subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)

    for release in (OLD, NEW):
        if not (cache / release).exists():
            pip("install", "--target", cache / release, f"django=={release}")
    suite = cache / "suite"
    if not suite.exists():
        pip("download", "--no-binary", ":all:", "--no-deps", "--dest", cache, f"django=={OLD}")
        with tarfile.open(cache / f"django-{OLD}.tar.gz") as archive:
            wanted = tuple(f"django-{OLD}/tests/{name}" for name in (*_APPS, "files", "templates", "urls.py"))
            members = [each for each in archive if each.name.startswith(wanted)]
            archive.extractall(cache, members, filter="data")
        (cache / f"django-{OLD}" / "tests").rename(suite)
    shutil.copy(cache / OLD / "django/contrib/admin/tests.py", suite / "base_case.py")
    shutil.copy(Path(__file__).with_name("django_suite_conftest.py"), suite / "conftest.py")
    (suite / "pytest.ini").write_text("[pytest]\npython_files = test*.py\nfilterwarnings = ignore\n")
    return suite


def run(suite: Path, release: str, name: str, arguments: Sequence[str]) -> dict[str, Result]:
    """pytest's output stays in the cache, under that name."""
    log, lines = (suite.parent / f"{name}.{suffix}" for suffix in ("log", "jsonl"))
    lines.unlink(missing_ok=True)
    paths = filter(None, [str(suite.parent / release), os.environ.get("PYTHONPATH")])
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(paths),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "DJANGO_SUITE_RESULTS": str(lines),
    }
    command = [sys.executable, "-m", "pytest", "-psurefoot.pytest_plugin.options", "--tb=short", *arguments]
    print(f"Running on Django {release}; see {log}", file=sys.stderr)
    with log.open("w") as output:
        done = subprocess.run(command, cwd=suite, env=environment, stdout=output, stderr=subprocess.STDOUT)
    if done.returncode not in (0, 1):
        raise SystemExit(f"pytest could not run the tests. See {log}.")
    return read(lines)


def read(lines: Path) -> dict[str, Result]:
    results: defaultdict[str, Result] = defaultdict(Result)
    for report in msgspec.json.Decoder(_Report).decode_lines(lines.read_bytes()):
        result = results[report.test]
        result.is_skipped |= report.skipped
        result.errors += filter(None, [report.error])
        result.heals += report.outcome.heals
        result.suggestions += report.outcome.suggestions
    return {test: each for test, each in results.items() if not each.is_skipped}


def is_right(heal: Heal) -> bool:
    """A heal with no label counts as wrong."""
    renamed = _RENAMED.fullmatch(heal.asked.selector)
    return renamed is not None and any(
        heal.asked.code_of(each) == f'By.ID, "{renamed[1]}"' for each in heal.replacements
    )


def row(test: str, result: Result) -> str:
    heals = [f"`{each.asked.selector}` is healed to the {each.element}." for each in result.heals]
    suggested = [f"For `{each.asked.selector}`: {each.reason}" for each in result.suggestions[:1]]
    error = result.errors[0].splitlines() if result.errors else []
    notes = [line.removeprefix(_NOTE) for line in error if line.startswith(_NOTE)]
    verdict = "healed" if not error else "suggested" if suggested else "left red"
    reason = " ".join(dict.fromkeys([*heals, *(suggested or notes or error[:1])])).replace("|", r"\|")
    return f"| `{test.partition('/')[0]}` `{test.rpartition('::')[2]}` | {verdict} | {reason} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/surefoot-benchmarks/django")
    parser.add_argument("--keep-learnt", action="store_true", help="use what the last run learnt on 4.2")
    parser.add_argument("-k", default="", help="only the tests that pytest's -k selects")
    options = parser.parse_args()
    stay_offline()
    suite = fetch(options.cache.resolve())
    if options.keep_learnt:
        old = read(suite.parent / "learning.jsonl")
    else:
        shutil.rmtree(suite / ".surefoot", ignore_errors=True)
        old = run(suite, OLD, "learning", ["--surefoot", "-k", options.k])
    passing = [test for test, result in old.items() if not result.errors]
    print(f"On {OLD}, with the plugin learning, {len(passing)} of {len(old)} tests pass.")
    if not passing:
        raise SystemExit("No test passed, so nothing was learnt.")
    new = run(suite, NEW, "healing", ["--surefoot-patch=../repairs.diff", "-k", options.k, *passing])
    affected = {test: result for test, result in new.items() if result.errors or result.heals}
    plain = run(suite, NEW, "plain", list(affected)) if affected else {}
    print(f"On {NEW}, {len(new) - len(affected)} of {len(new)} pass with no heal. The others:\n")
    print("| Test | Result | Reason |\n|---|---|---|")
    for test, result in affected.items():
        print(row(test, result))
    heals = [heal for result in affected.values() for heal in result.heals]
    wrong = [f"{each.asked.code} to {each.best}" for each in heals if not is_right(each)]
    print(f"\n{len(heals)} look-ups healed, {len(wrong)} wrong.")
    if wrong:
        raise SystemExit("\n".join(wrong))
    if unexplained := [test for test in affected if not plain[test].errors]:
        raise SystemExit(f"These pass without the plugin, so it is at fault or they are flaky: {unexplained}")


if __name__ == "__main__":
    main()
