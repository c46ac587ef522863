"""A site behind a sign-in, which notes each request. Its second origin stands for an identity provider."""

import http.server
import secrets
import threading
from contextlib import contextmanager
from http.cookies import SimpleCookie
from urllib.parse import parse_qs

from surefoot.flows import steps as s
from tests.flows.replaying.player import css, write_flow

PASSWORD = "hunter2-of-ann"
_PAGES = {
    "/in": "<form method=post><input type=password name=password><button>Sign in</button></form>",
    "/provider": "<script>localStorage.note = 'provider'; location.replace('{origin}/welcome')</script>",
    "/welcome": "<script>localStorage.note = 'é\\ud83d'; sessionStorage.note = 'tab'; location.replace('/')</script>",
    "/": """<h1>{user}</h1><p id=stored></p><p id=echo>{cookie} {password}</p>
        <button onclick="localStorage.clear(); sessionStorage.clear(); location.reload()">Forget</button>
        <script>
        stored.textContent = [localStorage, sessionStorage].map((each) => JSON.stringify(each.getItem("note")))
        </script>""",
}


class Members:
    def __init__(self, origin, provider):
        self.origin, self.provider = origin, provider
        self.sessions, self.requests = [], []

    def sign_in_flow(self, path, **fields):
        password = s.Fill(target=css("input"), value=s.Variable(variable="PASSWORD", secret=True))
        return write_flow(
            path, self, password, s.Click(target=css("button")), SIGNED_IN, start="/in", **fields
        )


def reads(selector, text):
    return s.ExpectText(target=css(selector), text=text)


SIGNED_IN = reads("h1", "Ann")


@contextmanager
def serve_members():
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            site.requests.append(self.path)
            cookie = getattr(SimpleCookie(self.headers["Cookie"]).get("id"), "value", "")
            user = "Ann" if cookie in site.sessions else "Nobody"
            page = _PAGES.get(self.path, "").format(user=user, cookie=cookie, password=PASSWORD, **vars(site))
            self.answer(200, page, {})

        def do_POST(self):
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            if form.get("password") != [PASSWORD]:
                return self.answer(200, "<h1>Refused</h1>", {})
            # Too short for the page script to take it for a token.
            site.sessions.append(session := f"id-{secrets.token_hex(4)}")
            headers = {"Set-Cookie": f"id={session}; HttpOnly", "Location": f"{site.provider}/provider"}
            return self.answer(303, "", headers)

        def answer(self, status, page, headers):
            self.send_response(status)
            for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(f"<!doctype html><link rel=icon href=data:,>{page}".encode())

        def log_message(self, *args):
            pass

    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as first,
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as second,
    ):
        site = Members(*(f"http://127.0.0.1:{each.server_port}" for each in (first, second)))
        for server in (first, second):
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        first.shutdown()
        second.shutdown()
