"""Small projects as a user would have them, for the plugin's tests and its benchmark."""

import os
import subprocess
import sys
from pathlib import Path

CONFTEST = """\
import os
import shlex

import pytest

from surefoot.browsers.finding import find_browser
from surefoot.browsers.launch import start_browser


@pytest.fixture(scope="session")
def url():
    return os.environ["SITE_URL"]


@pytest.fixture(scope="session")
def driver():
    with start_browser() as started:
        yield started


@pytest.fixture(scope="session")
def page():
    from playwright.sync_api import sync_playwright

    flags = shlex.split(os.environ.get("SUREFOOT_BROWSER_ARGS", ""))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=flags)
        page = browser.new_page()
        page.set_default_navigation_timeout(30_000)
        page.set_default_timeout(1500)
        yield page
        browser.close()
"""

SELENIUM = {
    "locators.py": """\
from selenium.webdriver.common.by import By


class Checkout:
    NAME = (By.ID, "full-name")
    EMAIL = (By.ID, "email")
    ADDRESS = (By.NAME, "address")
    COUNTRY = (By.ID, "country")
    CARD = (By.NAME, "card")
    PAY = (By.ID, "pay-button")
""",
    "pages.py": """\
from locators import Checkout
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import Select, WebDriverWait


class Shop:
    CART = (By.CSS_SELECTOR, "[data-testid=cart]")

    def __init__(self, driver, url):
        self.driver = driver
        self.wait = WebDriverWait(driver, 0.5, poll_frequency=0.05)
        driver.get(url)

    def arrive(self, path):
        WebDriverWait(self.driver, 30, poll_frequency=0.05).until(EC.url_contains(path))

    def add(self, product):
        card = self.driver.find_element(By.XPATH, f"//*[self::article or self::li][contains(., '{product}')]")
        card.find_element(By.CLASS_NAME, "add-to-cart").click()

    def check_out(self):
        self.driver.find_element(*self.CART).click()
        self.arrive("/cart")
        self.wait.until(EC.element_to_be_clickable((By.ID, "checkout-link"))).click()
        self.arrive("/checkout")

    def pay(self, card):
        self.driver.find_element(*Checkout.NAME).send_keys("Test Buyer")
        self.driver.find_element(*Checkout.EMAIL).send_keys("buyer@example.com")
        self.driver.find_element(*Checkout.ADDRESS).send_keys("1 Test Street")
        Select(self.driver.find_element(*Checkout.COUNTRY)).select_by_value("JP")
        self.driver.find_element(*Checkout.CARD).send_keys(card)
        self.wait.until(EC.element_to_be_clickable(Checkout.PAY)).click()
        self.arrive("/confirmation")
        return self.driver.find_element(By.ID, "order-number").text
""",
    "test_shop.py": """\
from pages import Shop


def test_buying(driver, url):
    shop = Shop(driver, url)
    shop.add("Slate Tablet")
    shop.add("Tempo Watch")
    shop.check_out()
    assert shop.pay("4000123412341234").isdigit()
""",
}

PLAYWRIGHT = {
    "locators.py": """\
class Checkout:
    NAME = "#full-name"
    EMAIL = "#email"
""",
    "pages.py": """\
from locators import Checkout
from playwright.sync_api import expect


class Shop:
    def __init__(self, page, url):
        self.page = page
        self.tablet = page.locator(".product-card").filter(has_text="Slate Tablet").get_by_role("button")
        self.pay_button = page.locator("#pay-button")
        page.goto(url)

    def add(self, product):
        self.page.locator("article, li").filter(has_text=product).get_by_role("button").click()

    def check_out(self):
        self.page.get_by_test_id("cart").click()
        self.page.wait_for_url("**/cart")
        self.page.click("#checkout-link")
        self.page.wait_for_url("**/checkout*")

    def pay(self, card):
        self.page.locator(Checkout.NAME).fill("Test Buyer")
        self.page.locator(Checkout.EMAIL).fill("buyer@example.com")
        self.page.fill("[name=address]", "1 Test Street")
        self.page.get_by_label("Country").select_option("JP")
        self.page.get_by_label("Card number").fill(card)
        self.pay_button.click()
        expect(self.page.locator("#order-number")).not_to_be_empty()
        return self.page.locator("#order-number").inner_text()
""",
    "test_shop.py": """\
from pages import Shop


def test_buying(page, url):
    shop = Shop(page, url)
    shop.tablet.click()
    shop.add("Tempo Watch")
    shop.check_out()
    assert shop.pay("4000123412341234").isdigit()
""",
}


def write_project(folder: Path, files: dict[str, str]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {"pytest.ini": "[pytest]\n", "conftest.py": CONFTEST, **files}.items():
        (folder / name).write_bytes(text.encode())
    return folder


def run_pytest(
    folder: Path, *flags: str, url: str = "", all_plugins: bool = False
) -> subprocess.CompletedProcess[str]:
    """Only our plugin is loaded unless `all_plugins`: the other installed ones triple the time to start."""
    environment = {**os.environ, "SITE_URL": url, "PYTHONDONTWRITEBYTECODE": "1", "COLUMNS": "200"}
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "--tb=short", *flags]
    if not all_plugins:
        environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        command += ["-p", "surefoot.pytest_plugin.options"]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)


def learnt_tests(folder: Path) -> list[Path]:
    return sorted((folder / ".surefoot").rglob("*.json"))


def learnt(folder: Path) -> dict[str, str]:
    """The text of each file of the store, the elements' too."""
    files = sorted(filter(Path.is_file, (folder / ".surefoot").rglob("*")))
    return {file.relative_to(folder).as_posix(): file.read_text("utf-8") for file in files}
