import json
import re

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


def test_lists_the_worst_first_as_written_with_advice_for_the_tool(run, tmp_path):
    (tmp_path / "a.ts").write_text(
        "page.getByRole('row')\n  .nth(2).click();\npage.fill('#ember123', 'secret');"
    )
    (tmp_path / "A.java").write_text('class A { By a = By.xpath("/html/body/a"); }')
    (tmp_path / "a.cy.js").write_text("cy.get('.css-1x2y3z4').type('secret')")
    (tmp_path / "b.py").write_text('sb.type("tr:nth-child(2) input", "secret")')
    shown = run(".").stdout
    scores = [int(each) for each in re.findall(r":\d+: (\d+)%", shown)]
    assert scores == sorted(scores) and len(scores) == 9
    assert shown.index(": computed") > shown.rindex("%")
    for written, advice in [
        ("page.getByRole('row').nth(2)", ".filter({ hasText: … })"),
        ("page.fill('#ember123', …)", "getByRole("),
        ('By.xpath("/html/body/a")', "By.cssSelector("),
        ("cy.get('.css-1x2y3z4')", "cy.contains("),
        ('sb.type("tr:nth-child(2) input", …)', "tr:contains("),
    ]:
        assert advice in re.split(r"\n\S", shown.partition(written)[2])[0]
    assert "secret" not in shown + run(".", "--json").stdout


def test_always_says_how_many_files_held_no_locator(run, tmp_path):
    assert "0 of 1 file held no locator" in run(".").stdout
    (tmp_path / "A.java").write_text('class A { void a() { ui.press("#save"); } }')
    assert "1 of 2 files held no locator that Surefoot knows:\n    A.java" in run(".").stdout
    found = json.loads(run(".", "--json", "--sarif", "a.sarif").stdout)
    assert (found["files_without_locators"], found["paths_without_locators"]) == (1, ["A.java"])
    assert "1 of 2 files held no locator" in (tmp_path / "a.sarif").read_text()


def test_reading_nothing_is_no_success(run, tmp_path):
    (tmp_path / "A.java").write_text('class A { void a() { ui.press("#save"); } }')
    result = run("A.java", "--sarif", "a.sarif")
    assert (result.exit_code, "nothing was checked" in result.stderr) == (2, True)
    (sarif,) = json.loads((tmp_path / "a.sarif").read_text())["runs"]
    assert sarif["invocations"][0]["executionSuccessful"] is False
    (tmp_path / "a.py").write_text("page.click(name)")
    assert [run("a.py").exit_code, run("a.py", "--fail-under", "0.1").exit_code] == [0, 2]


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_sarif_points_at_the_locator_from_the_root_of_the_repository(run, tmp_path, monkeypatch, saved):
    (tmp_path / ".git").mkdir()
    (folder := tmp_path / "é #1").mkdir()
    text = 'é = page.locator("#ember123")\npage.click("[a](b){0}")\npage.click(name)\n'
    (folder / "a.py").write_bytes(saved(text).encode())
    monkeypatch.chdir(folder)
    assert run(str(folder), "--sarif", "a.sarif").exit_code == 0
    (sarif,) = json.loads((folder / "a.sarif").read_text())["runs"]
    invalid, generated = sarif["results"]
    assert [(each["ruleId"], each["level"]) for each in sarif["results"]] == [
        ("invalid", "error"), ("generated", "warning"),
    ]  # fmt: skip
    assert sarif["tool"]["driver"]["rules"][generated["ruleIndex"]]["id"] == "generated"
    assert generated["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%C3%A9%20%231/a.py"},
        "region": {"startLine": 1, "startColumn": 5, "endLine": 1, "endColumn": 30},
    }
    assert r"\[a\](b){{0}}" in invalid["message"]["text"]


def test_sarif_is_not_written_over_a_script(run):
    with pytest.raises(InputError, match="would write over"):
        run("--sarif", "test_pay.py", ".")
