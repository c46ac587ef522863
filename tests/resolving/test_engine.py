import json

import pytest
from selenium.webdriver.common.by import By

import surefoot
from tests.hard_pages import MARKED, PAGES

OLD = "<h1>Article</h1><button id=action>Save</button><button>Preview</button>"
AS_LINK = "<h1>Article</h1><a href=#>Save</a><button>Preview</button>"


def captured(page, html, selector="button"):
    page.show(html)
    return surefoot.capture(page.driver, page.element(selector))


def later(script):
    return f"<script>setTimeout(() => {{ {script} }}, 400)</script>"


@pytest.mark.parametrize("name", PAGES)
def test_every_element_of_an_unchanged_page_is_found_unhealed(page, name):
    page.show(PAGES[name])
    for element in page.driver.execute_script(MARKED):
        found = surefoot.resolve(page.driver, surefoot.capture(page.driver, element), timeout=0)
        assert (found.element, found.healed, found.point) == (element, False, None)


def test_a_heal_says_which_strategy_won_how_sure_it_is_and_why(page):
    chain = captured(page, OLD)
    page.show(AS_LINK)
    found = surefoot.resolve(page.driver, chain, timeout=0)
    assert (found.element, found.healed, found.strategy) == (page.element("a"), True, "cdp_power")
    assert 0.5 < found.confidence <= 1
    assert 'button "Save" no longer finds it' in found.reason


def test_the_fingerprint_wins_when_no_locator_holds(page):
    chain = captured(page, "<h1>Account</h1><button>Log in</button><button>Help</button>")
    page.show("<h1>Account</h1><div><button>Sign in</button><button>Help</button></div>")
    assert surefoot.resolve(page.driver, chain, timeout=0).strategy == "evidence_scoring"


def test_position_decides_between_twins_but_never_alone(page):
    twins = (
        "<{0} style='position:absolute;top:9px'>{1}</{0}><{0} style='position:absolute;top:700px'>{1}</{0}>"
    )
    chain = captured(page, twins.format("button", "Save"))
    page.show(f"<div>{twins.format('button', 'Save')}</div>")
    found = surefoot.resolve(page.driver, chain, timeout=0)
    assert (found.element, found.strategy) == (page.element("button"), "coordinates")
    page.show(twins.format("button", "Print"))
    with pytest.raises(surefoot.ElementNotFound):
        surefoot.resolve(page.driver, chain, timeout=0)


def test_a_refusal_names_the_impostor_and_what_ruled_it_out(page):
    chain = captured(page, OLD)
    page.show(OLD.replace("Save", "Delete"))
    with pytest.raises(surefoot.ElementNotFound) as refusal:
        surefoot.resolve(page.driver, chain, timeout=0)
    assert '#action still matches, but it is now the button "Delete"' in str(refusal.value)
    assert 'Nearest: button "Delete" under "Article" (it says "Delete", not "Save")' in str(refusal.value)


@pytest.mark.parametrize(
    ("now", "reason"),
    [
        ("<button id=save hidden>Save</button>", 'text "Save" still matches, but it is hidden.'),
        ("", "The page has nothing like it."),
    ],
)
def test_a_refusal_gives_its_real_reason(page, now, reason):
    chain = captured(page, "<button id=save>Save</button>")
    page.show(now)
    with pytest.raises(surefoot.ElementNotFound) as refusal:
        surefoot.resolve(page.driver, chain, timeout=0)
    assert reason in str(refusal.value)


def test_a_doubtful_element_is_suggested_with_what_is_in_doubt(page):
    chain = captured(page, "<h1>Cart</h1><button id=checkout>Proceed</button>")
    page.show("<h1>Cart</h1><button id=checkout>Place order</button>")
    with pytest.raises(surefoot.ElementNotFound) as refusal:
        surefoot.resolve(page.driver, chain, timeout=0)
    [suggestion] = refusal.value.suggestions
    assert suggestion.element == page.element("button")
    assert 0 < suggestion.confidence <= 1
    assert 'but it says "Place order", not "Proceed"' in suggestion.reason


def test_the_opposite_action_is_not_even_suggested(page):
    chain = captured(page, OLD)
    page.show(OLD.replace("Save", "Delete"))
    with pytest.raises(surefoot.ElementNotFound) as refusal:
        surefoot.resolve(page.driver, chain, timeout=0)
    assert refusal.value.suggestions == ()


