"""Try, in the real popup. tests/messaging/test_trials.py compares its counts with the tools'."""

import pytest
from selenium.webdriver import Keys

from surefoot.dialects import DIALECTS

INVOICES = """<table><tr><td>INV-1<td><button>Delete</button><tr><td>INV-2<td><button id=b>Delete</button></table>
<label>It's "due" <input name=due></label>
<x-box><template shadowrootmode=open><button class=inner>Inner</button></template></x-box>"""


def ask(user, selector):
    return user.run_in_extension(
        """return chrome.tabs.query({ index: 0 }).then(([{ id }]) => chrome.runtime.sendMessage(
             { type: "host", request: { type: "try_selector", tab: id, selector: arguments[0] } }))""",
        selector,
    )


def submit(user, *keys):
    user.find("#selector").clear()
    user.find("#selector").send_keys(*keys, Keys.ENTER)


@pytest.fixture(autouse=True)
def usual_dialect_afterwards(user):
    yield
    user.ask_host("choose_dialect", dialect="playwright-python")


@pytest.mark.parametrize(("target", "frames"), [("#b", ()), ("input", ()), ("x-box", ()), ("#b", ["iframe"])])
def test_every_row_of_the_popup_pastes_back_with_its_count_and_score(user, site, other_site, target, frames):
    inner = other_site.put(INVOICES, "/inner")
    user.start_picking(site.put(f'{INVOICES}<iframe title="Old" src="{inner}"></iframe>'))
    user.click(target, frames)
    user.card_says("%")
    tried = 0
    for dialect in DIALECTS:
        user.ask_host("choose_dialect", dialect=dialect)
        for row in user.ask_host("view")["pick"]["locators"]:
            if code := row["code"][dialect].get("text"):
                reply = ask(user, code)
                assert "result" in reply, (code, reply)
                assert [reply["result"][key] for key in ("matches", "percent")] == [
                    row["matches"],
                    row["percent"],
                ], code
                tried += 1
    assert tried >= 6


def test_lines_of_selenium_code_are_counted_and_outlined_inside_their_frame(user, site):
    user.visit(
        site.put(f'<button>Out</button><iframe name=old src="{site.put(INVOICES, "/inner")}"></iframe>')
    )
    user.keep_outlines()
    user.open_popup()
    new_line = (Keys.SHIFT, Keys.ENTER, Keys.NULL)
    submit(user, 'driver.switch_to.frame("old")', *new_line, 'driver.find_element(By.TAG_NAME, "button")')
    user.sees("#trial .matches", "2 matches")
    user.sees("#trial h2", "Selenium")
    user.to_page()
    assert len(user.drawn(".match", ["iframe"])) == 2


def test_a_refusal_is_a_sentence_and_takes_the_last_count_away(user, site):
    user.visit(site.put(INVOICES))
    user.open_popup()
    for selector, reason in [
        ("button:near(td)", "cannot count Playwright's :near()"),
        ("text=/(/", "regular expression is not valid"),
        ('driver.find_element(By.CSS_SELECTOR, "a:visible")', "The browser refuses this selector"),
    ]:
        submit(user, "tr:has-text('inv-2') >> text=Delete")
        user.sees("#trial .matches", "1 match")
        assert not user.find("#problem").text
        submit(user, selector)
        user.sees("#problem", reason)
        assert not user.find("#trial").text


def test_a_plain_selector_is_counted_again_by_the_tool_of_a_new_dialect(user, site):
    user.visit(site.put(INVOICES))
    user.open_popup()
    submit(user, "button")
    user.sees("#trial .matches", "3 matches")
    user.run("chrome.runtime.sendMessage({ type: 'choose_dialect', dialect: 'selenium-python' })")
    user.sees("#trial .matches", "2 matches")
    user.sees("#trial code", "find_element")


def test_the_notice_about_a_chrome_page_goes_with_that_page(user, site):
    user.visit("chrome://version")
    with user.side_panel():
        user.find("#pick").click()
        user.sees("#problem", "Chrome keeps extensions out")
        user.visit(site.put("<p>Ordinary</p>"))
        user.to_popup("?panel")
        user.wait(lambda: not user.find("#problem").text)
