import pytest
from selenium.webdriver.common.by import By

import surefoot

CLOSED = """<button>Pay</button><x-pay id=widget><template shadowrootmode=closed>
    <button id=go>Pay</button></template></x-pay>"""


@pytest.fixture
def nested(site, other_site):
    """A button two frames deep, the outer of another origin, with a decoy frame at each level."""
    inner = site.put("<button>Pay</button>", "/inner")
    middle = other_site.put(
        f"<iframe src={inner}></iframe><iframe name=card src={inner}></iframe>", "/middle"
    )
    return site.put(f"<iframe title=Ads src={middle}></iframe><iframe title=Payment src={middle}></iframe>")


def test_selenium_captures_in_nested_frames_and_stays_there(driver, nested):
    driver.get(nested)
    driver.switch_to.frame(1)
    driver.switch_to.frame(1)
    button = driver.find_element(By.TAG_NAME, "button")
    best = surefoot.capture(driver, button).locators[0]
    assert driver.find_element(By.TAG_NAME, "button") == button

    driver.switch_to.default_content()
    assert surefoot.locate(driver, best) == [button]
    assert button.text == "Pay"

    driver.switch_to.default_content()
    *switches, find = best.code("selenium-python").splitlines()
    names = {"driver": driver, "By": By}
    exec("\n".join(switches), names)
    assert eval(find, names) == button


def test_playwright_captures_in_nested_frames(playwright_page, nested):
    playwright_page.goto(nested)
    button = playwright_page.frame_locator("[title=Payment]").frame_locator("[name=card]").locator("button")
    button.evaluate("each => each.wanted = true")
    best = surefoot.capture(playwright_page, button).locators[0]
    assert [each.evaluate("each => each.wanted") for each in surefoot.locate(playwright_page, best)] == [True]
    assert eval(best.code("playwright-python"), {"page": playwright_page}).evaluate("each => each.wanted")


def test_a_frame_lowers_confidence_and_says_so(page):
    page.show("<button>Pay</button>")
    outside = surefoot.capture(page.driver, page.element("button")).locators[0]
    page.show("<iframe srcdoc='<button>Pay</button>'></iframe>")
    page.driver.switch_to.frame(0)
    inside = surefoot.capture(page.driver, page.element("button")).locators[0]
    assert inside.confidence < outside.confidence
    assert any("frame" in factor.label for factor in inside.explanation.points.factors)

    page.show("<button>Pay</button>")
    assert surefoot.locate(page.driver, inside) == []


def test_selenium_reaches_into_a_closed_root_and_playwright_says_that_it_cannot(page):
    def inside():
        return page.element("x-pay").shadow_root.find_element(By.CSS_SELECTOR, "button")

    page.show(CLOSED)
    chain = surefoot.capture(page.driver, inside())
    page.show(CLOSED)
    for each in chain.locators:
        if each.matches == 1:
            assert surefoot.locate(page.driver, each) == [inside()]
    by_id = next(each for each in chain.locators if each.locator_type == "id")
    assert eval(by_id.code("selenium-python"), {"driver": page.driver, "By": By}) == inside()
    with pytest.raises(surefoot.NotExpressible, match="closed shadow root"):
        by_id.code("playwright-python")


CARD = "<x-card><template shadowrootmode=open><button data-testid=buy>Buy</button></template></x-card>"


@pytest.mark.parametrize(
    "html",
    [
        CARD * 2,
        f"<x-list><template shadowrootmode=open>{CARD * 2}</template></x-list>",
        f"<x-list><template shadowrootmode=open>{CARD}</template></x-list>" * 2,
    ],
    ids=["on the page", "in a root", "each in a root"],
)
def test_a_host_that_only_its_place_tells_from_another_is_found_by_its_path(page, playwright_page, html):
    page.show(html)
    playwright_page.goto(page.driver.current_url)
    button = playwright_page.locator("button").last.element_handle()
    chain = surefoot.capture(playwright_page, button)
    found = eval(chain.locators[0].code("playwright-python"), {"page": playwright_page})
    assert found.evaluate_all("(all, one) => all.map((each) => each === one)", button) == [True]
    in_selenium = eval(chain.locators[0].code("selenium-python"), {"driver": page.driver, "By": By})
    assert in_selenium.rect["x"] == pytest.approx(button.bounding_box()["x"], abs=1)
    assert surefoot.resolve(page.driver, chain, timeout=0).element == in_selenium
