from tests.pytest_plugin.suites import learnt, learnt_tests, run_pytest, write_project
from tests.site import serve_site

SAVING = """
def test_saving(driver, url):
    driver.get(url)
    driver.find_element("id", "save").click()

def test_help(driver, url):
    driver.get(url + "about")
    driver.find_element("id", "save")
    driver.find_element("link text", "Help")
"""


def pages(site, save):
    """The home page's button gets the given id. The other page never changes."""
    page = f'<button id="{{}}">Save</button> <a href="{site.origin}/help">Help</a>'
    site.put(page.format("save"), "/about")
    return site.put(page.format(save))


def test_pytest_finds_the_plugin_and_without_the_flag_nothing_is_imported_or_written(tmp_path):
    test = """
import sys

def test_imports(pytestconfig):
    assert pytestconfig.getoption("surefoot") is False
    assert {name for name in sys.modules if name.startswith(("surefoot", "selenium", "playwright", "msgspec"))} == {
        "surefoot", "surefoot.guard", "surefoot.pytest_plugin", "surefoot.pytest_plugin.options"
    }
"""
    result = run_pytest(write_project(tmp_path, {"conftest.py": "", "test_it.py": test}), all_plugins=True)
    assert result.returncode == 0, result.stdout
    assert not (tmp_path / ".surefoot").exists()


def test_it_runs_without_playwright_and_takes_its_hooks_out_at_the_end(tmp_path):
    conftest = """
import atexit, sys
from selenium.webdriver.remote.webdriver import WebDriver

sys.modules["playwright"] = None
ORIGINAL = WebDriver.find_element
atexit.register(lambda: print("restored:", WebDriver.find_element is ORIGINAL))
"""
    test = "from conftest import *\ndef test_hooked(): assert WebDriver.find_element is not ORIGINAL"
    result = run_pytest(write_project(tmp_path, {"conftest.py": conftest, "test_it.py": test}), "--surefoot")
    assert result.returncode == 0, result.stdout
    assert "restored: True" in result.stdout


def test_the_files_are_the_same_on_any_port_and_fail_on_heal_fails_only_a_run_that_healed(tmp_path):
    project = write_project(tmp_path, {"test_it.py": SAVING})
    with serve_site() as site, serve_site() as other:
        assert run_pytest(project, "--surefoot-fail-on-heal", url=pages(site, "save")).returncode == 0
        memory = learnt(project)
        assert len(learnt_tests(project)) == 2
        next(project.rglob("test_help-*.json")).unlink()
        healed = run_pytest(
            project, "--surefoot-fail-on-heal", "--surefoot-relearn", url=pages(other, "keep")
        )
    assert healed.returncode == 1
    assert "2 passed" in healed.stdout
    assert "1 look-up healed" in healed.stdout
    # One file was learnt again on the other port. The other did not take up the healed element.
    assert learnt(project) == memory


def test_a_patch_that_cannot_be_written_is_named_and_fails_the_run(tmp_path):
    (tmp_path / "test_it.py").write_text("def test_it(): pass")
    done = run_pytest(tmp_path, "--surefoot-patch=test_it.py/repairs.diff")
    assert (done.returncode, "repairs.diff cannot be written" in done.stdout) == (4, True)
