import json

import pytest

from surefoot.browsers import devtools
from surefoot.browsers.launch import start_browser
from surefoot.browsers.storage import storage_of
from surefoot.browsers.storage_state import Cookie, Item, Origin, StorageState, load_storage_state
from surefoot.errors import BrowserError, InputError

VALUE = "not-to-be-shown"
COOKIE = {"name": "id", "value": VALUE, "domain": "shop.test", "path": "/"}


@pytest.fixture(scope="module")
def browser():
    with start_browser() as started:
        yield started


def test_a_session_comes_back_as_it_went_in_with_no_site_in_reach(browser):
    cookies = {
        Cookie("host", "1", "shop.test", http_only=True),
        Cookie("domain", "2", ".shop.test", "/a", secure=True, same_site="Strict"),
        Cookie("__Host-id", "3", "id.test", secure=True, same_site="Lax"),
        Cookie(
            *("chips", "4", "widget.test"),
            secure=True,
            same_site="None",
            partition_key="https://shop.test",
            has_cross_site_ancestor=True,
        ),
    }
    origins = {
        Origin(origin, (Item("length", origin),), (Item("__proto__", "é\n"),))
        for origin in ("http://shop.example.com", "https://shop.example.com", "http://[::1]:8080", "file://")
    }
    state = StorageState((*cookies, Cookie("expired", "5", "shop.test", expires=1)), tuple(origins))
    with storage_of(browser) as storage:
        storage.restore(state)
    assert browser.execute_script("return [location.href, history.length]") == ["about:blank", 1]
    with storage_of(browser) as storage:
        read = storage.read(state)
    assert (set(read.cookies), set(read.origins)) == (cookies, origins)


def test_reads_the_storage_of_frames_and_of_a_page_that_clears_it_on_leaving(browser, site, other_site):
    other_site.put("<script>localStorage.from = 'frame'</script>", "/frame")
    page = f"""<iframe src={other_site.origin}/frame></iframe><button>Stay</button><script>
        localStorage.from = 'page';
        onpagehide = () => localStorage.clear();
        onbeforeunload = (event) => event.preventDefault()</script>"""
    with storage_of(browser) as storage:
        browser.get(site.put(page))
        browser.find_element("tag name", "button").click()
        read = {each.origin: each.local_storage for each in storage.read().origins}
    assert read == {site.origin: (Item("from", "page"),), other_site.origin: (Item("from", "frame"),)}


def test_reads_a_closed_tab_and_wakes_no_service_worker(browser, other_site):
    worker = "onfetch = (event) => event.respondWith(Response.error())"
    other_site.put("", "/worker.js", {"Content-Type": "text/javascript"})
    other_site.pages["/worker.js"] = worker
    with storage_of(browser) as storage:
        first = browser.current_window_handle
        browser.switch_to.new_window("tab")
        browser.get(other_site.put("<script>localStorage.from = 'closed tab'</script>"))
        browser.execute_script(
            "return navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready).then(() => 1)"
        )
        browser.close()
        browser.switch_to.window(first)
        assert Origin(other_site.origin, (Item("from", "closed tab"),)) in storage.read().origins


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (StorageState((Cookie("id", f"{VALUE};\n", "shop.test"),)), "refuses cookie 1"),
        (StorageState(origins=(Origin("http://big.test", (Item("a", VALUE * 10**6),)),)), "too large"),
    ],
)
def test_what_the_browser_refuses_is_an_error_without_the_value(browser, state, message):
    with pytest.raises(BrowserError, match=message) as raised, storage_of(browser) as storage:
        storage.restore(state)
    assert VALUE not in str(raised.value)


def test_a_browser_on_another_machine_needs_an_endpoint_that_offers_devtools(browser, monkeypatch):
    offered = devtools._address_of(browser)
    monkeypatch.setattr(devtools, "is_on_this_machine", lambda _: False)
    with pytest.raises(BrowserError, match="offers se:cdp"), storage_of(browser):
        pass
    monkeypatch.setitem(browser.caps, "se:cdp", offered)
    with storage_of(browser) as storage:
        storage.restore(StorageState((cookie := Cookie("grid", "1", "grid.test"),)))
        assert cookie in storage.read().cookies


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        (json.dumps({"cookies": [COOKIE]})[:-4], "not JSON"),
        ("[" * 100_000, "nested too deeply"),
        ([COOKIE], 'neither "cookies" nor "origins"'),
        ({"cookies": [COOKIE | {"sameSite": VALUE}]}, r"Strict, Lax or None - at `\$.cookies\[0].sameSite"),
        ({"cookies": [COOKIE | {"expires": VALUE}]}, "expires"),
        ({"cookies": [COOKIE | {"expires": float("nan")}]}, "expires"),
        ({"cookies": [COOKIE | {"domain": ""}]}, 'cookie 1 has no "domain"'),
        ({"origins": [{"origin": f"javascript:{VALUE}"}]}, "origin 1 is not an address"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_file_is_explained_without_its_values(tmp_path, content, message):
    path = tmp_path / "state.json"
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    with pytest.raises(InputError, match=message) as raised:
        load_storage_state(path)
    assert VALUE not in str(raised.value)


def test_a_file_may_have_keys_that_we_do_not_know(tmp_path):
    path = tmp_path / "state.json"
    origin = {"origin": "HTTPS://Shop.test:443/", "localStorage": [], "new": 1}
    path.write_text(json.dumps({"cookies": [COOKIE | {"new": 1}], "origins": [origin], "new": 1}))
    expected = StorageState((Cookie("id", VALUE, "shop.test"),), (Origin("https://shop.test"),))
    assert load_storage_state(path) == (expected, [])
