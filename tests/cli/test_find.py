import json

import surefoot
from tests.cli.command import run, run_apart
from tests.plain_words import NONSENSE, SHOP, TWINS, stalling_hub


def find(*arguments):
    return run("find", "--timeout=0", *arguments)


def test_an_accepted_match_has_a_history_the_next_time(site):
    first = json.loads(find(site.put(SHOP), "add phone to cart", "--json", "--accept", "1").stdout)
    assert (first["accepted"], first["is_close"], first["notice"]) == (1, False, "")
    assert "Phone" in first["chain"]["locators"][0]["code"]
    assert surefoot.Chain.from_json(json.dumps(first["chain"])).description == 'button "Add to cart"'
    best, *_ = json.loads(find(site.put(SHOP), "add phone to cart", "--json").stdout)["matches"]
    assert set(best) == {"element", "score", "semantic", "heuristic", "history"}
    assert best["history"] > first["matches"][0]["history"]


def test_people_see_the_parts_the_chain_a_close_call_and_a_failed_download(site, monkeypatch, tmp_path):
    with stalling_hub(monkeypatch, tmp_path / "models") as give_up:
        give_up.set()
        result = run_apart("find", "--timeout=0", site.put(TWINS), "the", "download", "button")
    assert result.returncode == 0
    for part in ("Semantic  Heuristic  History", "2.", 'button "Download"', "page."):
        assert part in result.stdout
    for part in ("Downloading the model", "could not be downloaded", "too close to call"):
        assert part in result.stderr


def test_a_match_that_is_not_sure_says_so(site):
    form = site.put("<label>Email address <input></label><label>Password <input type=password></label>")
    assert "is not sure" in find(form, "backup email address").stderr
    assert "is not sure" not in find(form, "email address").stderr


def test_the_answer_is_no_when_nothing_fits(site):
    result = find(site.put(SHOP), NONSENSE, "--json", "--accept", "1")
    answer = json.loads(result.stdout)
    assert (result.returncode, answer["matches"], answer["chain"], answer["accepted"]) == (1, [], None, None)
    assert "Nothing on" in result.stderr


def test_unusable_input_is_named(site):
    for arguments, cause in [((" ",), "Say in words"), (("download", "--accept", "3"), "no match 3")]:
        result = find(site.put(TWINS), *arguments)
        assert result.returncode == 2
        assert cause in result.stderr
