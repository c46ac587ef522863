"""A loopback web site whose pages the tests write. `?delay=SECONDS` makes one slow."""

import http.server
import threading
import time
from contextlib import contextmanager, suppress


class Site:
    def __init__(self, port):
        self.origin = f"http://127.0.0.1:{port}"
        self.pages = {}
        self.headers = {}
        self.posts = []

    def put(self, html, path="/", headers=None):
        """Serves the markup at the path from now on, and returns its URL."""
        self.pages[path] = html if html.lstrip().lower().startswith("<!doctype") else f"<!doctype html>{html}"
        self.headers[path] = headers or {}
        return self.origin + path


@contextmanager
def serve_site():
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            path, _, query = self.path.partition("?")
            if query.startswith("delay="):
                time.sleep(float(query.removeprefix("delay=")))
            self.send_response(200 if path in site.pages else 404)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Cache-Control", "no-store")
            for name, value in site.headers.get(path, {}).items():
                self.send_header(name, value)
            self.end_headers()
            with suppress(ConnectionError):  # The browser may not have waited.
                self.wfile.write(site.pages.get(path, "").encode())

        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            site.posts.append(body.decode())
            self.do_GET()

        def log_message(self, *args):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site = Site(server.server_port)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        server.shutdown()
