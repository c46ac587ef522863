import struct
import subprocess
import sys

import pytest

from tests.messaging.host import BY_ID, SAVE_BUTTON
from tests.plain_words import without_a_model


def with_handler(expression):
    return f"import os, surefoot.messaging.handlers as h; h.handle = lambda *_: {expression}"


def test_greets_and_leaves_quietly_when_the_browser_does(host):
    assert host.ask("hello", protocol=1) == {"id": 1, "type": "result", "result": None, "protocol": 1}
    assert host.finish() == (0, b"", b"")


def test_the_greeting_needs_nothing_slow_to_import():
    listing = "import sys, surefoot.messaging.dispatch; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    assert not {"pydantic", "selenium", "logging", "platformdirs", "surefoot.chains"} & set(loaded)


def test_another_protocol_is_refused_with_both_numbers(host):
    reply = host.ask("hello", protocol=7)
    assert reply["code"] == "wrong_protocol"
    assert "protocol 7 and the host speaks 1" in reply["message"]


def test_unreadable_messages_get_an_error_and_the_host_carries_on(host):
    ids_by_payload = {
        b"": None,
        b"{not json": None,
        b"\xff\xfe": None,
        b"[1]": None,
        b'{"id": "x", "type": "view"}': None,
        b'{"x": ' + b"[" * 100_000: None,
        b'{"id": 2}': 2,
        b'{"id": 3, "type": "dance"}': 3,
        b'{"id": 4, "type": "picked", "capture": {}}': 4,
        b'{"id": 5, "type": "' + b"x" * 2_000_000 + b'"}': 5,
    }
    for payload, id in ids_by_payload.items():
        host.send_bytes(payload)
        reply = host.receive()
        assert (reply["id"], reply["type"], reply["code"]) == (id, "error", "bad_message")
    assert host.still_answers()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"\5\0", "ended 2 bytes into a frame's length"),
        (struct.pack("=I", 50) + b"{}", "ended 2 bytes into a frame of 50"),
        (struct.pack("=I", 2**31), "over the limit"),
    ],
)
def test_a_broken_frame_ends_the_host_with_the_reason_logged(host, home, data, reason):
    host.write(data)
    assert host.finish() == (2, b"", b"")
    assert reason in (home / "host.log").read_text()


def test_a_handler_that_fails_is_logged_and_the_host_carries_on(start_host, home):
    host = start_host(with_handler("1 / 0"))
    reply = host.ask("view")
    assert reply["code"] == "internal"
    assert str(home / "host.log") in reply["message"]
    assert "ZeroDivisionError" in (home / "host.log").read_text()
    assert host.still_answers()


def test_stray_output_stays_out_of_the_frames(start_host):
    host = start_host(with_handler("[print('from Python', flush=True), os.write(1, b'from C')]"))
    assert host.ask("view")["type"] == "result"
    assert host.finish() == (0, b"", b"from Python\nfrom C")


def test_a_reply_that_chrome_would_refuse_becomes_an_error(start_host):
    host = start_host(with_handler("'x' * 2**20"))
    assert host.ask("view")["code"] == "too_large"
    assert host.still_answers()


def test_a_pick_is_answered_with_its_best_locator_in_every_dialect(host):
    card = host.ask("picked", capture=SAVE_BUTTON)["result"]
    view = host.ask("view")["result"]
    assert card["description"] == view["pick"]["description"] == 'button "Save"'
    assert card["best"] == view["pick"]["locators"][0]
    for dialect, face in card["faces"].items():
        host.ask("choose_dialect", dialect=dialect)
        first, *others = host.ask("view")["result"]["pick"]["locators"]
        assert (face["code"], face["more"]) == (first["code"][dialect]["text"], len(others))
        assert (face["percent"], face["ordinary_percent"]) == (first["percent"], first["ordinary_percent"])
    assert card["faces"]["css"]["code"] == "#save"


def test_a_dialect_that_can_write_nothing_says_why_once(host):
    host.ask("choose_dialect", dialect="css")
    card = host.ask("picked", capture=SAVE_BUTTON | {"frames": [SAVE_BUTTON["element"]]})["result"]
    pick = host.ask("view")["result"]["pick"]
    assert "cannot enter a frame" in pick["no_code"]
    assert (card["faces"]["css"]["code"], card["faces"]["css"]["warnings"]) == (None, [pick["no_code"]])
    assert pick["headings"][0] == "Fallbacks at run time"
    assert all(each["matches"] is None for each in pick["locators"])


def test_the_pick_and_the_dialect_outlive_a_killed_host(start_host):
    first = start_host()
    first.ask("picked", capture=SAVE_BUTTON)
    first.ask("choose_dialect", dialect="xpath")
    before = first.ask("view")["result"]
    first.process.kill()
    assert before["dialect"] == "xpath"
    assert start_host().ask("view")["result"] == before


