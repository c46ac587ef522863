"""Reads and restores a browser's cookies and web storage.

Only a page of an origin can reach its storage. So the tab goes to an empty page there, which we serve
ourselves: the site gets no request, and none of its scripts runs.
"""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from selenium.webdriver.remote.webdriver import WebDriver

from surefoot.browsers.devtools import DevTools, devtools_of
from surefoot.browsers.errors import CommandFailed
from surefoot.browsers.storage_state import (
    UNTIL_CLOSED,
    Cookie,
    Item,
    Origin,
    StorageState,
    origin_of,
)
from surefoot.errors import BrowserError

_EMPTY_PAGE = {
    "responseCode": 200,
    "responseHeaders": [{"name": "Content-Type", "value": "text/html"}],
    "body": b64encode(b"<!doctype html><link rel=icon href=data:,>").decode(),
}
# Object.entries would miss an item that is named like a method, such as "key".
_READ = """() => [localStorage, sessionStorage].map((store) =>
  Array.from({ length: store.length }, (_, at) => [store.key(at), store.getItem(store.key(at))]))"""
_WRITE = """(stored) => ["localStorage", "sessionStorage"].map((store) =>
  stored[store].forEach(({ name, value }) => window[store].setItem(name, value)))"""


class BrowserStorage:
    """It notes each origin that the browser visits from now on."""

    def __init__(self, devtools: DevTools, first_tab: str) -> None:
        self._devtools, self._first_tab = devtools, first_tab
        self._origins: dict[str, None] = {}
        self._served = ""
        devtools.on_event = self._handle
        devtools.call("Target.setDiscoverTargets", discover=True)
        # A frame of the same site is no target. This also proves that the browser is the driver's.
        devtools.call("Page.enable", self._attach(first_tab))

    def restore(self, state: StorageState) -> None:
        """Into a fresh browser. It is done once, so what a flow then removes stays removed."""
        for number, cookie in enumerate(state.cookies, 1):
            try:
                self._devtools.call("Storage.setCookies", cookies=[_for_devtools(cookie)])
            except CommandFailed:
                raise BrowserError(
                    f"The browser refuses cookie {number} of the session. Mend or remove it."
                ) from None
        if not state.origins:
            return
        with self._serving(self._first_tab) as session:
            for each in state.origins:
                if self._run_at(session, each.origin, _WRITE, each) is None:
                    raise BrowserError(
                        f"The storage of {each.origin} cannot be restored: it is too large, "
                        "or the browser does not open that address."
                    )

    def read(self, restored: StorageState | None = None) -> StorageState:
        """It leaves the tabs empty. Where their sessionStorage differs, the first tab's counts."""
        self._origins |= dict.fromkeys(each.origin for each in (restored.origins if restored else ()))
        cookies = tuple(map(_from_devtools, self._devtools.call("Storage.getCookies")["cookies"]))
        targets = self._devtools.call("Target.getTargets")["targetInfos"]
        tabs = {
            each["targetId"]: each["url"]
            for each in targets
            if each["type"] == "page" and not each.get("subtype")
        }
        stores: dict[str, tuple[dict[str, str], dict[str, str]]] = {}

        def keep(origin: str, found: list[list[tuple[str, str]]] | None) -> None:
            for store, items in zip(stores.setdefault(origin, ({}, {})), found or (), strict=False):
                store.update(items)

        for tab in sorted(tabs, key=self._first_tab.__eq__):
            with self._serving(tab) as session:
                if shown := origin_of(tabs[tab]):  # A page may clear its storage when it is left.
                    keep(shown, self._run(session, _READ))
                for origin in list(self._origins):
                    keep(origin, self._run_at(session, origin, _READ))
        origins = (Origin(origin, *map(_items, both)) for origin, both in stores.items() if any(both))
        return StorageState(cookies, tuple(origins))

    def _attach(self, tab: str) -> str:
        return str(self._devtools.call("Target.attachToTarget", targetId=tab, flatten=True)["sessionId"])

    @contextmanager
    def _serving(self, tab: str) -> Iterator[str]:
        call, session = self._devtools.call, self._attach(tab)
        call("Page.enable", session)
        call("Network.enable", session)
        call("Network.setBypassServiceWorker", session, bypass=True)
        # The page that is left must not ask whether to leave, or navigate by itself.
        call("Emulation.setScriptExecutionDisabled", session, value=True)
        call("Fetch.enable", session, patterns=[{"resourceType": "Document"}])
        yield session
        call("Page.navigate", session, url="about:blank")
        call("Runtime.evaluate", session, expression="0")  # It is answered once the page is there.
        call("Emulation.setScriptExecutionDisabled", session, value=False)
        call("Page.resetNavigationHistory", session)
        call("Target.detachFromTarget", sessionId=session)

    def _run_at(self, session: str, origin: str, function: str, argument: object = None) -> Any:
        """None if the function threw, or the browser does not open the origin."""
        self._served = f"{origin}/"
        if self._devtools.call("Page.navigate", session, url=self._served).get("errorText"):
            return None
        return self._run(session, function, argument)

    def _run(self, session: str, function: str, argument: object = None) -> Any:
        expression = f"({function})({json.dumps(msgspec.to_builtins(argument))})"
        reply = self._devtools.call("Runtime.evaluate", session, expression=expression, returnByValue=True)
        return None if "exceptionDetails" in reply else reply["result"]["value"]

    def _handle(self, event: str, params: dict[str, Any], session: str) -> None:
        if event == "Fetch.requestPaused":
            request = params["requestId"]
            if params["request"]["url"] == self._served:
                self._devtools.send("Fetch.fulfillRequest", session, requestId=request, **_EMPTY_PAGE)
            else:  # Such as the browser's own try of https, which is another origin.
                self._devtools.send("Fetch.failRequest", session, requestId=request, errorReason="Failed")
        elif origin := origin_of((params.get("targetInfo") or params.get("frame") or {}).get("url", "")):
            self._origins[origin] = None


@contextmanager
def storage_of(driver: WebDriver) -> Iterator[BrowserStorage]:
    with devtools_of(driver) as devtools:
        yield BrowserStorage(devtools, driver.current_window_handle)


def _items(store: dict[str, str]) -> tuple[Item, ...]:
    return tuple(Item(*each) for each in store.items())


def _for_devtools(cookie: Cookie) -> dict[str, object]:
    fields = {key: value for key, value in msgspec.to_builtins(cookie).items() if value is not None}
    is_cross_site = fields.pop("_crHasCrossSiteAncestor", True)
    if cookie.partition_key:
        fields["partitionKey"] = {"topLevelSite": cookie.partition_key, "hasCrossSiteAncestor": is_cross_site}
    if cookie.expires == UNTIL_CLOSED:
        del fields["expires"]
    if not cookie.domain:
        del fields["domain"], fields["path"]
    return fields


def _from_devtools(fields: dict[str, Any]) -> Cookie:
    partition = fields.get("partitionKey", {})
    flat = {
        "partitionKey": partition.get("topLevelSite"),
        "_crHasCrossSiteAncestor": partition.get("hasCrossSiteAncestor"),
        "expires": fields.get("expires") or UNTIL_CLOSED,
    }
    return msgspec.convert(fields | flat, Cookie)
