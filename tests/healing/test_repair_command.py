import re
import resource
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import surefoot
from surefoot.browsers import open_url
from surefoot.browsers.playwright_context import selector_of
from surefoot.cli import app
from surefoot.errors import InputError
from surefoot.healing.store import StoreFile, learnt_chains
from surefoot.source.scripts import parse_lookup

OLD = "<h1>Profile</h1><input id=user><button id=save-button>Save</button><button>Delete</button>"
NEW = "<h1>Profile</h1><input id=user><button class=x>Save</button><button>Delete</button><a href=#>Save a copy</a>"
PLAYWRIGHT_ERROR = 'TimeoutError: Locator.click: Timeout 500ms exceeded.\nCall log:\n  - waiting for locator("#save-button")\n'
SELENIUM_ERROR = 'NoSuchElementException: Message: no such element: Unable to locate element: {"method":"css selector","selector":"[id="save-button"]"}\n'
PYTHON = "def test_it(page):\n    page.fill('#user', 'Zoë')  # not '#save-button'\n    page.locator('#save-button').click()\n"
# The file, its text, its failure, and the one piece of it that changes.
SCRIPTS = [
    (
        "test_it.py",
        PYTHON,
        PLAYWRIGHT_ERROR,
        "locator('#save-button')",
        "get_by_role('button', name='Save', exact=True)",
    ),
    (
        "it.spec.ts",
        "test('it', async ({ page }) => {\n\tawait page.locator('#save-button').click();\n});",
        PLAYWRIGHT_ERROR,
        "locator('#save-button')",
        "getByRole('button', { name: 'Save', exact: true })",
    ),
    (
        "It.cs",
        'class It { async Task Run() {\n  await Page.Locator("#save-button").ClickAsync();\n} }\n',
        PLAYWRIGHT_ERROR,
        'Locator("#save-button")',
        'GetByRole(AriaRole.Button, new() { Name = "Save", Exact = true })',
    ),
    (
        "pages.py",
        'class Profile:\n    SAVE = (By.ID, "save-button")\n',
        SELENIUM_ERROR,
        'By.ID, "save-button"',
        """By.XPATH, "//button[normalize-space()='Save']\"""",
    ),
    (
        "It.java",
        'class It { void run() {\n  driver.findElement(By.id("save-button")).click();\n} }\n',
        SELENIUM_ERROR,
        'By.id("save-button")',
        """By.xpath("//button[normalize-space()='Save']")""",
    ),
]


@pytest.fixture
def repair(tmp_path, site, driver, monkeypatch):
    """Runs the command in this process, and lends it the browser that is running already."""
    monkeypatch.chdir(tmp_path)

    def run(name, text, error, *flags, html=NEW, meanwhile=lambda: None):
        @contextmanager
        def visit(url, _state):
            driver.get(url)
            meanwhile()
            yield driver

        monkeypatch.setattr(open_url, "visit", visit)
        command = written_command(tmp_path, name, text, error, site.put(html))
        result = CliRunner().invoke(app, [*command, *flags], catch_exceptions=False)
        script = (tmp_path / name).read_bytes().decode()
        return SimpleNamespace(returncode=result.exit_code, said=result.output, script=script)

    return run


def written_command(folder, name, text, error, url):
    (folder / name).write_bytes(text.encode())
    (folder / "error.txt").write_text(error)
    return ["repair", name, "--error", "error.txt", "--url", url, "--timeout", "0"]


@pytest.fixture
def remember(page, tmp_path):
    def learn(*keys):
        page.show(OLD)
        file = StoreFile(tmp_path / ".surefoot" / "test_it" / "it.json", relearn=False)
        for key in keys:
            file.learn(file.next_key(key), surefoot.capture(page.driver, page.element("button")))
        file.save()

    return learn


@pytest.mark.parametrize(("name", "text", "error", "old", "new"), SCRIPTS, ids=[each[0] for each in SCRIPTS])
def test_writes_only_the_new_locator_and_keeps_the_files_form(repair, remember, name, text, error, old, new):
    remember("#save-button", "id=save-button")
    text = "\ufeff" + text.replace("\n", "\r\n")
    result = repair(name, text, error, "--write")
    assert (result.returncode, result.script) == (0, text.replace(old, new)), result.said


def test_in_a_browser_of_its_own_and_without_write_it_prints_a_diff_that_git_applies(
    remember, site, tmp_path
):
    remember("#save-button")
    command = written_command(tmp_path, "test_it.py", PYTHON, PLAYWRIGHT_ERROR, site.put(NEW))
    result = subprocess.run([sys.executable, "-m", "surefoot", *command], capture_output=True, cwd=tmp_path)
    assert (result.returncode, (tmp_path / "test_it.py").read_text("utf-8")) == (0, PYTHON), result.stderr
    subprocess.run(["git", "apply"], input=result.stdout, cwd=tmp_path, check=True)
    assert "get_by_role('button', name='Save'" in (tmp_path / "test_it.py").read_text("utf-8")


def test_refuses_when_the_element_is_gone(repair, remember):
    remember("#save-button")
    result = repair(
        "test_it.py", PYTHON, PLAYWRIGHT_ERROR, "--write", html="<h1>Profile</h1><button>Delete</button>"
    )
    assert (result.returncode, result.script) == (1, PYTHON)
    assert "No element is safely the same" in result.said