def test_no_heal_turns_a_heal_into_a_suggestion_for_its_block_alone(page):
    chain = captured(page, OLD)
    with surefoot.no_heal():
        assert not surefoot.resolve(page.driver, chain, timeout=0).healed
        page.show(AS_LINK)
        with pytest.raises(surefoot.ElementNotFound, match="switched off") as refusal:
            surefoot.resolve(page.driver, chain, timeout=0)
    assert [each.element for each in refusal.value.suggestions] == [page.element("a")]
    assert surefoot.resolve(page.driver, chain, timeout=0).healed


def test_the_setting_suggest_only_does_the_same(page, home):
    chain = captured(page, OLD)
    page.show(AS_LINK)
    home.mkdir(exist_ok=True)
    (home / "surefoot.toml").write_text("suggest_only = true")
    with pytest.raises(surefoot.ElementNotFound, match="switched off"):
        surefoot.resolve(page.driver, chain, timeout=0)


def test_a_chain_from_before_contexts_were_recorded_is_still_recognised(page):
    card = "<h1>Shop</h1><div><h3>{}</h3><button>Add to cart</button></div>"
    stored = json.loads(captured(page, card.format("Toaster")).to_json())
    del stored["fingerprint"]["element"]["context"]
    chain = surefoot.Chain.from_json(json.dumps(stored))
    assert not surefoot.resolve(page.driver, chain, timeout=0).healed
    page.show(card.format("Blender"))
    with pytest.raises(surefoot.ElementNotFound, match='under "Blender", not "Toaster"'):
        surefoot.resolve(page.driver, chain, timeout=0)


def test_waits_for_the_real_element_before_taking_a_healed_one(page):
    chain = captured(page, OLD)
    page.show(
        AS_LINK
        + later(
            "document.querySelector('h1').insertAdjacentHTML('afterend', '<button id=action>Save</button>')"
        )
    )
    found = surefoot.resolve(page.driver, chain, timeout=10)
    assert (found.element, found.healed) == (page.element("#action"), False)


def test_waits_through_a_navigation(page, site):
    chain = captured(page, OLD)
    page.show("Loading" + later(f"location = '{site.put(OLD, '/next')}'"))
    assert surefoot.resolve(page.driver, chain, timeout=10).element.text == "Save"


@pytest.fixture
def framed(site, other_site):
    def put(frame_attributes, inner):
        url = other_site.put(f"<x-pay><template shadowrootmode=open>{inner}</template></x-pay>", "/pay")
        return site.put(f"<h1>Checkout</h1><iframe {frame_attributes} title=Payment src={url}></iframe>")

    return put


def test_selenium_heals_through_a_frame_and_a_shadow_root(driver, framed):
    driver.get(framed("name=old", OLD))
    driver.switch_to.frame(0)
    root = driver.find_element(By.CSS_SELECTOR, "x-pay").shadow_root
    chain = surefoot.capture(driver, root.find_element(By.CSS_SELECTOR, "button"))
    driver.get(framed("name=new", AS_LINK))
    found = surefoot.resolve(driver, chain, timeout=0)
    assert (found.element.tag_name, found.element.text, found.healed) == ("a", "Save", True)

    driver.get(framed("hidden", OLD))
    with pytest.raises(surefoot.ElementNotFound, match="frame"):
        surefoot.resolve(driver, chain, timeout=0)


def test_playwright_heals_through_a_frame_and_a_shadow_root(playwright_page, framed):
    playwright_page.goto(framed("name=old", OLD))
    chain = surefoot.capture(playwright_page, playwright_page.frame_locator("iframe").locator("#action"))
    playwright_page.goto(framed("name=new", AS_LINK))
    found = surefoot.resolve(playwright_page, chain, timeout=0)
    assert (found.element.evaluate("each => each.outerHTML"), found.healed) == ('<a href="#">Save</a>', True)


def test_selenium_heals_in_a_closed_root(page):
    closed = "<x-pay><template shadowrootmode=closed>{}</template></x-pay>"
    page.show(closed.format(OLD))
    chain = surefoot.capture(
        page.driver, page.element("x-pay").shadow_root.find_element(By.CSS_SELECTOR, "button")
    )
    page.show(closed.format(AS_LINK))
    assert surefoot.resolve(page.driver, chain, timeout=0).element.tag_name == "a"
