import os
import shutil
import signal

from surefoot.flows.file import load_flow
from tests.extension.recorder import Recorder
from tests.extension.user import user_at_browser
from tests.flows.recording.outline import outline

HANG_THEN_RECOVER = """return (async () => {
  const { askHost } = await import("/background/host.js");
  window.ask = (timeout) => askHost({ type: "view" }, timeout).then(() => "answered", ({ code }) => code);
  return ask();
})()"""


def test_a_missing_host_is_shown_with_its_fix_and_one_that_hangs_is_replaced(tmp_path):
    with user_at_browser(tmp_path, with_host=False) as user:
        user.open_popup()
        user.sees("#problem", "not installed")
        assert user.find("#problem code").text == "python3 install_host.py"
        user.install_host()
        user.find("#retry").click()
        user.sees("#chain", "Pick an element on the page")
        assert not user.find("#problem").is_displayed()

        assert user.run_in_extension(HANG_THEN_RECOVER) == "answered"
        frozen = user.host_pid()
        os.kill(frozen, signal.SIGSTOP)
        try:
            assert user.run("return ask(200)") == "host_timeout"
        finally:
            os.kill(frozen, signal.SIGCONT)
        assert user.run("return ask()") == "answered"
        assert user.host_pid() != frozen


def test_a_killed_host_is_replaced_and_the_last_pick_is_kept(user, site):
    user.start_picking(site.put('<button id="one">Before</button> <button id="two">After</button>'))
    user.click("#one")
    user.card_says('button "Before"')

    os.kill(user.host_pid(), signal.SIGKILL)
    user.open_popup()
    assert user.find("#chain h2").text == 'button "Before"'

    user.to_page()
    os.kill(user.host_pid(), signal.SIGKILL)
    user.click("#two")
    user.card_says('button "After"')


def test_a_request_that_the_host_dies_on_is_put_to_a_new_host(user, site):
    user.start_picking(site.put("<button>Midway</button>"))
    frozen = user.host_pid()
    os.kill(frozen, signal.SIGSTOP)
    try:
        user.click("button")
    finally:
        os.kill(frozen, signal.SIGKILL)
    user.card_says('button "Midway"')


def test_a_message_over_the_limit_is_refused_in_words(user):
    problem = user.run_in_extension("""return import("/background/host.js")
        .then(({ askHost }) => askHost({ type: "choose_dialect", dialect: "x".repeat(2 ** 26) }))
        .catch(({ code, message }) => ({ code, message }))""")
    assert (problem["code"], "64 MiB" in problem["message"]) == ("too_large", True)


def test_steps_wait_in_the_browser_while_the_journal_cannot_be_written(recorder, user, site):
    user.home.mkdir(exist_ok=True)
    shutil.rmtree(user.home / "recordings", ignore_errors=True)
    (user.home / "recordings").touch()
    recorder.start(site.put("<button>Kept</button>"))
    recorder.click("button")
    recorder.press_in_popup("#stop", closes=False)
    user.sees("#problem", "The browser keeps the steps")
    recorder.close_popup()
    # The panel may have shown that before Stop was through. This one takes its turn after it.
    assert "problem" in user.worker_reply("stop_recording")
    (user.home / "recordings").unlink()
    assert outline(recorder.stop_and_load()) == [("navigate", "/"), ("click", "Kept")]


def test_the_steps_and_the_pick_of_a_killed_browser_are_there_when_it_starts_again(tmp_path, site):
    with user_at_browser(tmp_path) as user:
        user.start_picking(site.put("<button>Before</button>"))
        user.click("button")
        user.card_says('button "Before"')
        recorder = Recorder(user)
        recorder.start_directly()
        recorder.click("button")
        recorder.open_flows()
        user.sees(".step:nth-child(2)", "Before")
        browser = int((tmp_path / "profile/SingletonLock").readlink().name.rpartition("-")[2])
        os.kill(browser, signal.SIGKILL)
    with user_at_browser(tmp_path) as user:
        assert user.run_in_extension("return chrome.scripting.getRegisteredContentScripts()") == []
        assert user.ask_host("view")["pick"]["description"] == 'button "Before"'
        Recorder(user).press_in_popup(".recover", closes=False)
        user.find(".flow .rename")
        assert not user.find_all(".recover")
    (flow,) = (user.home / "flows").glob("*.json")
    assert outline(load_flow(flow)) == [("navigate", "/"), ("click", "Before")]
