"""A patch must not blind an absence check that shares its locator."""

from tests.pytest_plugin.suites import run_pytest, write_project

TESTS = """\
import pathlib
from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import WebDriverWait

FORM, DONE = (pathlib.Path(name).resolve().as_uri() for name in ("form.html", "done.html"))
PROBLEM = (By.CSS_SELECTOR, "#problem")

def test_playwright(page):
    problem = page.locator("#problem")
    page.goto(FORM)
    problem.wait_for()
    page.goto(DONE)
    expect(problem).to_be_hidden()

def test_selenium(driver):
    driver.get(FORM)
    assert driver.find_element(*PROBLEM).is_displayed()
    driver.get(DONE)
    WebDriverWait(driver, 1).until(EC.invisibility_of_element_located(PROBLEM))
"""


def test_a_shared_locator_is_not_narrowed_to_one_text(tmp_path):
    form = "<h1>Name</h1><p{}>Name is required</p>"
    files = {"test_it.py": TESTS, "form.html": form.format(' id="problem"'), "done.html": "<h1>Saved</h1>"}
    project = write_project(tmp_path, files)
    assert run_pytest(project, "--surefoot").returncode == 0
    (project / "form.html").write_text(form.format(""))
    output = run_pytest(project, "--surefoot-patch=fix.diff").stdout
    assert output.count("serves a list or an absence check") == 2, output
    assert (project / "fix.diff").read_text() == ""
