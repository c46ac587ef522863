"""Serves the shop's two versions on loopback, one port each, with the same paths under both."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from typing import Any

from surefoot.demo.orders import Order, read_order
from surefoot.errors import InputError

_FILES = Path(__file__).parent
_PAGES = {"/": "Shop", "/cart": "Cart", "/checkout": "Checkout", "/confirmation": "Confirmation"}
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FIRST_ORDER_NUMBER = 1001


@dataclass
class Shop:
    """The two base URLs, with no slash at the end, and what the shop has received so far."""

    before_url: str = ""
    after_url: str = ""
    orders: list[Order] = field(default_factory=list)
    decoy_clicks: int = 0


@contextmanager
def serve_shop(port: int = 0, *, without_pay_button: bool = False) -> Iterator[Shop]:
    """The old shop on `port` and the redesign on the next one; 0 takes any two free ports.

    `without_pay_button` puts a decoy in the place of the redesign's pay button.
    """
    shop = Shop()
    last_button = "decoy-button" if without_pay_button else "pay-button"
    with ExitStack() as servers:
        shop.before_url = servers.enter_context(_serve(port, shop, "before", "pay-button"))
        shop.after_url = servers.enter_context(_serve(port and port + 1, shop, "after", last_button))
        yield shop


@contextmanager
def _serve(port: int, shop: Shop, version: str, last_button: str) -> Iterator[str]:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, shop, version, last_button))
    except (OSError, OverflowError) as error:
        raise InputError(f"The demo shop cannot use port {port} ({error}). Choose another port.") from error
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    _receiving = threading.Lock()

    def __init__(self, shop: Shop, version: str, last_button: str, *request: Any) -> None:
        self.shop, self.version, self.last_button = shop, version, last_button
        super().__init__(*request)

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        assets = {f"/static/{file.name}": file for file in (_FILES / "static").iterdir()}
        assets["/style.css"] = _FILES / self.version / "style.css"
        if path in _PAGES:
            self._send(self._page(path).encode(), "text/html")
        elif path in assets:
            self._send(assets[path].read_bytes(), _MEDIA_TYPES[assets[path].suffix])
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        form = self.rfile.read(int(length) if length.isdecimal() else 0).decode(errors="replace")
        with self._receiving:
            if self.path == "/orders":
                self._take_order(form)
            elif self.path == "/decoy":
                self.shop.decoy_clicks += 1
                self._redirect("/cart")
            else:
                self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, *args: Any) -> None:
        pass

    def _take_order(self, form: str) -> None:
        number = _FIRST_ORDER_NUMBER + len(self.shop.orders)
        try:
            self.shop.orders.append(read_order(self.version, form))
        except KeyError as missing:
            self.send_error(HTTPStatus.BAD_REQUEST, f"The order has no {missing.args[0]}")
        else:
            self._redirect(f"/confirmation?order={number}")

    def _page(self, path: str) -> str:
        def read(name: str) -> str:
            return (_FILES / self.version / f"{name}.html").read_text(encoding="utf-8")

        other_url = self.shop.after_url if self.version == "before" else self.shop.before_url
        content = Template(read(_PAGES[path].lower())).substitute(last_button=read(self.last_button))
        return Template(read("layout")).substitute(
            title=_PAGES[path], content=content, other=other_url + path
        )

    def _send(self, body: bytes, media_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def _redirect(self, path: str) -> None:
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", path)
        self.end_headers()
