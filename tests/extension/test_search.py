import re
import sqlite3
from contextlib import closing

from selenium.webdriver import Keys

from tests.extension.user import user_at_browser
from tests.plain_words import NONSENSE, SHOP, TWINS, stalling_hub


def search(user, words):
    user.find("#words").clear()
    user.find("#words").send_keys(words, Keys.ENTER)


def open_and_search(user, url, words):
    user.visit(url)
    user.open_popup()
    search(user, words)


def history_part(user):
    return float(re.search(r"History ([\d.]+)", user.find(".hit").text)[1])


def test_matches_are_listed_with_their_parts_and_numbered_on_the_page(user, site):
    user.visit(site.put(SHOP))
    user.keep_outlines()
    user.open_popup()
    search(user, "add phone to cart")
    user.sees(".hit", "Phone")
    assert re.search(
        r"0\.\d\d\s+Semantic \d\.\d\d\s+Heuristic \d\.\d\d\s+History \d\.\d\d", user.find(".hit").text
    )
    assert not user.find("#search-notice").is_displayed()
    count = len(user.find_all(".hit"))
    user.to_page()
    boxes = user.wait(lambda: user.drawn(".numbered"))
    assert [each.get_property("textContent") for each in boxes] == [str(n + 1) for n in range(count)]
    assert boxes[0].rect == user.find_all("button")[1].rect


def test_the_numbers_leave_the_page_when_the_side_panel_turns_to_flows(user, site):
    user.visit(site.put(SHOP))
    with user.side_panel():
        search(user, "email field")
        user.sees(".hit", "Email")
        user.to_page()
        user.wait(lambda: user.drawn(".numbered"))
        user.to_popup("?panel")
        user.find("#show-flows").click()
        user.to_page()
        user.wait(lambda: not user.drawn(".numbered"))


def test_opening_a_match_shows_its_chain_and_counts_as_a_success(user, other_site):
    open_and_search(user, other_site.put(SHOP), "add camera to cart")
    user.sees(".hit", "Camera")
    before = history_part(user)
    user.find(".hit").click()
    user.sees("#chain h2", 'button "Add to cart"')
    assert "Camera" in user.find("#chain code").text
    search(user, "add camera to cart")
    user.wait(lambda: history_part(user) > before)


def test_a_search_brings_its_matches_into_view(user, site):
    open_and_search(user, site.put(SHOP), "add phone to cart")
    user.sees(".hit", "Phone")
    user.find(".hit").click()
    user.sees("#chain h2", 'button "Add to cart" beside "Phone"')
    user.run("document.querySelector('#chain').scrollIntoView({block: 'end'})")
    search(user, "email field")
    user.sees(".hit", "Email")
    assert user.find(".hit").rect["y"] > user.find("#words").rect["y"]


def test_a_search_outlives_the_popup_but_not_the_page_or_clear(user, site):
    open_and_search(user, site.put(SHOP), "email field")
    user.sees(".hit", "Email")
    user.to_page()
    user.open_popup()
    user.sees(".hit", "Email")
    assert user.find("#words").get_property("value") == "email field"
    user.find("#clear-search").click()
    assert not user.find("#found").is_displayed()
    user.to_page()
    user.wait(lambda: not user.drawn(".numbered"))

    open_and_search(user, site.put(SHOP), "email field")
    user.sees(".hit", "Email")
    user.visit(site.put(SHOP))
    user.open_popup()
    user.wait(
        lambda: (
            user.run("return chrome.runtime.sendMessage({type: 'host', request: {type: 'search_view'}})")
            == {"result": None}
        )
    )
    assert not user.find("#found").is_displayed()


def test_it_says_when_the_best_are_close_and_when_nothing_fits(user, site):
    open_and_search(user, site.put(TWINS), "download")
    user.sees("#search-status", "too close to call")
    assert len(user.find_all(".hit")) == 2
    search(user, NONSENSE)
    user.sees("#search-status", "Nothing on this page fits")
    assert not user.find_all(".hit")


def test_a_matchs_name_stays_text(user, site):
    open_and_search(user, site.put("<button>Send &lt;img src=x&gt;</button>"), "send")
    user.sees(".hit", "Send <img src=x>")
    assert not user.find_all("#found img")


def test_a_damaged_or_locked_history_is_named_and_the_match_still_opens(user, site):
    for path in user.home.glob("history.sqlite3*"):
        path.unlink()
    user.home.mkdir(exist_ok=True)
    history = user.home / "history.sqlite3"
    history.write_bytes(b"not a database" * 99)
    open_and_search(user, site.put(SHOP), "email field")
    user.sees("#search-notice", "not a database")
    user.find(".hit").click()
    user.sees("#chain h2", "Email")
    assert history.read_bytes() == b"not a database" * 99

    history.unlink()
    with closing(sqlite3.connect(history)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        search(user, "add phone to cart")
        user.sees("#search-notice", "locked")
    user.find(".hit").click()
    user.sees("#chain h2", "Add to cart")


def test_picking_works_during_the_download_and_the_fallback_answers_if_it_fails(site, tmp_path, monkeypatch):
    with stalling_hub(monkeypatch, tmp_path / "models") as give_up, user_at_browser(tmp_path) as user:
        open_and_search(user, site.put(SHOP), "add phone to cart")
        user.sees("#search-status", "0.0 of 23.0 MB")
        assert user.find("#search-progress").is_displayed()
        user.click_closing_popup("#pick")
        user.click("input")
        user.card_says('textbox "Email"')
        user.press(Keys.ESCAPE)
        user.open_popup()
        user.sees("#search-status", "Downloading")
        give_up.set()
        user.sees("#search-notice", "could not be downloaded")
        user.sees(".hit", "Phone")
