"""“Check on this page”, in the real popup."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from surefoot.demo.server import serve_shop
from tests.extension.recorder import SCROLL_TO


@pytest.fixture(scope="module")
def shop():
    with serve_shop() as served:
        yield served


def pick(user, url, selector, frames=()):
    user.start_picking(url)
    if not frames:
        user.run(SCROLL_TO, user.find(selector))
    user.click(selector, frames)
    user.wait(lambda: user.drawn(".outcome"))
    user.press(Keys.ESCAPE)


def pick_at_checkout(user, shop, selector="#pay-button"):
    fill_cart(user, shop.before_url)
    pick(user, f"{shop.before_url}/checkout", selector)


def fill_cart(user, base_url):
    user.visit(base_url)
    user.wait(lambda: user.driver.find_element(By.XPATH, "//button[normalize-space()='Add to cart']")).click()


def check(user, url):
    user.visit(url)
    user.keep_outlines()
    user.open_popup()
    user.find("#check").click()
    return user.find(".verdict").text


def status(user, label):
    return user.locator_labelled(label).find_element(By.CLASS_NAME, "status").text


def is_outlined(user, selector, frames=()):
    user.to_page()
    (outline,) = user.drawn(".match", frames)
    return user.centre_of(outline, frames) == pytest.approx(user.centre_of(selector, frames), abs=1)


def test_the_element_is_found_after_a_reload(user, shop):
    pick_at_checkout(user, shop)
    assert 'Found: button "Pay now"' in check(user, f"{shop.before_url}/checkout")
    assert status(user, "Role and name") == status(user, "Id or attribute") == "Holds"
    assert is_outlined(user, "#pay-button")


def test_the_element_is_recognised_in_the_redesign_with_its_evidence(user, shop):
    pick_at_checkout(user, shop, "#address")
    fill_cart(user, shop.after_url)
    assert ': textbox "Street address"' in check(user, f"{shop.after_url}/checkout")
    assert {"Holds", "Matches nothing"} <= {each.text for each in user.find_all(".status")}
    user.find(".verdict summary").click()
    *factors, total = (float(cell.text.replace("−", "-")) for cell in user.find_all(".verdict td"))
    assert sum(factors) == pytest.approx(total)
    assert is_outlined(user, '[id=":r9:"]')


def test_the_element_is_healed_when_its_best_locator_breaks(user, site):
    form = "<h1>Profile</h1><label>Name <input></label> <button data-testid={}>{}</button>"
    pick(user, site.put(form.format("save-profile", "Save changes")), "button")
    verdict = check(user, site.put(form.format("profile-save", "Save Changes")))
    assert 'Healed: button "Save Changes"' in verdict
    assert user.find(".status").text == "Matches nothing"
    assert is_outlined(user, "button")


def test_a_decoy_is_refused_and_named(user):
    with serve_shop(without_pay_button=True) as shop:
        pick_at_checkout(user, shop)
        fill_cart(user, shop.after_url)
        assert "Refused" in check(user, f"{shop.after_url}/checkout")
        assert user.find(".verdict dt").text and user.find(".verdict dd").text
        user.to_page()
        assert not user.drawn(".match")


def test_each_locator_stands_in_its_group_and_says_what_it_matches_now(user, site):
    pick(user, site.put("<button id=action>Save</button> <button>Undo</button>"), "#action")
    check(
        user,
        site.put("<button id=action>&lt;b&gt;Delete</button> <button>Save</button> <button>Save</button>"),
    )
    assert status(user, "Id or attribute") == "Matches another element"
    assert status(user, "Role and name") == "Matches 2"
    assert not user.find_all("main b")
    assert [each.get_property("textContent") for each in user.find_all("ol .group")] == [
        "Unique locators",
        "Not unique",
        "Fallbacks at run time",
        "Only when other evidence agrees",
    ]


def test_a_refusal_shows_its_suggestions_with_code_that_leads_to_each(user, site):
    pick(user, site.put(f"<iframe id=pay src={site.put('<button>Save</button>', '/inner')}></iframe>"), "button", ["iframe"])  # fmt: skip
    site.put("<p><button id=upper>Save</button></p><p><button id=lower>Save</button></p>", "/inner")
    assert "Refused" in check(user, site.put("<iframe id=pay src=/inner></iframe>"))
    codes = [each.get_property("textContent") for each in user.find_all(".suggestion code")]
    assert sorted(("frame" in each, "#upper" in each, "#lower" in each) for each in codes) == [
        (True, False, True),
        (True, True, False),
    ]
    assert all(each.text for each in user.find_all(".suggestion .reason"))
    user.find(".suggestion .highlight").click()
    user.sees("#toast", "1 match")
    assert is_outlined(user, "#upper" if "#upper" in codes[0] else "#lower", ["iframe"])


def test_it_checks_inside_a_frame_and_says_when_the_frame_is_gone(user, site, other_site):
    url = site.put(f"<iframe id=pay src='{other_site.put('<button>Pay</button>')}'></iframe>")
    pick(user, url, "button", ["iframe"])
    assert "Found" in check(user, url)
    assert is_outlined(user, "button", ["iframe"])
    assert "Refused" in check(user, site.put("<button>Pay</button>"))
    assert status(user, "Role and name") == "Finds no frame"


def test_a_locator_that_leads_to_a_suggestion_is_not_said_to_match_another_element(user, site):
    pick(user, site.put("<h1>Cart</h1><button id=checkout>Proceed</button>"), "button")
    check(user, site.put("<h1>Cart</h1><button id=checkout>Place order</button>"))
    assert "Place order" in user.find(".suggestion").text
    assert status(user, "Id or attribute") == "Matches a suggestion"


def test_the_verdict_is_about_the_code_of_the_chosen_dialect(user, site):
    pick(user, site.put("<h1>Note</h1><p><button>Save</button> <button>Undo</button>"), "button")
    assert "Found" in check(user, site.put("<h1>Note</h1><p><button>Undo</button> <button>Save</button>"))
    try:
        user.choose_dialect("css")  # Which has only the button's position.
        user.sees(".verdict", "Healed")
        assert user.find(".status").text == "Matches another element"
    finally:
        user.choose_dialect("playwright-python")


def test_the_side_panel_drops_the_verdict_when_the_page_changes(user, site):
    url = site.put("<button>Save</button>")
    pick(user, url, "button")
    with user.side_panel():
        user.find("#check").click()
        user.sees(".verdict", "Found")
        user.visit(url)
        user.to_popup("?panel")
        user.wait(lambda: not user.find_all(".verdict, .status"))
