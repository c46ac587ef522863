import json
import re

from surefoot.flows import steps as s
from surefoot.flows.file import load_flow
from surefoot.flows.replaying.plan import Options, plans_for
from surefoot.healing.review.as_html import html_review
from surefoot.healing.review.from_flows import review_of_flows, write_selected
from surefoot.healing.selection import EVERY_HEAL, selection_of
from surefoot.model.picture import Photo
from tests.cli.command import run

OLD = "<h1>Draft</h1><button data-testid=save-draft>Save</button> <a href=# data-testid=help-link>Help</a>"
NEW = "<h1>Draft</h1><button>Save</button> <a href=#>Help</a>"


def entries(result):
    return review_of_flows([result], EVERY_HEAL).entries


def test_only_a_replay_with_a_review_takes_photos_and_it_writes_no_heal(player, home):
    save = player.record(OLD, "button")
    player.passes(OLD, s.Click(target=save))
    assert not list(home.rglob("*.photo"))
    player.passes(OLD, s.Click(target=save), reviews=True)
    recorded = player.path.read_text()
    player.site.put(NEW)
    (heal,) = entries(player.again(reviews=True))
    assert (heal.kind, type(heal.before), type(heal.after)) == ("heal", Photo, Photo)
    assert "save-draft" in recorded.splitlines()[heal.line - 1]
    assert player.path.read_text() == recorded
    player.again(update=True)
    added = [line[1:] for line in heal.diff_lines if line.startswith("+")]
    assert added
    assert set(added) <= set(player.path.read_text().splitlines())


def test_one_heal_is_written_alone_and_an_unknown_id_writes_nothing(player, tmp_path):
    save, help_link = player.record(OLD, "button", "a")
    first, second = entries(player.play(NEW, s.Click(target=save), s.Click(target=help_link), reviews=True))
    recorded, review = player.path.read_text(), tmp_path / "review.md"
    flags = player.path, "--patience=0", "--update", "--review", review
    done = run("replay", *flags, "--only", f"{first.id},beef")
    assert (done.returncode, "the id beef" in done.stderr) == (2, True)
    assert (player.path.read_text(), review.exists()) == (recorded, False)

    done = run("replay", *flags, "--only", second.id, "--json")
    (flow,) = json.loads(done.stdout)["flows"]
    assert (flow["updated"], "review" in flow) == ([3], False)
    assert re.findall("id `(.*?)`", review.read_text()) == [first.id, second.id]
    assert [each in player.path.read_text() for each in ("save-draft", "help-link")] == [True, False]


def test_an_accepted_suggestion_is_written_and_the_flow_passes(player):
    save = player.record(OLD, "button")
    result = player.play(NEW, s.Click(target=save), reviews=True, suggest_only=True)
    (suggestion,) = entries(result)
    assert (suggestion.kind, suggestion.is_selected) == ("suggestion", False)
    write_selected(
        plans_for([player.path], Options(update=True)), [result], selection_of([], [suggestion.id]), print
    )
    assert load_flow(player.path).steps[1].target != save
    assert player.again(suggest_only=True).status == "passed"


def test_a_missing_element_is_a_refusal_and_another_text_is_not(player):
    save = player.record(OLD, "button")
    (gone,) = entries(player.play("<h1>Draft</h1>", s.Click(target=save), reviews=True))
    (other,) = entries(player.play(OLD, s.ExpectText(target=save, text="Saved"), reviews=True))
    assert (gone.kind, other.kind, type(other.after)) == ("refusal", "other", Photo)


def test_a_secret_is_not_in_the_review(player):
    secret = "4111 1111 1111 1111"
    save = player.record(OLD, "button")
    save = s.Target.model_validate_json(save.model_dump_json().replace("Draft", f"Draft {secret}"))
    result = player.play(NEW.replace("Draft", f"Draft {secret}"), s.Click(target=save), reviews=True)
    page = html_review(review_of_flows([result], EVERY_HEAL))
    assert "Draft" in page
    assert "1111 1111" not in page
