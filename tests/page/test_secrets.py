import html
import json
import re
from urllib.parse import quote

import pytest

import surefoot
from surefoot.browsers.masking import masked
from surefoot.browsers.via_selenium import SeleniumFrame
from tests.page.made_up import ALPHANUMERIC, BASE32, HEX, guid, jwt, leaks, token, vendor_key

CARD = "5555 5555 5555 4444"
PASSWORD = "correct horse battery"


def stored_for(page, selector="body *"):
    """The chains of these elements, each of which must lead back to its own."""
    elements = [each for each in page.driver.find_elements("css selector", selector) if each.is_displayed()]
    chains = [surefoot.capture(page.driver, each) for each in elements]
    for element, chain in zip(elements, chains, strict=True):
        assert surefoot.resolve(page.driver, chain, timeout=0).element == element
        for locator in (each for each in chain.locators if each.locator_type):
            assert element in surefoot.locate(page.driver, locator)
    return "".join(each.to_json() for each in chains)


def keys_table(*keys):
    return f"<table>{''.join(f'<tr><td>{each}<td><button>Revoke</button>' for each in keys)}</table>"


def revoke_button(page, key):
    return page.driver.find_element("xpath", f"//tr[td='{key}']//button")


@pytest.mark.parametrize(
    ("markup", "secret"),
    [
        ("<h2>Key @</h2><button title='Copy @' aria-label='Copy @'>Copy</button>", vendor_key()),
        ("<ul><li>@ <a href=#a>Use</a><li>Other <a href=#b>Use</a></ul>", jwt()),
        (f"<p>{'Long words ' * 3}then @</p><button>{'Long words ' * 9}then @</button>", token(40)),
        (
            f"<button title='{'Long-words.' * 17}@'>Go</button><button>{'Words-here.' * 2}.@{'.x' * 30}</button>",
            token(),
        ),
        (
            "<div id='row-@' class='k-@'><button id='b-@' data-testid='t-@' data-x='@'>Go</button></div>",
            token(32, HEX),
        ),
        ("<button><img alt='Seed @' src='/qr/@.png' width=9 height=9></button>", token(32, BASE32)),
        ("<a href='/reset/@'><i class=icon>x</i></a><a href='#access_token=@'>In</a>", guid()),
        ("<a href='/go?next=%252Fin%253Ftoken%253D@'>In</a><a href='/a;jsessionid=@'>On</a>", token(12, HEX)),
        ("<a href='https://ann:@@db.example/'>postgres://ann:@@db.example/shop</a>", "opensesame"),
        ("<iframe src='/frame?sig=@' title=Pay></iframe>", guid()),
        ("<dl><dt>API key<dd>@</dl><button data-clipboard-text='@'>Copy</button>", guid()),
        ("<table><tr><th>Name<th>Token<tr><td>CI<td>@<td><button>Revoke</button></table>", token(20, HEX)),
        ("<button data-clipboard-text='@'>Copy API key</button>", guid()),
        ("<label>Secret <input readonly value='@'></label><button data-copy='@'>Copy</button>", guid()),
        ("<table><tr><td>Visa<td>@<td>2031<td><button>Remove</button></table>", CARD.replace(" ", "")),
        ("<h2>Recovery codes</h2><ul><li>@<li>other</ul>", "7f3k9-q2x8d"),
        ("<p>Temporary password: <b>@</b></p><button>Done</button>", "Winter2031!"),
        ("<select><option>Visa @</select><p>Card @ 12/30</p><button>Pay</button>", CARD),
    ],
)
def test_no_chain_holds_a_secret_and_each_leads_back(page, markup, secret):
    page.show(re.sub("@(?!db)", secret, markup))
    assert not leaks(secret, stored_for(page))


@pytest.mark.parametrize("tag", ["span", "div"])
def test_a_card_in_several_tags_keeps_only_its_last_digits(page, tag):
    groups = "".join(f"<{tag}>{each}</{tag}> " for each in ("4539", "1488", "0343", "6467"))
    page.show(f"<ul><li><div>{groups}</div><button>Remove</button><li>Cash <button>Remove</button></ul>")
    stored = stored_for(page)
    assert not re.search(r"(?<![\d.])(4539|1488|0343)", stored)
    assert "•••6467" in stored


def test_a_key_in_several_tags_is_masked(page):
    parts = [token(10) for _ in range(4)]
    page.show(
        f"<p><code>{'<wbr>'.join(parts[:2])}<b>{parts[2]}</b>{parts[3]}</code><button>Copy</button></p>"
    )
    stored = stored_for(page)
    assert not any(each in stored for each in parts)


@pytest.mark.parametrize("then", ["", "f.type = 'text'", "f.value = ''", "f.remove()"])
def test_a_typed_password_that_the_page_repeats_has_no_digest(page, then):
    echo = "echo.textContent = `Now ${f.value}`; link.search = new URLSearchParams({f: f.value})"
    page.show(
        f'<input id=f type=password><button onclick="{echo}; {then}">Save</button><p id=echo></p><a id=link href=/a>On</a>'
    )
    surefoot.capture(page.driver, page.element("input"))
    page.element("input").send_keys(PASSWORD)
    page.element("button").click()
    stored = stored_for(page)
    assert "horse" not in stored
    assert '"Now •••"' in stored


