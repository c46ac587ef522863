"""With a proxy in the environment, nothing that is meant for this machine goes to it."""

import os
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from selenium.webdriver import ChromeService

from surefoot.browsers.finding import find_browser, find_driver
from surefoot.browsers.launch import start_browser, start_remote_browser
from surefoot.errors import BrowserError
from tests.cli.command import run_apart


class Refusing(StreamRequestHandler):
    def handle(self):
        self.server.asked.append(self.rfile.readline().decode(errors="replace"))
        self.wfile.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")


@pytest.fixture(params=[str.lower, str.upper], ids=["lower", "upper"])
def proxy(request, monkeypatch):
    """The first line of each request. It passes none on."""
    with ThreadingTCPServer(("127.0.0.1", 0), Refusing) as server:
        server.asked, server.daemon_threads = [], True
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        for name in [each for each in os.environ if each.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(request.param(name), f"http://127.0.0.1:{server.server_address[1]}")
        yield server.asked
        server.shutdown()


def for_this_machine(asked):
    return [line for line in asked if "localhost" in line or "127.0.0.1" in line]


def test_the_driver_the_extension_the_host_and_the_shop_are_reached_directly(proxy, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    result = run_apart("open")
    assert (result.returncode, result.stderr, for_this_machine(proxy)) == (0, "", [])
    assert "the host answers it" in result.stdout
    assert "Add to cart" in result.stdout.partition("this chain")[2]


def test_a_browser_starts_and_ends_and_the_environment_stays_as_it_was(proxy):
    before = dict(os.environ)
    with start_browser() as driver:
        assert driver.execute_script("return 1 + 1") == 2
    assert (driver.service.process.poll(), for_this_machine(proxy)) == (0, [])
    assert dict(os.environ) == before


def test_a_remote_driver_on_this_machine_is_reached_directly(proxy):
    service = ChromeService(str(find_driver(find_browser())))
    service.start()
    try:
        proxy.clear()
        with start_remote_browser(service.service_url) as driver:
            assert driver.execute_script("return 1 + 1") == 2
        assert for_this_machine(proxy) == []
    finally:
        service.stop()


def test_any_other_remote_driver_is_left_to_the_proxy(proxy):
    with pytest.raises(BrowserError, match="did not start a browser"):
        start_remote_browser("http://grid.invalid:4444")
    assert proxy[0].startswith("POST http://grid.invalid:4444/session")
