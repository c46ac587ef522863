import json

import pytest
import typer
from typer.testing import CliRunner

from surefoot.chains.ranking import rank_selector
from surefoot.cli.audit import audit
from surefoot.errors import InputError
from surefoot.settings import load_settings

SUITE = """ROW = "xpath=/html/body/div[2]/table/tr[3]"
def test_pay(page, number):
    page.click(ROW)
    page.hover(ROW)
    page.get_by_test_id("pay").click()
    page.get_by_role("button", name="Pay").click()
    page.get_by_role("button", name="Pay").nth(2).click()
    page.click(f"#row-{number}")
    page.click("#:r1:")
    page.click(".css-1x2y3z4")
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "test_pay.py").write_text(SUITE)
    app = typer.Typer()
    app.command()(audit)
    return lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_scores_each_locator_once_where_it_is_spelled(run):
    found = json.loads(run(".", "--json").stdout)["locators"]
    assert [(each["line"], each["status"]) for each in found] == [
        (1, "fragile"), (5, "sound"), (6, "sound"), (7, "fragile"), (8, "computed"), (9, "invalid"), (10, "fragile"),
    ]  # fmt: skip
    assert found[-1]["confidence"] == rank_selector(".css-1x2y3z4", load_settings()).confidence


def test_lists_the_fragile_ones_with_the_reason(run):
    result = run("test_pay.py")
    assert result.exit_code == 0
    assert "test_pay.py:10:" in result.stdout and "looks generated" in result.stdout
    assert "test_pay.py:5:" not in result.stdout


def test_fails_under_a_confidence(run, tmp_path):
    (tmp_path / "good.ts").write_text("await page.getByTestId('pay').click();")
    assert [run("good.ts", "--fail-under", least).exit_code for least in ("0.4", "1")] == [0, 1]
    with pytest.raises(InputError, match="from 0 to 1"):
        run(".", "--fail-under", "80")


def test_skips_what_is_not_the_suite(run, tmp_path):
    for folder in ("node_modules", ".git", "env", "pages"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.js").write_text("page.click('a')")
    (tmp_path / "env" / "pyvenv.cfg").touch()
    assert json.loads(run(".", "test_pay.py", "--json").stdout)["files"] == 2


def test_goes_on_past_a_file_that_it_cannot_read(run, tmp_path):
    (tmp_path / "old.py").write_bytes(b"# \xe9")
    assert "old.py is not UTF-8" in run(".").stderr
    with pytest.raises(InputError, match="does not exist"):
        run("absent")


def test_control_characters_do_not_reach_the_terminal(run, tmp_path):
    (tmp_path / "a.py").write_text('page.click(f"\x1b[2J{a}")')
    assert "\\x1b[2J" in run("a.py").stdout


def test_a_scope_makes_a_bare_role_likelier_to_be_unique(run, tmp_path):
    (tmp_path / "a.py").write_text(
        'page.get_by_role("button").click()\npage.get_by_test_id("cart").get_by_role("button").click()'
    )
    alone, scoped = json.loads(run("a.py", "--json").stdout)["locators"]
    assert scoped["confidence"] > 2 * alone["confidence"]
