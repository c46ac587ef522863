"""Serves one built form on the loopback address, and keeps what is submitted."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

Values = dict[str, object]

_PAGE = b"""<!doctype html><html lang="en"><meta charset="utf-8"><title>New order</title>
<link rel="stylesheet" href="/app.css"><main></main><script src="/app.js"></script></html>"""


class Site(NamedTuple):
    url: str
    submitted: list[Values]


@contextmanager
def serve(bundle: Path) -> Iterator[Site]:
    submitted: list[Values] = []
    files = {
        "/": ("text/html", _PAGE),
        "/app.js": ("text/javascript", (bundle / "app.js").read_bytes()),
        "/app.css": ("text/css", (bundle / "app.css").read_bytes()),
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.answer(200 if self.path in files else 404, *files.get(self.path, ("text/plain", b"")))

        def do_POST(self) -> None:
            submitted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.answer(200, "application/json", b"{}")

        def answer(self, status: int, kind: str, body: bytes) -> None:
            with suppress(ConnectionError):  # The browser may not have waited.
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield Site(f"http://127.0.0.1:{server.server_port}", submitted)
        finally:
            server.shutdown()
