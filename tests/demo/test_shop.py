from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import url_contains
from selenium.webdriver.support.ui import Select, WebDriverWait

from surefoot.demo import Order, serve_shop
from surefoot.errors import InputError


@pytest.fixture
def shop():
    with serve_shop() as served:
        yield served


@pytest.fixture(params=["before", "after"])
def version(request):
    return request.param


@pytest.fixture
def url(shop, version):
    return getattr(shop, f"{version}_url")


def click(driver, xpath, then=""):
    driver.find_element(By.XPATH, xpath).click()
    WebDriverWait(driver, 10, 0.05).until(url_contains(then))


def click_button_of(driver, product):
    click(driver, f"//*[self::article or self::li or self::tr][contains(., '{product}')]//button")


def main_text(driver):
    return driver.find_element(By.TAG_NAME, "main").text


def test_a_checkout_reaches_the_server(driver, shop, version, url):
    driver.get(url)
    for product in ("Aria Phone", "Nimbus Laptop", "Slate Tablet"):
        click_button_of(driver, product)
    click(driver, "//a[. = 'Cart (3)']", then="/cart")
    click_button_of(driver, "Nimbus Laptop")
    assert "$1,148" in main_text(driver)
    click(driver, "//a[. = 'Checkout'] | //button[. = 'Go to checkout']", then="/checkout")
    typed = {"name": "Zoë Test", "email": "zoe@shop.example", "address": "1 Elm & Oak", "notes": "Ring"}
    for name, text in {**typed, "card": "4242 4242 4242 12 34"}.items():
        driver.find_element(By.NAME, name).send_keys(text)
    Select(driver.find_element(By.NAME, "country")).select_by_visible_text("Japan")
    click(driver, "//label[contains(., 'Express')]")
    click(driver, "//label[contains(., 'a gift')]")
    click(driver, "//button[contains(., 'Pay now')]", then="/confirmation")

    assert "Your order number is 1001." in main_text(driver)
    assert driver.find_elements(By.LINK_TEXT, "Cart (0)")
    chosen = {"country": "JP", "shipping": "express", "gift": True, "card_last4": "1234"}
    assert shop.orders == [Order(version, ("phone", "tablet"), **typed, **chosen)]
    assert shop.decoy_clicks == 0


def test_search_narrows_the_catalogue(driver, url):
    driver.get(url)
    driver.find_element(By.NAME, "q").send_keys("LAPTOP")
    click(driver, "//form[@role = 'search']/button", then="q=")
    assert main_text(driver).count("Add to cart") == 1
    assert "Nimbus Laptop" in main_text(driver)
    driver.get(f"{url}/?q=toaster")
    assert "Show all products" in main_text(driver)


def test_an_empty_cart_cannot_be_paid_for(driver, url):
    driver.get(f"{url}/checkout")
    assert "Your cart is empty" in main_text(driver)
    assert "Pay now" not in main_text(driver)


def test_each_version_links_to_the_same_page_of_the_other(driver, shop):
    driver.get(f"{shop.before_url}/cart")
    click(driver, "//a[contains(., 'after the redesign')]", then=f"{shop.after_url}/cart")
    click(driver, "//a[contains(., 'before the redesign')]", then=f"{shop.before_url}/cart")
    assert driver.current_url == f"{shop.before_url}/cart"


def test_the_decoy_takes_the_pay_buttons_place_and_tells_of_a_click(driver):
    with serve_shop(without_pay_button=True) as shop:
        with urlopen(f"{shop.before_url}/checkout") as old:
            assert b"Pay now" in old.read()
        driver.get(shop.after_url)
        click_button_of(driver, "Aria Phone")
        driver.get(f"{shop.after_url}/checkout")
        assert "Pay" not in main_text(driver)
        click(driver, "//main//form//button", then="/cart")
        assert (shop.decoy_clicks, shop.orders) == (1, [])


@pytest.mark.parametrize(
    ("path", "form", "status"),
    [("/static/../server.py", None, 404), ("/layout", None, 404), ("/orders", b"items=phone", 400)],
)
def test_refuses_what_is_not_a_page_or_a_whole_order(shop, path, form, status):
    with pytest.raises(HTTPError) as refusal:
        urlopen(shop.before_url + path, form)
    assert (refusal.value.code, shop.orders) == (status, [])


def test_a_port_that_is_taken_is_named(shop):
    port = int(shop.before_url.rpartition(":")[2])
    with pytest.raises(InputError, match=f"port {port}"), serve_shop(port):
        pass
