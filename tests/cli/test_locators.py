import json

import surefoot
from tests.cli.command import run
from tests.hard_pages import PAGES


def test_score_gives_programs_one_record_for_each_selector():
    written, generated, invalid = json.loads(run("score", "#username", "#\\:r1\\:", "###", "--json").stdout)
    assert (written["valid"], written["generated"], generated["generated"]) == (True, False, True)
    assert written["confidence"] > generated["confidence"] > invalid["confidence"] == 0
    assert not invalid["valid"]
    assert "Not valid CSS" in invalid["error"]


def test_score_shows_people_the_reasons_and_prints_selectors_as_text():
    shown = run("score", "[title='[red]\x1b[2J']:first-child", "--why").stdout
    assert "[title='[red]\\x1b[2J']:first-child" in shown
    assert "depends on position" in shown
    assert "Starting points" in shown


def test_inspect_prints_a_chain_that_can_be_read_back(site):
    result = run("inspect", site.put(PAGES["table"]), "tbody button", "--json", "--dialect", "xpath")
    assert surefoot.Chain.from_json(result.stdout).description == 'button "Delete"'
    assert "INV-1" in json.loads(result.stdout)["locators"][0]["code"]
    assert "matches 2 elements" in result.stderr


def test_inspect_gives_each_code_its_own_figures(site):
    url = site.put("<label>Email <input name=email></label> <input>")
    record = json.loads(run("inspect", url, "input", "--json", "--dialect", "selenium-python").stdout)
    written = surefoot.Chain.from_json(json.dumps(record)).for_dialect("selenium-python")
    assert [
        (each["code"], each["confidence"], each["ordinary_confidence"])
        for each in record["locators"]
        if each["code"]
    ] == [(each.code("selenium-python"), each.confidence, each.ordinary_confidence) for each in written]
    assert record["locators"][0]["code"]


def test_inspect_reads_a_file_and_answers_no_for_a_missing_element(tmp_path):
    file = tmp_path / "a page.html"
    file.write_text("<button>Save</button>")
    assert 'page.get_by_role("button", name="Save", exact=True)' in run("inspect", str(file), "button").stdout
    assert run("inspect", str(file), "a", "--timeout", "0").returncode == 1


def test_inspect_names_unusable_input():
    for arguments, cause in [(("nowhere", "a"), "neither a file"), (("nowhere", "###"), "Not valid CSS")]:
        result = run("inspect", *arguments)
        assert result.returncode == 2
        assert cause in result.stderr
