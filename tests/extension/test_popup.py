import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

SHOP = '<button id="buy" class="btn">Buy</button> <button class="btn">Wait</button> <textarea></textarea>'
TABLES = """return [...document.querySelectorAll(".why table")].map((table) =>
    [...table.querySelectorAll("td")].map((cell) => Number(cell.textContent.replace("−", "-"))))"""
ENDS_ON_THE_LEFT = """const texts = document.createTreeWalker(arguments[0], NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode() && !texts.currentNode.data.includes("!"));
    const [mark, letter] = ["!", "ש"].map((each) => {
      const text = texts.currentNode, at = text.data.indexOf(each);
      range.setStart(text, at);
      range.setEnd(text, at + 1);
      return range.getBoundingClientRect().x;
    });
    return mark < letter"""


@pytest.fixture
def popup(user, site):
    user.start_picking(site.put(SHOP))
    user.click("#buy")
    user.card_says('button "Buy"')
    user.press(Keys.ESCAPE)
    user.open_popup()
    return user


def try_selector(user, selector):
    user.find("#selector").clear()
    user.find("#selector").send_keys(selector, Keys.ENTER)


def test_by_keyboard_why_opens_to_a_sentence_and_factors_that_add_up_and_copy_copies(popup):
    assert not popup.find(".why").is_displayed()
    assert popup.driver.switch_to.active_element == popup.find("#pick")
    popup.press(*[Keys.TAB] * 7, Keys.ENTER)
    assert popup.find(".why p").text.endswith(".")
    assert "Add a test id" in popup.find(".why dl").text
    assert not any(each.is_displayed() for each in popup.find_all(".why table"))
    tables = popup.run(TABLES)
    assert len(tables) >= 3
    for *factors, total in tables:
        assert sum(factors) == pytest.approx(total)
    popup.press(Keys.TAB, Keys.TAB, Keys.SPACE)
    popup.sees("#toast", "Copied")


def test_copies_in_the_chosen_dialect_and_remembers_it(popup):
    try:
        popup.choose_dialect("css")
        assert not popup.find_all('#chain [aria-label="Role and name"]')
        popup.locator_labelled("Id or attribute").find_element(By.CLASS_NAME, "copy").click()
        popup.sees("#toast", "Copied")
        popup.to_page()
        popup.find("textarea").send_keys(Keys.CONTROL, "v")
        assert popup.find("textarea").get_property("value") == "#buy"
        popup.open_popup()
        assert popup.find("#dialect").get_property("value") == "css"
    finally:
        popup.open_popup()
        popup.choose_dialect("playwright-python")


def test_the_card_on_the_page_follows_the_dialect(user, site):
    user.start_picking(site.put(SHOP))
    user.click("#buy")
    user.card_says("page.")
    user.open_popup()
    try:
        user.choose_dialect("selenium-python")
        shown = [each.text for each in user.find_all("#chain li:first-child :is(code, .ordinary, .percent)")]
        user.to_page()
        user.card_says("driver.find_element")
        assert [each.text for each in user.drawn(".code, .ordinary, .percent")] == shown
    finally:
        user.ask_host("choose_dialect", dialect="playwright-python")


def test_highlight_counts_the_matches_on_the_page_as_it_is_now(popup, site):
    popup.visit(site.put("<button>Buy</button> <button>Buy</button>"))
    popup.keep_outlines()
    popup.open_popup()
    popup.locator_labelled("Role and name").find_element(By.CLASS_NAME, "highlight").click()
    popup.sees("#toast", "2 matches on this page")
    popup.to_page()
    assert [box.rect for box in popup.drawn(".match")] == [each.rect for each in popup.find_all("button")]


def test_your_own_selector_is_scored_and_counted_or_refused(popup):
    for selector, count in [(".btn", "2 matches"), ("//button[1]", "1 match"), ("#gone", "No matches")]:
        try_selector(popup, selector)
        popup.sees("#trial .matches", count)
        assert selector in popup.find("#trial code").text
    try_selector(popup, "###")
    assert popup.find("#problem .cause").text
    assert not popup.find_all("#trial .locator")


def test_text_from_the_page_stays_text(user, site):
    user.start_picking(site.put("<button>&lt;img src=x&gt; &lt;b&gt;bold</button>"))
    user.click("button")
    user.card_says("<img src=x> <b>bold")
    assert not user.drawn("img, b")
    user.open_popup()
    assert "<img src=x> <b>bold" in user.find("#chain h2").text
    assert not user.find_all("main img, main b")


def test_right_to_left_text_keeps_its_own_direction(user, site):
    user.start_picking(site.put("<button>שמור!</button>"))
    user.click("button")
    user.card_says('button "שמור!"')
    assert all(user.run(ENDS_ON_THE_LEFT, user.drawn(part)[0]) for part in (".name", ".code"))
    user.open_popup()
    assert all(user.run(ENDS_ON_THE_LEFT, user.find(f"#chain {part}")) for part in ("h2", "code"))
    assert user.run("return document.documentElement.scrollHeight <= innerHeight")  # One scroll bar.


def test_a_chrome_page_a_pdf_or_an_error_page_gets_a_plain_message(user, site):
    kept_out = "Chrome keeps extensions out of this page"
    for url, message in [
        ("chrome://version", kept_out),
        (site.put("", "/file.pdf", {"Content-Type": "application/pdf"}), kept_out),
        (f"{site.origin}/not-there", "This page did not load"),
    ]:
        user.visit(url)
        user.open_popup()
        user.find("#pick").click()
        user.sees("#problem", message)


def test_a_recording_that_starts_on_a_chrome_page_says_why_it_cannot_pick_and_begins_with_the_next(
    recorder, user, site
):
    recorder.start("chrome://version")
    recorder.press_in_popup("[data-purpose=visible]", closes=False)
    user.sees("#problem", "Chrome keeps extensions out of this page")
    recorder.close_popup()
    user.visit(site.put("<button>Next</button>"))
    recorder.click("button")
    assert [step.kind for step in recorder.stop_and_load().steps] == ["navigate", "click"]


def test_a_mistake_in_the_settings_is_shown_when_picking_starts(user, site):
    user.visit(site.put(SHOP))
    user.open_popup()
    user.home.mkdir(exist_ok=True)
    settings = user.home / "surefoot.toml"
    settings.write_text("[[[")
    try:
        user.find("#pick").click()
        user.sees("#problem", "surefoot.toml")
    finally:
        settings.unlink()


def test_the_side_panel_stays_open_and_follows_the_picks(user, site):
    user.visit(site.put("<button>Docked</button>"))
    with user.side_panel():
        user.find("#pick").click()
        user.sees("#pick", "Stop picking")
        user.to_page()
        user.click("button")
        user.to_popup("?panel")
        user.sees("#chain h2", 'button "Docked"')
        user.press(Keys.ESCAPE)
        user.sees("#pick", "Pick element")
