"""The journal holds every event that reached the host, so a secret that is not in it stayed in the page."""

import re

import pytest
from selenium.webdriver import Keys

from tests.flows.recording.outline import outline
from tests.page.made_up import guid, leaks, token, vendor_key

TOGGLE = """<input id="f" type="password" aria-label="Word"><button onclick="f.type = 'text'">Show</button>"""


def finish(recorder):
    """The outline, and all that the host was told."""
    recorder.user.ask_worker("add_step", purpose="url")
    recorder.wait_for_step("the address")
    journal = recorder.user.home / "recordings" / f"{recorder.recording_id()}.jsonl"
    told = journal.read_text(encoding="utf-8")
    return outline(recorder.stop_and_load()), told


@pytest.mark.parametrize(
    ("field", "text", "variable"),
    [
        ('<input type="password" aria-label="Word">', "zqxjk-77", "$WORD"),
        ('<input autocomplete="one-time-code" aria-label="Digits">', "zqxjk", "$DIGITS"),
        ('<input name="userPwd">', "zqxjk", "$USERPWD"),
        ('<input name="pwd">', "zqxjk", "$PWD_2"),
        ("<label>Security code <input></label>", "zqxjk", "$SECURITY_CODE"),
        ('<input aria-label="Anything">', "5555 5555 5555 4444", "$ANYTHING"),
    ],
)
def test_no_part_of_a_secret_reaches_the_host(recorder, site, field, text, variable):
    recorder.start_directly(site.put(field))
    recorder.fill("input", text)
    recorder.pick_directly("value", "input")
    steps, told = finish(recorder)
    assert [(step[0], step[-1]) for step in steps[1:3]] == [("fill", variable), ("expect_value", variable)]
    assert f'"{text[:2]}"' not in told
    assert text[:6] not in told


def test_ordinary_numbers_and_look_alike_labels_are_kept(recorder, site):
    recorder.start_directly(
        site.put('<input id="a" aria-label="Passenger"><input id="b" aria-label="Shipping code">')
    )
    recorder.fill("#a", "+44 20 7946 0000")
    recorder.fill("#b", "4000000000000001")
    assert [step[-1] for step in finish(recorder)[0][1:3]] == ["+44 20 7946 0000", "4000000000000001"]


def test_a_password_that_was_shown_first_is_still_secret(recorder, site):
    recorder.start_directly(site.put(TOGGLE))
    recorder.click("button")
    recorder.fill("input", "zqxjk")
    steps, told = finish(recorder)
    assert steps[2] == ("fill", "Word", "$WORD")
    assert "zqx" not in told


def test_a_secret_does_not_come_back_by_an_address_an_echo_or_a_prompt(recorder, user, site):
    site.put("<p>Card 4242-4242-4242-4242</p><button>Beside</button>", "/in")
    form = """<form action="/in"><input name="q" value="hats">
    <input type="password" name="f" aria-label="Word" oninput="echo.textContent = value"></form>
    <p id="echo"></p><button>Near</button>"""
    recorder.start_directly(site.put(form) + "?access_token=zqxjk1&page=2")
    recorder.fill("[name=f]", "zqxjk2")
    recorder.click("button")
    recorder.click("[name=f]")
    recorder.leave_by(lambda: user.find("form").submit())
    recorder.click("button")
    recorder.pick_directly("text", "p")
    recorder.open_flows()
    user.wait(user.find("#adding").is_displayed)
    recorder.answer_dialog(text="4242424242424242")
    recorder.close_popup()
    steps, told = finish(recorder)
    assert steps[0] == ("navigate", ["/?access_token=", "$ACCESS_TOKEN", "&page=2"])
    assert [step[-1] for step in steps[-3:]] == [
        "$EXPECTED_TEXT",
        "$PROMPT_ANSWER",
        ["/in?q=hats&f=", "$WORD"],
    ]
    assert "zqxjk" not in told
    assert "42424242" not in told.replace("-", "")


def test_keys_that_a_page_shows_or_links_to_are_in_no_recording(recorder, site):
    key, label_key, hook, pasted = vendor_key(), guid(), token(), token()
    site.put("<h1>Hook</h1>", f"/services/{hook}")
    page = f"""<ul><li>{key} <button>Revoke</button><li>Other <button>Revoke</button></ul>
    <dl><dt>API key<dd>{label_key}</dl><input aria-label="Anything"><a href="/services/{hook}">Hook</a>"""
    recorder.start_directly(site.put(page))
    recorder.click("button")
    recorder.pick_directly("text", "dd")
    recorder.fill("input", f"4{pasted}")
    recorder.leave_by(lambda: recorder.click("a"))
    steps, told = finish(recorder)
    assert [step[-1] for step in steps[2:4]] == ["$EXPECTED_TEXT", "$ANYTHING"]
    assert steps[-1][-1] == ["/services/", "$URL_TOKEN"]
    assert not any(leaks(each, told) for each in (key, label_key, hook, pasted))


def test_two_passwords_in_one_field_get_two_variables_and_the_same_one_gets_one(recorder, site):
    recorder.start_directly(
        site.put('<input type="password" aria-label="Password"> <a href="/">Sign out</a>')
    )
    for password in ("zqxjk-77", "zqxjk-78", "zqxjk-77"):
        recorder.fill("input", password)
        recorder.click_through("a")
    steps, told = finish(recorder)
    assert [step[-1] for step in steps if step[0] == "fill"] == ["$PASSWORD", "$PASSWORD_2", "$PASSWORD"]
    assert "zqx" not in told


def test_what_a_page_makes_of_a_secret_is_not_read_back(recorder, site):
    recorder.start_directly(
        site.put("""<input aria-label="Anything" oninput="value = value.replace(/(\\d{4})(?=\\d)/, '$1 ')">
        <input type="password" aria-label="Word" onchange="value += '!x'"><button>Go</button>""")
    )
    recorder.fill("input", "5555555555554444")
    recorder.fill("[type=password]", f"zqxjk{Keys.ENTER}")
    recorder.click("button")
    steps, told = finish(recorder)
    assert [step[-1] for step in steps[1:4]] == ["$ANYTHING", "$WORD", "Enter"]
    assert not re.search("zqx|5555 ?5555", told)


def test_a_combobox_that_only_keeps_autofill_away_is_not_secret(recorder, site):
    recorder.start_directly(site.put('<input role="combobox" autocomplete="new-password" aria-label="City">'))
    recorder.fill("input", "Lisbon")
    assert ("fill", "City", "Lisbon") in finish(recorder)[0]
