"""The demo shop behind a login, at one address. A test chooses its version, and may plant a bug."""

import http.server
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import parse_qs

from surefoot.demo import serve_shop

USER, PASSWORD, SESSION = "grace.hopper@example.org", "tulip-Quartz-81", "c00k1e-5e5510n-77aa"
_LOGIN = {
    "before": """<h1>Sign in</h1><form class="login" method="post" action="/login">
        <label for="login-email">Email</label><input id="login-email" name="user" type="email">
        <label for="login-password">Password</label><input id="login-password" name="password" type="password">
        <button class="btn btn-primary">Sign in</button></form>""",
    "after": """<main class="css-1d6ycw4"><h1>Sign in</h1><form class="css-3vn8ok" method="post" action="/login">
        <div class="css-j4e9ha"><label for=":r2:">Email</label><input id=":r2:" name="user" type="email"></div>
        <div class="css-j4e9ha"><label for=":r3:">Password</label><input id=":r3:" name="password" type="password"></div>
        <button class="css-1m4h7xe"><span>Sign in</span></button></form></main>""",
}


class GatedShop:
    def __init__(self, shop):
        self.shop, self.url = shop, ""
        self.show("before")

    def show(self, version, changes=(), broken_path=None):
        """`changes` are pairs of an old and a new text."""
        self.version, self.changes, self.broken_path = version, changes, broken_path


@contextmanager
def serve_gated_shop():
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.path == "/login" and parse_qs(body.decode()) == {"user": [USER], "password": [PASSWORD]}:
                self.answer(303, {"Location": "/", "Set-Cookie": f"visit={SESSION}"}, "")
            elif self.path == gated.broken_path:
                self.answer(
                    500, {"Content-Type": "text/html"}, "<!doctype html><h1>Something went wrong</h1>"
                )
            elif "." in self.path.partition("?")[0] or SESSION in self.headers.get("Cookie", ""):
                self.pass_on(body)
            else:
                styles = (
                    '<link rel="stylesheet" href="/static/base.css"><link rel="stylesheet" href="/style.css">'
                )
                self.answer(
                    200, {"Content-Type": "text/html"}, f"<!doctype html>{styles}{_LOGIN[gated.version]}"
                )

        do_POST = do_GET  # noqa: N815

        def pass_on(self, body):
            connection = HTTPConnection(getattr(shop, f"{gated.version}_url").removeprefix("http://"))
            connection.request(self.command, self.path, body or None)
            reply = connection.getresponse()
            headers = {
                name: value for name, value in reply.getheaders() if name in ("Content-Type", "Location")
            }
            greeting = f'<p data-visit="{SESSION}">Signed in as {USER.upper()}</p></header>'
            self.answer(reply.status, headers, reply.read().decode().replace("</header>", greeting))
            connection.close()

        def answer(self, status, headers, text):
            for old, new in gated.changes:
                text = text.replace(old, new)
            self.send_response(status)
            for name, value in {**headers, "Cache-Control": "no-store"}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, *args):
            pass

    with serve_shop() as shop, http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        gated = GatedShop(shop)
        gated.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield gated
        server.shutdown()
