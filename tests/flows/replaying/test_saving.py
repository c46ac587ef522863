"""What an action sends reaches the server before replay leaves the page, and a poll holds up nothing."""

import pytest

from surefoot.flows import steps as s
from tests.cli.command import run
from tests.flows.replaying.player import css, write_flow

NEVER = 3600  # A step that waited for its timeout would hang the test.
PAGE = """<input id=note oninput='{typed}'><button id=save onclick='{clicked}'>Save</button><a href=/next>Next</a>
<script>send = (body, delay = 0) => fetch(`/api?delay=${{delay}}`, {{method: 'POST', body}})</script>"""
SAVES = {
    "after a token": "fetch(`/api?delay=0.6`).then((answer) => answer.text()).then(() => send(`last`))",
    "after a timer": "setTimeout(send, 900, `last`)",
    "row by row": "(async () => { for (const row of [1, 2, 3, `last`]) await send(row, 0.3) })()",
    "in chunks": "(async () => { for (const row of [1, 2, `last`]) await send(new Blob([row]), 0.3) })()",
    "by XHR": "xhr = new XMLHttpRequest(); xhr.onload = () => send(`last`); xhr.open(`POST`, `/api?delay=0.6`); xhr.send()",
}
POLLS = {
    "interval": "setInterval(() => send(Date.now(), 0.1), 50)",
    "timer and request": "(async () => { for (;;) { await send(Date.now()); await new Promise((done) => setTimeout(done, 20)) } })()",
    "long poll": "(async () => { for (let i = 0; ; i++) await (await fetch(`/api?delay=0.${i % 2}5`)).text() })()",
    "query": "(async () => { for (;;) await send(`{ news }`, 0.05) })()",
    "request that hangs": "fetch(`/api?delay=30`)",
}
SAVE, NEXT = s.Click(target=css("#save")), s.Click(target=css("a"))


@pytest.fixture(autouse=True)
def api(site):
    site.put("", "/api")
    site.put("Next", "/next")
    site.posts.clear()


def page(clicked="", typed=""):
    return PAGE.format(clicked=clicked, typed=typed)


@pytest.mark.parametrize("way", SAVES)
def test_the_last_step_ends_when_its_save_is_through(player, site, way):
    player.passes(page(SAVES[way]), SAVE)
    assert site.posts[-1] == "last"


@pytest.mark.parametrize(
    "leaving", [s.Navigate(url="/next"), s.GoThroughHistory(move="reload"), s.CloseTab(), NEXT]
)
def test_a_step_leaves_the_page_only_after_its_save(player, site, leaving):
    player.passes(page(SAVES["row by row"]), SAVE, leaving)
    assert site.posts[-1] == "last"


@pytest.mark.parametrize(("delay", "later"), [(2000, []), (600, [NEXT])])
def test_typing_is_saved_after_its_pause(player, site, delay, later):
    typed = f"clearTimeout(self.pause); pause = setTimeout(send, {delay}, value)"
    player.passes(page(typed=typed), s.Fill(target=css("#note"), value="Ring twice"), *later, patience=1.5)
    assert site.posts[-1] == "Ring twice"


def test_a_save_in_a_frame_of_another_origin_is_waited_for(player, other_site):
    other_site.put("", "/api")
    inner = other_site.put(page(SAVES["after a token"]))
    player.passes(
        f"<iframe src={inner}></iframe>", s.Click(target=css("#save", frames=css("iframe").locators))
    )
    assert other_site.posts[-1] == "last"


@pytest.mark.parametrize("poll", POLLS)
def test_a_poll_that_an_action_starts_holds_up_nothing(player, poll):
    save, note = player.record(page(), "#save", "#note")
    steps = s.Click(target=save), s.Fill(target=note, value="a"), s.Navigate(url="/next")
    result = player.play(page(POLLS[poll]), *steps, timeout=NEVER)
    assert (result.status, [each.warnings for each in result.steps]) == ("passed", [()] * 4)


def test_a_save_that_outlasts_the_timeout_gets_one_warning(player):
    save, note = player.record(page(), "#save", "#note")
    steps = [s.Click(target=save), s.Fill(target=note, value="a")] * 2
    result = player.play(page("send(1, 30)"), *steps, timeout=1)
    assert ["still sending" in "".join(each.warnings) for each in result.steps] == [0, 0, 1, 0, 0]


def test_a_flow_goes_on_after_two_downloads(player, site):
    site.put("a,b", "/rows.csv", {"Content-Disposition": "attachment"})
    link = s.Click(target=css("#file"))
    player.passes(f"<a id=file href=/rows.csv>Rows</a>{page('send(`last`)')}", link, link, SAVE)
    assert site.posts == ["last"]


def test_a_last_submit_arrives_before_each_browser_closes(site, tmp_path):
    site.put("<form method=post action=/api><input name=to value=Ada><button>Send</button></form>")
    for number in range(4):
        write_flow(tmp_path / f"flows/{number}.json", site, s.Click(target=css("button")))
    assert run("replay", tmp_path / "flows").returncode == 0
    assert site.posts == ["to=Ada"] * 4
