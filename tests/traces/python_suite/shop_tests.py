from playwright.sync_api import expect
from shop_pages import Shop


def test_buying(page):
    shop = Shop(page)
    shop.sign_in()
    shop.add("Aria Phone")
    shop.pay(
        name="Ada Lovelace", email="ada@example.org", address="12 Analytical Row", card="4242 4242 4242 4242"
    )
    expect(page.get_by_role("heading", name="Thank you for your order")).to_be_visible()
