import json

from tests.cli.command import run


def test_score_takes_code_and_gives_it_the_audits_figure(tmp_path):
    lines = [
        'page.get_by_role("row").filter(has_text="Ann").get_by_role("button", name="Delete").click()',
        'page.locator("li:visible >> text=Buy").nth(2).click()',
        'driver.find_element(By.ID, "ember123").click()',
    ]
    (tmp_path / "test_a.py").write_text("\n".join(lines))
    audited = json.loads(run("audit", str(tmp_path), "--json").stdout)["locators"]
    *scored, computed = json.loads(run("score", *lines, "page.locator(name)", "--json").stdout)
    by_line = sorted(audited, key=lambda each: each["line"])
    assert [each["confidence"] for each in scored] == [each["confidence"] for each in by_line]
    assert [(each["positional"], each["generated"]) for each in scored] == [(0, 0), (1, 0), (0, 1)]
    for each in scored:
        assert f"{round(each['confidence'] * 100)} a redesign" in each["explanation"]["summary"]
    assert (computed["valid"], computed["confidence"]) == (False, 0)
    assert "computed at run time" in computed["error"]
