"""Folders, downloads from a hub on the loopback address, and what happens when they fail."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
from huggingface_hub import constants
from huggingface_hub.hf_api import api as hub_api
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import save_file

from surefoot import InputError
from surefoot.search.encoding import DEFAULT_MODEL, fetching, load_encoder, loading

FALLBACK = "hashed n-grams"
COMMIT = "a" * 40


@pytest.fixture(scope="module")
def default_folder():
    return fetching.fetch(DEFAULT_MODEL, None, surely_exists=True)


@pytest.fixture(scope="module")
def files(default_folder):
    """A model that loads at once: a vector for each token, and no layers."""
    table = np.random.default_rng(0).normal(size=(30522, 4)).astype(np.float32)
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["states"])],
        "tiny",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, ["texts", "tokens", 4])],
        [numpy_helper.from_array(table, "table")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    tokenizer = (default_folder / "tokenizer.json").read_bytes()
    return {"config.json": b"{}", "tokenizer.json": tokenizer, "onnx/model.onnx": model.SerializeToString()}


@pytest.fixture
def folder(files, tmp_path):
    for name, content in files.items():
        (tmp_path / "model" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "model" / name).write_bytes(content)
    return tmp_path / "model"


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append(self.headers)
        hub.paths.append(self.path)
        revision, _, name = self.path.partition("/resolve/")[2].partition("/")
        if hub.is_silent:
            hub.closing.wait()
            return
        listing = {"id": "a/b", "sha": COMMIT, "siblings": [{"rfilename": each} for each in hub.files]}
        body = hub.files[name] if name else json.dumps(listing).encode()
        self.send_response(403 if self.command == "GET" and name == hub.refused else hub.status)
        if hub.status == 404:
            self.send_header("X-Error-Code", "RepoNotFound")
        self.send_header("X-Repo-Commit", COMMIT if revision == "main" else revision)
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def hub(files, tmp_path, monkeypatch):
    """The only hub that these tests know, with empty caches."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.requests, server.status, server.refused = dict(files), [], 200, None
        server.is_silent, server.closing, server.paths = False, threading.Event(), []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(hub_api, "endpoint", server.url)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", server.url + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(loading, "_encoders", {})
        monkeypatch.setattr(loading, "_retry_at", {})
        yield server
        server.closing.set()
        server.shutdown()


def load_anew(model):
    loading._encoders.clear()
    return load_encoder(str(model))


def in_a_new_process(hub, tmp_path, **variables):
    program = f"""
import os, sys
def watch(event, args):
    if event == "import" and args[0].startswith("onnxruntime"):
        assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
sys.addaudithook(watch)
from surefoot.search.encoding import load_encoder
print(load_encoder("{DEFAULT_MODEL}").notice, end="")
"""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "ORT_"))}
    environment = {**inherited, "HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path), **variables}
    return subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True, check=True
    )


def test_the_first_use_downloads_visibly_and_anonymously_and_the_next_asks_nothing(hub, tmp_path):
    first = in_a_new_process(hub, tmp_path, HF_TOKEN="hf_made_up")
    assert first.stdout == ""
    assert f"Downloading {DEFAULT_MODEL}: 1 of 1 MB" in first.stderr
    assert hub.requests
    assert not any(
        "Authorization" in headers or "agent/" in headers["User-Agent"] for headers in hub.requests
    )
    # A listing, then two looks and a download for each file: nothing else is asked or reported.
    assert len(hub.requests) <= 1 + 3 * len(hub.files)
    hub.requests.clear()
    second = in_a_new_process(hub, tmp_path)
    assert (second.stdout, second.stderr, hub.requests) == ("", "", [])


def test_the_default_model_is_asked_for_at_its_pinned_revision(hub):
    assert load_encoder(DEFAULT_MODEL, lambda *_: None).notice == ""
    assert hub.paths
    assert all(fetching.REVISIONS[DEFAULT_MODEL] in path for path in hub.paths)


def test_offline_the_fallback_answers_with_the_cause_and_the_fix(hub, tmp_path):
    notice = in_a_new_process(hub, tmp_path, HF_HUB_OFFLINE="1").stdout
    for part in (FALLBACK, f"{DEFAULT_MODEL} could not be downloaded", "offline mode", "[search] model"):
        assert part in notice
    assert hub.requests == []


def test_progress_rises_to_the_size_of_all_files(files, capfd):
    reports = []
    assert load_encoder("a/b", lambda *report: reports.append(report)).name == "a/b"
    total = sum(map(len, files.values()))
    assert (reports[0], reports[-1]) == ((0, total), (total, total))
    assert len(reports) > 2
    assert reports == sorted(reports)
    assert capfd.readouterr() == ("", "")


def test_a_xet_download_counts_each_byte_once():
    from huggingface_hub.utils._xet_progress_reporting import XetDownloadProgressReporter

    reports = []
    bar = fetching.bar_reporting_to(lambda *report: reports.append(report), 10, 110)
    with XetDownloadProgressReporter(
        reconstruction_desc="", total=100, log_level=0, tqdm_class=bar
    ) as reporter:
        for received, written in [(30, 0), (60, 30), (80, 60), (90, 100)]:
            reporter.update_progress(
                SimpleNamespace(
                    total_bytes=100,
                    total_bytes_completed=written,
                    total_transfer_bytes_completed=received,
                    total_bytes_completion_rate=1,
                    total_transfer_bytes_completion_rate=1,
                )
            )
    assert reports == [(40, 110), (70, 110), (90, 110), (100, 110)]


