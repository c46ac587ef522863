"""A step waits for the screen that the action before it brings, and for nothing else."""

import pytest

from surefoot.flows import steps as s
from surefoot.flows.file import load_flow
from tests.flows.replaying.player import css

NEVER = 3600  # A step that waited for its timeout would hang the test.
FIRST = (
    "<h2>Step 1 of 2</h2><label>Name <input name=person></label> <button id=next onclick='go()'>Next</button>"
)
SECOND = "<h2>Step 2 of 2</h2><label>Company <input name=company></label> <button id=next onclick='log(2)'>Next</button>"
LOG = "<script>log = (what) => sessionStorage.log += what; $ = (css) => document.querySelector(css)</script>"
WAYS = {
    "timer": "setTimeout(show, 700)",
    "fetch": "fetch('/late?delay=0.7').then((answer) => answer.text()).then(show)",
    "XHR": "request = new XMLHttpRequest(); request.onload = show; request.open('GET', '/late?delay=0.7'); request.send()",
    "navigation": "location = '/second?delay=0.7'",
    "timer, then navigation": "setTimeout(() => location = '/second?delay=0.4', 400)",
    "a job that is polled": "let left = 4; const id = setInterval(async () => { await fetch('/late'); if (!--left) clearInterval(id), show() }, 200)",
    "a script": "document.head.append(Object.assign(document.createElement('script'), {src: '/late?delay=0.7', onload: show, onerror: show}))",
    "drawn again with a spinner": "$('main').innerHTML += 'Loading'; setTimeout(show, 700)",
}


def wizard(way, more=""):
    show = f"show = () => $('main').innerHTML = `{SECOND}`"
    return f"{LOG}<main>{FIRST}</main><script>sessionStorage.log = ''; {show}; go = () => {{ log(1); {way} }}; {more}</script>"


@pytest.fixture(autouse=True)
def second_page(site):
    site.put(f"{LOG}<main>{SECOND}</main>", "/second")
    site.put("", "/late")


@pytest.mark.parametrize("way", WAYS)
def test_the_same_locator_is_not_clicked_twice_on_one_screen(player, way):
    player.passes(wizard(WAYS[way]), *[s.Click(target=css("#next"))] * 2, update=True)
    assert player.read("sessionStorage.log") == "12"
    assert load_flow(player.path).steps[2].target.chain.fingerprint.element.section == "Step 2 of 2"


def test_a_chain_is_neither_found_nor_healed_on_the_previous_screen(player):
    company, last = player.record(f"<main>{SECOND}</main>", "input", "#next")
    for later in ([s.Fill(target=company, value="Acme")], []):
        steps = s.Click(target=css("#next")), *later, s.Click(target=last)
        player.passes(wizard(WAYS["fetch"]), *steps)
        assert player.read("[sessionStorage.log, $('input').value]") == ["12", "Acme" if later else ""]


def test_a_later_alternative_does_not_stand_in_while_the_next_screen_loads(player):
    steps = s.Click(target=css("#next")), s.Fill(target=css("[name=company]", "input"), value="Acme")
    player.passes(wizard(WAYS["timer"]), *steps)
    assert player.read("$('[name=company]').value") == "Acme"


def test_a_key_without_a_target_may_bring_the_next_screen(player):
    page = wizard(WAYS["timer"], "$('#next').focus()")
    player.passes(page, s.Press(key="Enter"), s.Click(target=css("#next")))
    assert player.read("sessionStorage.log") == "12"


@pytest.mark.parametrize("way", ["setTimeout(show, 9000)", "fetch('/late?delay=9').then(show)"])
def test_a_screen_that_outlasts_the_timeout_fails_the_heal(player, way):
    steps = s.Click(target=css("#next")), s.Fill(target=css("[name=company]", "input"), value="Acme")
    result = player.play(wizard(way), *steps, update=True)
    assert (result.status, result.updated, player.read("$('input').value")) == ("failed", (), "")
    assert "previous screen" in result.message


def test_a_frame_that_loads_its_next_screen_is_waited_for(player, site):
    site.put(wizard(WAYS["navigation"]), "/first")
    target = css("#next", frames=css("iframe").locators)
    player.passes("<iframe src=/first></iframe>", *[s.Click(target=target)] * 2)
    assert player.read("sessionStorage.log") == "12"


@pytest.mark.parametrize(
    "background",
    [
        "setInterval(() => fetch('/late?delay=0.05'), 30)",
        "(async () => { for (;;) { await (await fetch('/late')).text(); await new Promise((done) => setTimeout(done, 20)) } })()",
        "idle = setTimeout(() => {}, 14000); oninput = () => { clearTimeout(idle); idle = setTimeout(() => {}, 14000) }",
        "oninput = () => setInterval(() => {}, 600000)",
    ],
    ids=["interval", "loop", "idle timer", "long timer"],
)
def test_background_work_holds_up_no_heal(player, background):
    fills = [s.Fill(target=css("#gone", "input"), value=each) for each in "abc"]
    result = player.play(wizard("", background), *fills, timeout=NEVER, update=True)
    assert (result.status, result.updated, result.warnings) == ("healed", (2, 3, 4), ())


def test_a_request_that_the_page_keeps_open_fails_no_step(player):
    fills = [s.Fill(target=css("#gone", "input"), value=each) for each in "ab"]
    result = player.play(wizard("", "fetch('/late?delay=9')"), *fills, update=True)
    assert (result.status, result.updated) == ("healed", (2, 3))


def test_polling_that_an_action_starts_fails_no_step_but_nothing_is_stored_from_then_on(player):
    fills = [s.Fill(target=css("#gone", "input"), value=each) for each in "ab"]
    page = wizard("setInterval(() => fetch('/late'), 50)")
    result = player.play(page, s.Click(target=css("#next")), *fills, update=True)
    assert (result.status, result.updated) == ("healed", (2,))
    assert [bool(each.warnings) for each in result.steps] == [False, False, True, False]


def test_a_toast_is_used_before_its_timer_takes_it_away(player):
    toast = "$('main').insertAdjacentHTML('afterend', '<p>Saved <a href=# onclick=log(3)>Undo</a></p>'); setTimeout(() => $('p').remove(), 9000)"
    steps = s.ExpectVisible(target=css("p")), s.Click(target=css("#undo", "a"))
    result = player.play(wizard(toast), s.Click(target=css("#next")), *steps, timeout=NEVER)
    assert (result.status, player.read("sessionStorage.log")) == ("healed", "13")


def test_update_does_not_pin_a_check_to_the_previous_screen(player):
    steps = s.Click(target=css("#next")), s.ExpectVisible(target=css("h2"))
    assert player.play(wizard("setTimeout(show, 9000)"), *steps, update=True).updated == (2,)


def test_an_absence_waits_for_the_answer_that_may_bring_the_element(player):
    steps = s.Click(target=css("#next")), s.ExpectAbsent(target=css("[name=company]"))
    assert "still matches" in player.play(wizard(WAYS["fetch"]), *steps, timeout=1.5).message