def test_the_name_of_a_token_is_no_secret(page):
    page.show("<label>Token name <input value='Deploy from CI'></label><p>Deploy from CI</p>")
    assert "•••" not in stored_for(page)


@pytest.mark.parametrize("make", [vendor_key, jwt])
def test_rows_that_differ_only_by_their_key_are_told_apart(page, make):
    first, second, third = make(), make(), make()
    page.show(keys_table(first, second, third))
    chain = surefoot.capture(page.driver, revoke_button(page, second))
    page.show(keys_table(third, first, second))
    assert surefoot.resolve(page.driver, chain, timeout=0).element == revoke_button(page, second)
    page.show(keys_table(first, third))
    with pytest.raises(surefoot.ElementNotFound) as refusal:
        surefoot.resolve(page.driver, chain, timeout=0)
    assert not any(leaks(each, str(refusal.value)) for each in (first, second, third))


def test_a_row_is_found_by_its_key_on_a_page_that_is_sifted(page):
    keys = [vendor_key() for _ in range(500)]
    page.show(keys_table(*keys))
    chain = surefoot.capture(page.driver, revoke_button(page, keys[3]))
    page.show(keys_table(*reversed(keys)))
    assert surefoot.resolve(page.driver, chain, timeout=0).element == revoke_button(page, keys[3])


def test_a_link_with_a_fresh_token_is_still_found(page):
    links = "<a href='/reset/{}'>Reset</a> <a href='/out?csrf={}'>Leave</a>"
    page.show(links.format(token(), token()))
    chain = surefoot.capture(page.driver, page.element("a"))
    page.show(links.format(token(), token()))
    found = surefoot.resolve(page.driver, chain, timeout=0)
    assert (found.element, found.healed) == (page.element("a"), False)


@pytest.mark.parametrize("length", [28, 90])
def test_a_chain_that_holds_its_key_in_clear_still_resolves(page, length):
    """Release 1 stored a row's first 48 characters, whatever they were."""
    keys = [vendor_key(length) for _ in range(3)]
    page.show(keys_table(*keys))
    stored = surefoot.capture(page.driver, revoke_button(page, keys[1])).to_json()
    for key, mask in zip(keys, masked(SeleniumFrame(page.driver), keys), strict=True):
        stored = stored.replace(mask, key[:48])
    assert "•••" not in stored
    chain = surefoot.Chain.from_json(stored)
    assert not surefoot.resolve(page.driver, chain, timeout=0).healed
    page.show(keys_table(keys[1], keys[2], keys[0]))
    assert surefoot.resolve(page.driver, chain, timeout=0).element == revoke_button(page, keys[1])
    page.show(keys_table(keys[0], keys[2]))
    with pytest.raises(surefoot.ElementNotFound):
        surefoot.resolve(page.driver, chain, timeout=0)


def test_the_search_inventory_holds_no_secret(page):
    key, link = vendor_key(60), guid()
    page.show(
        f"<div id={key}>{keys_table(key)}<a href=/invite/{link} title='{html.escape(key)}'>Join</a></div>"
    )
    inventory = SeleniumFrame(page.driver).call("controls", False)
    assert "Revoke" in json.loads(inventory)["texts"]
    assert not leaks(key, inventory)
    assert not leaks(link, inventory)


@pytest.mark.parametrize(
    ("place", "length", "letters"),
    [
        ("/services/T01/{}", 24, ALPHANUMERIC),
        ("{}", 32, HEX),
        ("{}", 16, BASE32),
        ("Use {} here", 32, "abcdefghijklmnopqrstuvwxyz0123456789"),
        ("{}", 43, f"{ALPHANUMERIC}-_"),
        ("{}", 40, f"{ALPHANUMERIC}+/"),
        (f"/qr?data={quote('otpauth://totp/a?secret=', safe='')}{{}}", 32, BASE32),
    ],
)
def test_hardly_any_random_token_is_missed(page, place, length, letters):
    page.show("<p>Any page</p>")
    tokens = [token(length, letters) for _ in range(2000)]
    shown = masked(SeleniumFrame(page.driver), map(place.format, tokens))
    assert sum(leaks(each, text, 12) for each, text in zip(tokens, shown, strict=True)) <= 4
    assert masked(SeleniumFrame(page.driver), shown[:200]) == shown[:200]


def test_words_and_the_ids_of_records_stay(page):
    ordinary = [
        "Order 112-3456789-1234567",
        "INV2024000012345678",
        "1Z999AA10123456784",
        "2021 2022 2023 2024 2025 2026 2027",
        "2100 2200 2300 2400 2500",
        "+44 20 7946 0000",
        "Commit 3f2a9c1",
        f"/users/{guid()}/edit",
        f"/posts/{token(24, HEX)}",
        "/auth/how-to-reset-your-password-in-2024",
        "/list?code=US&sort_key=name",
        "Session: 2024-01-01T10:00:00Z",
        "Password is required",
        "Donaudampfschifffahrtsgesellschaft",
        "XMLHttpRequestUpload",
        "ctl00_MainContent_gvOrders_ctl02_lnkBtnEdit",
        "Button_primaryLarge__3xK9z",
        "iPhone15ProMax256GB",
    ]
    page.show(keys_table(*map(html.escape, ordinary)))
    assert masked(SeleniumFrame(page.driver), ordinary) == ordinary
