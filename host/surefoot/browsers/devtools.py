"""A DevTools connection of our own, for work that needs events. WebDriver passes on only commands."""

import json
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPException
from itertools import count
from typing import Any
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from selenium.webdriver.remote.webdriver import WebDriver
from websocket import WebSocket, WebSocketException, create_connection

from surefoot.browsers.errors import CommandFailed
from surefoot.browsers.launch import is_loopback, is_on_this_machine
from surefoot.errors import BrowserError

_REPLY_SECONDS = 30
_FAULTS = (WebSocketException, HTTPException, OSError, ValueError, KeyError)

OnEvent = Callable[[str, dict[str, Any], str], None]
"""Takes an event's name, its parameters, and the session of the tab that sent it."""


class DevTools:
    """Events queue up, and are handled while a command waits for its reply."""

    def __init__(self, connection: WebSocket) -> None:
        self._connection = connection
        self._ids = count(1)
        self.on_event: OnEvent = lambda *_: None

    def send(self, method: str, session: str = "", **params: object) -> int:
        """It does not wait, so an event's handler may use it."""
        message = {"id": (number := next(self._ids)), "method": method, "params": params}
        with _reporting_loss():
            self._connection.send(json.dumps(message | ({"sessionId": session} if session else {})))
        return number

    def call(self, method: str, session: str = "", **params: object) -> dict[str, Any]:
        number = self.send(method, session, **params)
        while True:
            with _reporting_loss():
                message = json.loads(self._connection.recv())
            if "method" in message:
                self.on_event(message["method"], message.get("params", {}), message.get("sessionId", ""))
            elif message.get("id") == number:
                if "error" in message:
                    raise CommandFailed(f"{method} failed: {message['error'].get('message')}.")
                return dict(message["result"])


@contextmanager
def devtools_of(driver: WebDriver) -> Iterator[DevTools]:
    """To the whole browser."""
    try:
        connection = _connect(_address_of(driver))
    except _FAULTS:
        raise BrowserError(
            "A session cannot be carried in this browser: its DevTools protocol (CDP) is out of reach. "
            "With --remote, use an endpoint that offers se:cdp, as Selenium Grid 4 does."
        ) from None
    with closing(connection.sock):  # A closing handshake would wait for a browser that may hang.
        yield DevTools(connection)


def _address_of(driver: WebDriver) -> str:
    if offered := driver.caps.get("se:cdp"):
        return str(offered)
    if not is_on_this_machine(driver):
        raise ConnectionError("The browser's own port is on another machine.")
    port = driver.caps["goog:chromeOptions"]["debuggerAddress"]
    with build_opener(ProxyHandler({})).open(f"http://{port}/json/version", timeout=_REPLY_SECONDS) as reply:
        return str(json.load(reply)["webSocketDebuggerUrl"])


def _connect(address: str) -> Any:
    parts = urlsplit(address)
    # Given no socket, the client would connect through the proxy in `http_proxy`.
    is_direct = parts.scheme == "ws" and is_loopback(parts.hostname)
    direct = (
        socket.create_connection((parts.hostname, parts.port or 80), _REPLY_SECONDS) if is_direct else None
    )
    return create_connection(
        address, _REPLY_SECONDS, socket=direct, suppress_origin=True, skip_utf8_validation=True
    )


@contextmanager
def _reporting_loss() -> Iterator[None]:
    try:
        yield
    except _FAULTS:
        raise BrowserError("The browser's DevTools connection no longer answers.") from None
