"""Stopping and pausing a recording while a page cannot answer."""

from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from selenium.common import WebDriverException

from surefoot.flows.file import load_flow
from tests.extension.recorder import PAGE_IS_BUSY, Recorder
from tests.extension.user import user_at_browser
from tests.flows.recording.outline import outline

# Digits are held back until the field is left.
PAGE = "<input aria-label=Amount> <button>Go</button>"
STORED = "return chrome.storage.session.get()"
# Started from the extension's tab, since the driver would wait for a page that is blocked.
BLOCK = """chrome.tabs.query({ index: 0 }).then(([{ id }]) => chrome.scripting.executeScript({
  target: { tabId: id },
  args: [arguments[0]],
  func: (address) => {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
  },
}))"""


@contextmanager
def page_blocked(user):
    """The page runs nothing, as under an alert, while it waits for a request that is answered afterwards."""
    asked, released = Event(), Event()

    class Held(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.set()
            released.wait()

    with ThreadingHTTPServer(("127.0.0.1", 0), Held) as server:
        Thread(target=server.handle_request, daemon=True).start()
        user.run_in_extension(BLOCK, f"http://127.0.0.1:{server.server_port}/")
        try:
            user.wait(asked.is_set)
            yield
        finally:
            released.set()


def test_typing_that_a_busy_page_holds_back_is_waited_for_and_never_dropped(recorder, user, site):
    recorder.start_directly(site.put(PAGE))
    recorder.fill("input", "120")
    with page_blocked(user):
        assert PAGE_IS_BUSY in user.worker_reply("stop_recording")["problem"]["message"]
    assert outline(recorder.stop_and_load())[1:] == [("fill", "Amount", "120")]


def test_a_page_that_cannot_answer_and_holds_nothing_back_does_not_hold_up_stop(recorder, user, site):
    recorder.start_directly(site.put(PAGE))
    recorder.fill("input", "120")
    recorder.click("button")
    recorder.wait_for_step("Go")
    with page_blocked(user):
        assert user.ask_worker("stop_recording")


def test_typing_that_a_crashed_page_held_back_is_marked_as_not_recorded(tmp_path, site):
    with user_at_browser(tmp_path) as user:
        recorder = Recorder(user)
        recorder.start_directly(site.put(PAGE))
        recorder.fill("input", "120")
        user.wait(lambda: any(key.startswith("typing") for key in user.run_in_extension(STORED)))
        user.to_page()
        with suppress(WebDriverException):
            user.driver.execute_cdp_cmd("Page.crash", {})
        name = user.ask_worker("stop_recording")
    assert "crashed" in load_flow(user.home / "flows" / f"{name}.json").steps[-1].reason