def test_a_doubtful_element_is_suggested_and_written_only_when_chosen(repair, remember):
    remember("#save-button")
    twins = "<h1>Profile</h1><p style='margin-top: 900px'>" + "".join(
        f"<i>a</i><i>b</i><button id={each}>Save</button>" for each in ("left", "right")
    )
    result = repair("test_it.py", PYTHON, PLAYWRIGHT_ERROR, "--write", html=twins)
    assert (result.returncode, result.script) == (1, PYTHON)
    assert re.search(r'2\. button "Save".*\n +page\..*click', result.said, re.DOTALL)
    chosen = repair("test_it.py", PYTHON, PLAYWRIGHT_ERROR, "--write", "--choose", "2", html=twins)
    assert (chosen.returncode, chosen.script != PYTHON) == (0, True)


def test_a_claim_must_hold_and_is_kept(repair, remember):
    remember("#save-button:enabled")
    script, error = (
        each.replace("#save-button", "#save-button:enabled") for each in (PYTHON, PLAYWRIGHT_ERROR)
    )
    script = script.replace("click()", "wait_for()")
    result = repair("test_it.py", script, error, "--write", html=NEW.replace("class=x", "class=x disabled"))
    assert (result.returncode, result.script) == (1, script)
    assert "expects not :disabled" in result.said
    assert ":not(:disabled)" in repair("test_it.py", script, error, "--write").script


def test_with_no_fingerprint_it_suggests_and_writes_only_what_is_chosen(repair):
    result = repair("test_it.py", PYTHON, PLAYWRIGHT_ERROR, "--write")
    assert (result.returncode, result.script) == (1, PYTHON)
    assert '1. button "Save"' in result.said
    assert '2. link "Save a copy"' in result.said
    assert "Delete" not in result.said
    with pytest.raises(InputError, match="no suggestion 3"):
        repair("test_it.py", PYTHON, PLAYWRIGHT_ERROR, "--choose", "3")
    assert "Save a copy" in repair("test_it.py", PYTHON, PLAYWRIGHT_ERROR, "--write", "--choose", "2").script


def test_suggestions_go_by_meaning_and_by_what_the_script_does(repair):
    script, error = (
        "def test_it(page):\n    page.fill('#surname', 'Ng')\n",
        PLAYWRIGHT_ERROR.replace("save-button", "surname"),
    )
    html = "<label>City <input></label><label>Last name <input></label><button>Send</button>"
    assert '1. textbox "Last name"' in repair("test_it.py", script, error, html=html).said


def test_a_locator_with_no_words_gets_no_suggestion(repair):
    script, error = (
        each.replace("#save-button", "div > :nth-child(2)") for each in (PYTHON, PLAYWRIGHT_ERROR)
    )
    result = repair("test_it.py", script, error)
    assert (result.returncode, "nothing on the page fits" in result.said) == (1, True)


@pytest.mark.parametrize(
    ("error", "html", "cause"),
    [
        (PLAYWRIGHT_ERROR + "    - locator resolved to <button disabled>\n  - element is not enabled\n", NEW, "to blame"),
        (PLAYWRIGHT_ERROR.replace("save-button", "elsewhere"), NEW, "is not spelled in"),
        (PLAYWRIGHT_ERROR, OLD, "finds one element on this page"),
    ],
    ids=["disabled", "elsewhere", "working"],
)  # fmt: skip
def test_says_why_there_is_nothing_to_repair(repair, error, html, cause):
    result = repair("test_it.py", PYTHON, error, "--write", html=html)
    assert (result.returncode, result.script) == (1, PYTHON)
    assert cause in result.said


def test_a_log_with_no_failure_is_unusable_input(repair):
    with pytest.raises(InputError, match="holds no failure"):
        repair("test_it.py", PYTHON, "Killed", "--write")


def test_finds_what_was_learnt_under_playwrights_own_spelling(playwright_page, remember, tmp_path):
    remember(selector_of(playwright_page.get_by_role("row").filter(has_text="Ann").first))
    script = tmp_path / "test_it.py"
    assert (
        len(learnt_chains(script, parse_lookup("getByRole('row', {}).filter({ hasText: 'Ann' }).nth(0)")))
        == 1
    )
    assert not learnt_chains(script, parse_lookup('get_by_role("row").first'))


def test_an_edit_during_the_repair_is_not_overwritten(repair, remember, tmp_path):
    remember("#save-button")
    script, latest = tmp_path / "test_it.py", f"{PYTHON}# New work\n".encode()
    with pytest.raises(InputError, match="changed during the repair"):
        repair(script.name, PYTHON, PLAYWRIGHT_ERROR, "--write", meanwhile=lambda: script.write_bytes(latest))
    assert script.read_bytes() == latest


def test_a_full_disk_does_not_cost_the_script(repair, remember, tmp_path):
    remember("#save-button")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))

    try:
        with pytest.raises(InputError, match="cannot be written"):
            repair("test_it.py", PYTHON, PLAYWRIGHT_ERROR, "--write", meanwhile=fill_the_disk)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (tmp_path / "test_it.py").read_bytes() == PYTHON.encode()
