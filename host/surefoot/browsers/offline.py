"""A browser that shows traced pages. It runs none of their scripts, and loads only what the trace holds."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from itertools import chain, repeat
from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from selenium.webdriver import ChromeOptions

from surefoot.browsers.devtools import DevTools, devtools_of
from surefoot.browsers.launch import quitting, start_browser
from surefoot.browsers.via_rebuilt import BUILDER, RebuiltElement, RebuiltFrame
from surefoot.errors import BrowserError
from surefoot.model.snapshot import Node, Snapshot, TypedValue

_FILE_ORIGIN = "http://files.invalid"
# Requests never get as far as these: they are a second lock.
_FLAGS = ("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server")
# Each is checked before each snapshot.
_MOST_KEPT_RESOURCES = 500
# Our own code reaches a frame through `eval`. No script of the page can run to call it.
_POLICY = "default-src 'none'; script-src 'unsafe-eval'; form-action 'none'; " + "; ".join(
    f"{kind}-src * data: 'unsafe-inline'" for kind in ("style", "img", "font")
)


class Resource(Struct, frozen=True):
    name: str
    """The same for the same bytes."""
    media_type: str


class Resources(Struct, frozen=True):
    find: Callable[[str], Resource | None]
    """None for an address that the trace has no answer for."""
    read: Callable[[str], bytes]


class OfflineBrowser:
    def __init__(self, devtools: DevTools) -> None:
        self._devtools = devtools
        tab = next(
            each for each in devtools.call("Target.getTargets")["targetInfos"] if each["type"] == "page"
        )
        self._session = devtools.call("Target.attachToTarget", targetId=tab["targetId"], flatten=True)[
            "sessionId"
        ]
        self._resources = Resources(lambda _: None, lambda _: b"")
        self._served: dict[str, Resource | None] = {}
        self._origin, self._viewport = "", (0, 0)
        self._shown: Snapshot | None = None
        devtools.on_event = self._answer
        self._call("Fetch.enable")
        self._call("Emulation.setScrollbarsHidden", hidden=True)

    def show(
        self, snapshot: Snapshot, resources: Resources, typed: Sequence[TypedValue]
    ) -> tuple[RebuiltFrame, RebuiltElement | None]:
        """The top frame, which masks `typed` in all that it reports, and the snapshot's target."""
        self._resources = resources
        has_moved_on = not self._shown or self._shown.url != snapshot.url
        address = urlsplit(snapshot.url)
        is_web = address.scheme in ("http", "https")
        origin = f"{address.scheme}://{address.netloc.rpartition('@')[2]}" if is_web else _FILE_ORIGIN
        if snapshot.viewport != self._viewport:
            width, height = self._viewport = snapshot.viewport
            size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            self._call("Emulation.setDeviceMetricsOverride", **size)
        is_stale = any(resources.find(url) not in (None, each) for url, each in self._served.items())
        if is_stale or origin != self._origin or (has_moved_on and len(self._served) > _MOST_KEPT_RESOURCES):
            self._start_anew(origin)
        changes, self._shown = _changes(snapshot, self._shown), None
        depth = self.evaluate(f"{BUILDER}.show(JSON.parse({_quoted(msgspec.json.encode(changes).decode())}))")
        self._shown = snapshot
        frame = top = RebuiltFrame(self, typed)
        for place in range(depth - 1):
            frame = frame.enter(frame.on_the_way(place))
        return top, frame.element(frame.on_the_way(depth - 1)) if depth else None

    def evaluate(self, expression: str) -> Any:
        reply = self._call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if fault := reply.get("exceptionDetails"):
            cause = fault.get("exception", {}).get("description") or fault["text"]
            raise BrowserError(f"The page could not be read: {cause.splitlines()[0]}")
        return reply["result"].get("value")

    def capture_screen(self, **options: object) -> bytes:
        return b64decode(self._call("Page.captureScreenshot", optimizeForSpeed=True, **options)["data"])

    def _start_anew(self, origin: str) -> None:
        """The browser would otherwise keep another trace's style sheet of the same address."""
        self._origin, self._shown = "", None
        self._served.clear()
        self._call("Network.clearBrowserCache")
        if fault := self._call("Page.navigate", url=f"{origin}/").get("errorText"):
            raise BrowserError(f"A page of {origin} cannot be shown: {fault}.")
        source = files(__package__).joinpath("rebuild.js").read_text("utf-8")
        self.evaluate(
            f"void ({BUILDER} = (() => {{{source}\nreturn createBuilder({_quoted(_FILE_ORIGIN)})}})())"
        )
        self._origin = origin

    def _answer(self, event: str, request: dict[str, Any], session: str) -> None:
        if event != "Fetch.requestPaused":
            return
        url = request["request"]["url"].replace(_FILE_ORIGIN, "file://", 1)
        if request["resourceType"] == "Document":
            status, body = 200, b"<!doctype html>"
            headers = {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": _POLICY}
        else:
            found = self._served[url] = self._resources.find(url)
            status, body = (200, self._resources.read(found.name)) if found else (404, b"")
            media_type = found.media_type if found and found.media_type.isprintable() else "text/plain"
            headers = {"Content-Type": media_type, "Access-Control-Allow-Origin": "*"}
        self._devtools.send(
            "Fetch.fulfillRequest",
            session,
            requestId=request["requestId"],
            responseCode=status,
            responseHeaders=[{"name": name, "value": value} for name, value in headers.items()],
            body=b64encode(body).decode(),
        )

    def _call(self, method: str, **params: object) -> dict[str, Any]:
        return self._devtools.call(method, self._session, **params)


@contextmanager
def offline_browser() -> Iterator[OfflineBrowser]:
    options = ChromeOptions()
    for flag in _FLAGS:
        options.add_argument(flag)
    driver = start_browser(options=options)
    with quitting(driver), devtools_of(driver) as devtools:
        yield OfflineBrowser(devtools)


def _changes(now: Snapshot, before: Snapshot | None) -> dict[str, object]:
    """The snapshot, with None for each node that is as it was. The top frame's id differs between traces."""
    earlier = before.documents | {now.top: before.documents[before.top]} if before else {}
    documents = {
        frame: asdict(each) | {"root": _changed(each.root, earlier[frame].root if frame in earlier else None)}
        for frame, each in now.documents.items()
    }
    return asdict(now) | {"documents": documents}


def _changed(now: Node | str, before: Node | str | None) -> object:
    if now == before:
        return None
    if not (isinstance(now, Node) and isinstance(before, Node)):
        return now
    return now.tag, now.attributes, [*map(_changed, now.children, chain(before.children, repeat(None)))]


def _quoted(text: str) -> str:
    return msgspec.json.encode(text).decode()
