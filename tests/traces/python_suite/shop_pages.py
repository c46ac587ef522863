import os

FIELDS = {"name": "#full-name", "email": "#email", "address": "#address", "card": "#card-number"}


class Shop:
    def __init__(self, page):
        self.page = page
        self.cards = page.locator(".product-card")

    def sign_in(self):
        self.page.goto("/")
        self.page.fill("#login-email", os.environ["SHOP_USER"])
        self.page.fill("#login-password", os.environ["SHOP_PASSWORD"])
        self.page.click("form.login button")

    def add(self, product):
        self.cards.filter(has_text=product).locator(".add-to-cart").click()

    def pay(self, **values):
        self.page.goto("/checkout")
        for field, value in values.items():
            self.page.locator(FIELDS[field]).fill(value)
        self.page.locator("#country").select_option("GB")
        self.page.locator("#shipping-express").check()
        self.page.locator("#pay-button").click()