def test_an_unknown_dialect_is_refused_and_not_kept(host):
    assert host.ask("choose_dialect", dialect="cobol")["code"] == "bad_input"
    assert host.ask("view")["result"]["dialect"] == "playwright-python"


@pytest.mark.parametrize("content", [b'{"last_pick": {"loc', b"\xff", b'{"dialect": "cobol"}'])
def test_a_damaged_state_file_gives_an_empty_popup(start_host, home, content):
    home.mkdir()
    (home / "popup.json").write_bytes(content)
    view = start_host().ask("view")["result"]
    assert (view["pick"], view["dialect"]) == (None, "playwright-python")


def test_picking_works_when_the_state_cannot_be_saved(start_host, home):
    (home / "popup.json").mkdir(parents=True)
    host = start_host()
    host.ask("picked", capture=SAVE_BUTTON)
    assert host.ask("view")["result"]["pick"]["description"] == 'button "Save"'
    assert "not saved" in (home / "host.log").read_text()


def test_highlighting_walks_into_frames_by_calling_the_extension(host):
    locator = {**BY_ID, "frames": [{"target": {"by": "markup", "tag": "iframe"}}]}
    host.send("highlight", tab=8, locator=locator)
    calls = [host.answer_call(result) for result in ([31], 5, [41, 42], None)]
    assert [(call["tab"], call["frame"], call["method"]) for call in calls] == [
        (8, 0, "locate"),
        (8, 0, "enter"),
        (8, 5, "locate"),
        (8, 5, "highlight"),
    ]
    assert calls[-1]["args"] == [[41, 42]]
    assert host.receive()["result"] == 2


def test_quick_requests_are_answered_in_order_while_a_page_is_slow(host):
    host.send("highlight", id=1, tab=8, locator=BY_ID)
    call = host.receive()
    for id in range(2, 12):
        host.send("view", id=id)
    assert [host.receive()["id"] for _ in range(10)] == list(range(2, 12))
    host.send("return", call["id"], error="The page was closed.")
    reply = host.receive()
    assert (reply["id"], reply["code"], reply["message"]) == (1, "page", "The page was closed.")


def test_a_page_that_never_answers_is_given_up_on(start_host):
    host = start_host("import surefoot.messaging.connection as c; c.CALL_TIMEOUT_SECONDS = 0.05")
    call = host.ask("highlight", tab=8, locator=BY_ID)
    assert "did not answer" in host.receive()["message"]
    host.send("return", call["id"], json="[]")
    assert host.still_answers()


def test_the_host_ends_with_the_browser_even_while_it_waits_for_a_page(host):
    assert host.ask("highlight", tab=8, locator=BY_ID)["type"] == "call"
    assert host.finish() == (0, b"", b"")


def test_an_invalid_selector_is_refused_without_asking_the_page(host):
    assert host.ask("try_selector", tab=8, selector="###")["code"] == "bad_input"


def test_a_check_before_any_pick_says_what_to_do(host):
    assert "Pick an element first" in host.ask("check", tab=8)["message"]


def test_nothing_of_the_search_is_imported_until_the_first_one(start_host):
    host = start_host("import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))")
    host.ask("picked", capture=SAVE_BUTTON)
    assert [host.ask(each)["type"] for each in ("view", "search_view", "flows")] == ["result"] * 3
    loaded = set(host.finish()[2].decode().split())
    assert "surefoot.messaging.searches" in loaded
    assert not {"numpy", "onnxruntime", "surefoot.search"} & loaded


@pytest.mark.parametrize("slow", ["encoding.load_encoder", "finding.search"])
def test_a_pick_is_answered_while_a_search_never_ends(start_host, home, slow):
    without_a_model(home)
    host = start_host(
        "import threading; from surefoot.search import encoding, finding\n"
        f"{slow} = lambda *_: threading.Event().wait()"
    )
    assert host.ask("search", tab=8, words="save")["result"]["state"] == "working"
    assert host.ask("picked", capture=SAVE_BUTTON)["result"]["description"] == 'button "Save"'
    assert host.ask("search_view")["result"]["state"] == "working"
    assert host.finish()[0] == 0


@pytest.mark.parametrize(("words", "cause"), [("save", "/no/such/folder"), (" ", "Say in words")])
def test_a_search_that_fails_says_why_once(host, home, words, cause):
    home.mkdir()
    (home / "surefoot.toml").write_text('[search]\nmodel = "/no/such/folder"\n')
    reply = host.ask("search", tab=8, words=words)
    while reply["type"] == "result":
        reply = host.ask("search_view")
    assert (reply["code"], cause in reply["message"]) == ("bad_input", True)
    assert host.ask("search_view")["result"] is None


def test_a_match_of_no_search_is_refused(host):
    assert "Search again" in host.ask("open_match", tab=8, ref=1)["message"]
