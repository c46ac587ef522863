"""Pages on which it is clear what words mean, and a model hub that is slow."""

import http.server
import json
import threading
from contextlib import contextmanager


def shop(*products):
    cards = "".join(
        f"<article><h2>{each}</h2><button onclick=\"window.bought = '{each}'\">Add to cart</button></article>"
        for each in products
    )
    return f"<main><h1>Shop</h1>{cards}<label>Email <input type=email></label></main>"


SHOP = shop("Laptop", "Phone", "Camera")
TWINS = "<p><button onclick='window.bought = 1'>Download</button> <button onclick='window.bought = 2'>Download</button></p>"
NONSENSE = "zebra migration chart"


def without_a_model(home):
    home.mkdir(exist_ok=True)
    (home / "surefoot.toml").write_text('[search]\nmodel = "none"\n')


@contextmanager
def stalling_hub(monkeypatch, cache):
    """Lists a model of 23 MB and holds back its files. Yields the event that makes the download fail."""
    give_up = threading.Event()
    sizes = {"config.json": 10, "tokenizer.json": 10, "onnx/model_quantized.onnx": 23_000_000}
    listing = {"id": "any", "siblings": [{"rfilename": name} for name in sizes]}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if "/resolve/" in self.path:
                give_up.wait()
                self.send_error(403)
                return
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(listing).encode())

        def do_HEAD(self):
            self.send_response(200)
            self.send_header(
                "Content-Length", str(sizes[self.path.partition("/resolve/")[2].partition("/")[2]])
            )
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", "b" * 40)
            self.end_headers()

        def log_message(self, *args):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(cache))
        monkeypatch.setenv("HF_HUB_OFFLINE", "0")
        monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "120")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        try:
            yield give_up
        finally:
            give_up.set()
            server.shutdown()


def embedded_by(encoder, monkeypatch):
    """A list that grows by each text that the encoder computes, rather than takes from its cache."""
    texts, embed = [], encoder._embed
    monkeypatch.setattr(encoder, "_embed", lambda new: texts.extend(new) or embed(new))
    return texts
