import json
import shutil
from pathlib import PurePath

import pytest

from surefoot.healing.store import Origin, StoreFile, file_for
from tests.healing.made_up import button
from tests.pytest_plugin.suites import learnt, learnt_tests, run_pytest, write_project

# `use` learns as a look-up would, without a browser.
CONFTEST = """
import os
import pytest
from surefoot.chains.chain import Chain

@pytest.fixture(scope="session")
def use(pytestconfig):
    (plugin,) = (each for each in pytestconfig.pluginmanager.get_plugins() if type(each).__name__ == "Lifecycle")
    def learn(name):
        file = plugin._session.files[-1]
        file.learn(file.next_key(name), Chain.from_json(CHAIN.replace("NAME", name)))
    return learn

@pytest.fixture(scope="session")
def shared(use): use("shared")

def pytest_generate_tests(metafunc):
    if "browser" in metafunc.fixturenames:
        metafunc.parametrize("browser", [os.environ["SITE_URL"] or "chromium"])
"""
FIRST = {
    "conftest.py": f"{CONFTEST}\nCHAIN = {button('NAME').to_json()!r}",
    "test_a.py": """
import pytest
@pytest.fixture(scope="module")
def old_fixture(use): use("old_fixture")
def test_renamed(use, old_fixture): use("renamed")
def test_kept(use): use("kept")
def test_deselected(use, shared): use("deselected")
def test_skipped(use): use("skipped")
def test_failing(use): use("failing")
def test_elsewhere(use): use("elsewhere")
def test_browsers(use, browser): use(browser)
@pytest.mark.parametrize("case", ["one", "two"])
def test_cases(use, case): use(case)
class Base:
    def test_inherited(self, use): use("inherited")
class TestChild(Base): pass
""",
    "test_broken.py": "def test_broken(use): use('broken')",
    "test_optional.py": "def test_optional(use): use('optional')",
    "test_deleted.py": "def test_deleted(use): use('deleted'); use('kept')",
}
LATER = {
    "conftest.py": FIRST["conftest.py"],
    "test_a.py": FIRST["test_a.py"]
    .replace("old_fixture", "new_fixture")
    .replace('renamed(use, new_fixture): use("renamed")', "new(): pass")
    .replace('use("skipped")', "pytest.skip()")
    .replace('use("failing")', "assert False")
    .replace("def test_elsewhere", "if False:\n def test_elsewhere")
    .replace(', "two"', ""),
    "test_broken.py": "(",
    "test_optional.py": "import pytest; pytest.importorskip('not_installed')",
}


@pytest.fixture(scope="module")
def learnt_project(tmp_path_factory):
    project = write_project(tmp_path_factory.mktemp("project"), FIRST)
    assert run_pytest(project, "--surefoot", url="firefox").returncode == 0
    for module, origin in {"shop.spec.ts": None, "test_a.py": Origin("traces", "gone.py")}.items():
        file = StoreFile(file_for(project, PurePath(module), "test_traced", ""), relearn=False, origin=origin)
        file.learn(file.next_key(f"traced {module}"), button(module))
        file.save()
    (write_project(project, LATER) / "test_deleted.py").unlink()
    return project


@pytest.fixture
def project(learnt_project, tmp_path):
    return shutil.copytree(learnt_project, tmp_path / "project")


def used(project):
    entries = [each for file in learnt_tests(project) for each in StoreFile(file, relearn=False).entries()]
    assert all(each.found for each in entries)
    return {each.locator for each in entries}


@pytest.mark.parametrize(
    "flags",
    [["-k", "not deselected"], ["-k", "not deselected", "-pxdist", "-n2"], ["test_a.py::test_kept"]],
    ids=["alone", "xdist", "one test"],
)
def test_only_what_is_gone_is_pruned(project, flags):
    before = used(project)
    run = run_pytest(project, "--surefoot-prune", "--continue-on-collection-errors", *flags)
    # A run of one test does not open the module's classes, so it cannot tell which tests the module has.
    gone = {"deleted", "old_fixture"} | ({"renamed", "two"} if "-k" in flags else set())
    assert before - used(project) == gone, run.stdout
    assert f"Pruned {len(gone)} tests and {len(gone)} elements." in run.stdout
    assert len(learnt(project)) - len(learnt_tests(project)) == len(used(project))


def test_format_1_is_pruned_too_but_for_what_may_be_a_fixtures(project):
    names = [
        "test_a/test_gone",
        "test_gone/test_it",
        "test_a/test_skipped",
        "test_a/login",
        "session/test_user",
    ]
    for name in names:
        file = project / f".surefoot/{name}-0123456789.json"
        file.parent.mkdir(exist_ok=True)
        lookups = [{"locator": name, "occurrence": 1, "found": "nothing"}]
        file.write_text(json.dumps({"version": 1, "lookups": lookups}))
    skipped = next(each for each in project.rglob("test_skipped-*") if "0123456789" not in each.name)
    skipped.with_name("test_skipped-0123456789.json").replace(skipped)
    run_pytest(project, "--surefoot-prune", "--collect-only")
    assert used(project) & {*names} == {*names[2:]}
