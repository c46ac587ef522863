import os
import signal

from tests.extension.user import user_at_browser

HANG_THEN_RECOVER = """return (async () => {
  const { askHost } = await import("/background/host.js");
  window.ask = (timeout) => askHost({ type: "view" }, timeout).then(() => "answered", ({ code }) => code);
  return ask();
})()"""


def test_a_missing_host_is_shown_with_the_command_that_installs_it(tmp_path):
    with user_at_browser(tmp_path, with_host=False) as user:
        user.open_popup()
        user.sees("#problem", "not installed")
        assert user.find("#problem code").text == "python3 install_host.py"
        user.install_host()
        user.find("#retry").click()
        user.sees("#chain", "Pick an element on the page")
        assert not user.find("#problem").is_displayed()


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


def test_a_host_that_hangs_times_out_and_is_replaced(tmp_path):
    with user_at_browser(tmp_path) as user:
        assert user.run_in_extension(HANG_THEN_RECOVER) == "answered"
        frozen = user.host_pid()
        os.kill(frozen, signal.SIGSTOP)
        try:
            assert user.run("return ask(200)") == "host_timeout"
        finally:
            os.kill(frozen, signal.SIGCONT)
        assert user.run("return ask()") == "answered"
        assert user.host_pid() != frozen