def test_threads_that_load_together_share_one_encoder():
    with ThreadPoolExecutor(4) as pool:
        (encoder,) = set(pool.map(load_encoder, ["a/b"] * 4))
    assert encoder.name == "a/b"


def test_a_hub_that_is_down_is_asked_once_and_again_later(hub, monkeypatch):
    hub.status = 503
    assert "503" in load_encoder("a/b").notice
    hub.status = 200
    assert (load_encoder("a/b").name, len(hub.requests)) == (FALLBACK, 1)
    later = loading.time.monotonic() + loading.RETRY_SECONDS
    monkeypatch.setattr(loading, "time", SimpleNamespace(monotonic=lambda: later))
    assert load_encoder("a/b").name == "a/b"
    assert load_encoder("a/b") is load_encoder("a/b")


def test_a_hub_that_never_answers_is_given_up(hub, monkeypatch):
    monkeypatch.setattr(fetching, "ANSWER_SECONDS", 0.1)
    hub.is_silent = True
    assert "timed out" in load_encoder("a/b").notice


def test_a_download_that_failed_halfway_is_finished_the_next_time(hub):
    hub.refused = "onnx/model.onnx"
    assert "could not be downloaded" in load_encoder("a/b").notice
    hub.refused = None
    assert load_anew("a/b").name == "a/b"


def test_an_unknown_name_is_an_error_but_a_denied_default_is_not(hub):
    hub.status = 404
    with pytest.raises(InputError, match='"a/b" is neither a folder nor a public model'):
        load_encoder("a/b")
    assert load_encoder(DEFAULT_MODEL).name == FALLBACK


def test_a_repository_without_weights_is_an_error(hub):
    del hub.files["onnx/model.onnx"]
    with pytest.raises(InputError, match=r"a/b on Hugging Face .* none of .*model\.safetensors"):
        load_encoder("a/b")


@pytest.mark.parametrize(
    "model",
    ["", "/no/such/folder", "./gone", "~nobody-here/model", "C:\\models", "a--b", "x" * 5000, "a\0"],
    ids=range(8),
)
def test_a_setting_that_names_nothing_is_an_error_without_a_request(hub, model):
    with pytest.raises(InputError, match="neither a folder"):
        load_encoder(model)
    assert hub.requests == []


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "onnx/model.onnx"])
def test_a_folder_that_lacks_a_file_is_an_error_that_names_it(folder, name):
    (folder / name).unlink()
    with pytest.raises(InputError, match=f"holds no model.*{name}"):
        load_encoder(str(folder))


@pytest.mark.parametrize("name", ["onnx/model.onnx", "model.onnx", "model_quantized.onnx"])
def test_a_folder_needs_no_hub(hub, folder, name):
    (folder / "onnx/model.onnx").rename(folder / name)
    assert np.shape(load_encoder(str(folder)).passages(["Save"])) == (1, 4)
    assert hub.requests == []


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "onnx/model.onnx"])
def test_a_damaged_download_gives_the_fallback_and_names_what_to_delete(hub, tmp_path, name, capfd):
    hub.files[name] = hub.files[name][: len(hub.files[name]) // 2]
    notice = load_encoder("a/b", lambda *_: None).notice
    assert "a/b could not be loaded" in notice
    assert f"Delete {tmp_path / 'hub/models--a--b'} " in notice
    assert capfd.readouterr() == ("", "")


def test_damaged_safetensors_give_the_fallback(folder):
    (folder / "onnx/model.onnx").rename(folder / "model.safetensors")
    assert "could not be loaded" in load_encoder(str(folder)).notice


def test_safetensors_of_another_architecture_are_an_error(folder):
    (folder / "onnx/model.onnx").unlink()
    save_file({"weight": np.zeros(1)}, folder / "model.safetensors")
    (folder / "config.json").write_text('{"model_type": "mpnet"}')
    with pytest.raises(InputError, match=r'its model_type is "mpnet".*ONNX export'):
        load_encoder(str(folder))


def test_a_conversion_is_kept_and_redone_if_damaged(default_folder, tmp_path):
    before = load_anew(default_folder).queries(["Save"])
    (converted,) = (tmp_path / "assets/surefoot").iterdir()
    written = converted.stat().st_mtime_ns
    assert load_anew(default_folder).notice == ""
    assert converted.stat().st_mtime_ns == written
    converted.write_bytes(b"damaged")
    assert np.array_equal(load_anew(default_folder).queries(["Save"]), before)


def test_a_cache_that_cannot_be_written_gives_the_fallback_and_the_fix(default_folder, tmp_path):
    (tmp_path / "assets").write_text("not a folder")
    assert "HF_ASSETS_CACHE" in load_encoder(str(default_folder)).notice
