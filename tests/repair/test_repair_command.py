import resource
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import surefoot
from surefoot.browsers import visiting
from surefoot.cli import app
from surefoot.repair.plugin.memory import Memory
from surefoot.repair.remembered import remembered_chains
from surefoot.repair.scripts import parse_lookup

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
def repair(tmp_path, site):
    def run(name, text, error, *flags, html=NEW):
        (tmp_path / name).write_bytes(text.encode())
        (tmp_path / "error.txt").write_text(error)
        command = ["repair", name, "--error", "error.txt", "--url", site.put(html), "--timeout", "0", *flags]
        result = subprocess.run(
            [sys.executable, "-m", "surefoot", *command], capture_output=True, cwd=tmp_path
        )
        result.script, result.said = (
            (tmp_path / name).read_bytes().decode(),
            (result.stdout + result.stderr).decode(),
        )
        return result

    return run


@pytest.fixture
def remember(page, tmp_path):
    def learn(*keys):
        page.show(OLD)
        memory = Memory(tmp_path / ".surefoot" / "test_it" / "it.json", relearn=False)
        for key in keys:
            memory.learn(memory.next_key(key), surefoot.capture(page.driver, page.element("button")))
        memory.save()

    return learn


@pytest.mark.parametrize(("name", "text", "error", "old", "new"), SCRIPTS, ids=[each[0] for each in SCRIPTS])
def test_writes_only_the_new_locator_and_keeps_the_files_form(repair, remember, name, text, error, old, new):
    remember("#save-button", "id=save-button")
    text = "\ufeff" + text.replace("\n", "\r\n")
    result = repair(name, text, error, "--write")
    assert (result.returncode, result.script) == (0, text.replace(old, new)), result.said


def test_without_write_it_prints_a_diff_that_git_applies(repair, remember, tmp_path):
    remember("#save-button")
    result = repair("test_it.py", PYTHON, PLAYWRIGHT_ERROR)
    assert result.script == PYTHON
    subprocess.run(["git", "apply"], input=result.stdout, cwd=tmp_path, check=True)
    assert "get_by_role('button', name='Save'" in (tmp_path / "test_it.py").read_text("utf-8")


def test_refuses_when_the_element_is_gone(repair, remember):
    remember("#save-button")
    result = repair(
        "test_it.py", PYTHON, PLAYWRIGHT_ERROR, "--write", html="<h1>Profile</h1><button>Delete</button>"
    )
    assert (result.returncode, result.script) == (1, PYTHON)
    assert "No element is safely the same" in result.said


def test_with_no_fingerprint_it_suggests_and_writes_only_what_is_chosen(repair):
    result = repair("test_it.py", PYTHON, PLAYWRIGHT_ERROR, "--write")
    assert (result.returncode, result.script) == (1, PYTHON)
    assert '1. button "Save"' in result.said
    assert '2. link "Save a copy"' in result.said
    assert "Delete" not in result.said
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
    ("error", "html", "code", "cause"),
    [
        (
            PLAYWRIGHT_ERROR + "    - locator resolved to <button disabled>\n  - element is not enabled\n",
            NEW,
            1,
            "to blame",
        ),
        (PLAYWRIGHT_ERROR.replace("save-button", "elsewhere"), NEW, 1, "is not spelled in"),
        (PLAYWRIGHT_ERROR, OLD, 1, "finds one element on this page"),
        ("Killed", NEW, 2, "holds no failure"),
    ],
)
def test_says_why_there_is_nothing_to_repair(repair, error, html, code, cause):
    result = repair("test_it.py", PYTHON, error, "--write", html=html)
    assert (result.returncode, result.script) == (code, PYTHON)
    assert cause in result.said


@pytest.mark.parametrize(
    "code",
    [
        'get_by_role("button", name="Say \\"hi\\" >> now", exact=True)',
        'get_by_role("row").filter(has_text="Ann").get_by_label("Qty").first',
        'locator("li").filter(has=page.get_by_text("Zoë", exact=True)).get_by_test_id("pay")',
        'frame_locator("#f").get_by_placeholder("Find")',
        'get_by_alt_text("Logo").locator("//b").nth(2)',
    ],
)
def test_finds_what_was_learnt_under_playwrights_own_spelling(playwright_page, remember, tmp_path, code):
    from surefoot.repair.plugin.in_playwright import selector_of

    remember(selector_of(eval(f"page.{code}", {"page": playwright_page})))
    assert len(remembered_chains(tmp_path / "test_it.py", parse_lookup(code))) == 1
    assert not remembered_chains(tmp_path / "test_it.py", parse_lookup('locator("#other")'))


@pytest.mark.parametrize("fault", ["changed during the repair", "cannot be written"])
def test_neither_an_edit_during_the_repair_nor_a_full_disk_costs_the_script(
    remember, tmp_path, site, monkeypatch, fault
):
    remember("#save-button")
    monkeypatch.chdir(tmp_path)
    script, limits = tmp_path / "test_it.py", resource.getrlimit(resource.RLIMIT_FSIZE)
    script.write_bytes(PYTHON.encode())
    (tmp_path / "error.txt").write_text(PLAYWRIGHT_ERROR)
    latest = f"{PYTHON}# New work\n" if "changed" in fault else PYTHON

    def go_to(driver, url):
        """The browser runs by now, and so has no part in the limit."""
        driver.get(url)
        script.write_bytes(latest.encode())
        if latest == PYTHON:
            resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))

    monkeypatch.setattr(visiting, "go_to", go_to)
    try:
        result = CliRunner().invoke(
            app, ["repair", script.name, "--error=error.txt", "--url", site.put(NEW), "--write"]
        )
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (fault in str(result.exception), script.read_bytes().decode()) == (True, latest)
