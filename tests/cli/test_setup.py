import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import pytest
from selenium.webdriver.support.ui import WebDriverWait

SUREFOOT = [sys.executable, "-m", "surefoot"]


@pytest.fixture(autouse=True)
def no_display_and_no_real_config(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)


@pytest.fixture
def display(no_display_and_no_real_config, monkeypatch):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        monkeypatch.setenv("DISPLAY", f":{xvfb.stdout.readline().strip()}")
        yield
        xvfb.terminate()


def run(*arguments):
    return subprocess.run([*SUREFOOT, *arguments], capture_output=True, text=True, timeout=120)


@contextmanager
def running(*arguments):
    """The command, in a process group of its own, once it has said how to stop it; and what it said."""
    with subprocess.Popen(
        [*SUREFOOT, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        # A shell's background jobs inherit a Ctrl-C that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            said = ""
            while "Ctrl-C" not in said:
                line = process.stdout.readline()
                assert line, said
                said += line
            yield process, said
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def assert_ends_cleanly(process):
    def group_is_gone(_):
        listing = subprocess.run(
            ["ps", "-o", "stat=", "-s", str(process.pid)], capture_output=True, text=True
        )
        return all(state.startswith("Z") for state in listing.stdout.split())

    assert process.wait(60) == 0
    WebDriverWait(None, 20, 0.1).until(group_is_gone)
    assert process.stdout.read() == ""


def test_prints_its_version():
    assert re.fullmatch(r"surefoot \d+\.\d+\.\d+\n", run("--version").stdout)


def test_an_error_is_one_plain_message_and_exit_2(monkeypatch):
    monkeypatch.setenv("SUREFOOT_BROWSER", "[/bold]")
    result = run("open")
    assert (result.returncode, result.stdout) == (2, "")
    assert re.fullmatch(r"SUREFOOT_BROWSER is '\[/bold\]'.*\n", result.stderr)


def test_the_doctor_agrees_after_install_and_disagrees_after_uninstall(tmp_path):
    assert run("install").returncode == 0
    assert len(list(tmp_path.glob("config/**/dev.surefoot.host.json"))) == 4
    healthy = run("doctor")
    assert healthy.returncode == 0, healthy.stdout
    assert run("install", "--uninstall").stdout.count("Removed") == 4
    sick = run("doctor")
    assert sick.returncode == 1
    assert "Run `surefoot install`." in sick.stdout


def test_open_without_a_display_says_so_checks_the_host_and_prints_a_chain(home, tmp_path):
    result = run("open")
    assert (result.returncode, result.stderr) == (0, "")
    assert "no display" in result.stdout
    assert "the host answers" in result.stdout
    assert 'get_by_role("article")' in result.stdout
    assert {file.parents[1] for file in tmp_path.rglob("dev.surefoot.host.json")} == {home / "profile"}


def test_open_names_a_site_that_is_down():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        result = run("open", "--headless", f"127.0.0.1:{not_listening.getsockname()[1]}")
    assert result.returncode == 2
    assert "ERR_CONNECTION_REFUSED" in result.stderr


def test_open_takes_a_files_path(tmp_path):
    page = tmp_path / "my page.html"
    page.write_text("<h1>Mine</h1>")
    assert f"Opened {page.as_uri()}" in run("open", page).stdout


@pytest.mark.parametrize(("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])
def test_open_stays_until_ctrl_c_or_kill_and_leaves_nothing_running(site, send, number):
    url = site.put("<h1>Mine</h1>")
    with running("open", "--headless", url) as (process, said):
        assert f"Opened {url}" in said
        send(process.pid, number)
        assert_ends_cleanly(process)


def test_open_shows_the_shop_and_ends_when_the_window_is_closed(display):
    with running("open") as (process, _):
        focus = ["xdotool", "search", "--onlyvisible", "--name", "Gadget Grove", "windowfocus", "--sync"]
        WebDriverWait(None, 30, 0.1).until(lambda _: subprocess.call(focus) == 0)
        subprocess.run(["xdotool", "key", "ctrl+shift+w"], check=True)
        assert_ends_cleanly(process)


def test_demo_serves_both_versions_until_ctrl_c():
    with running("demo") as (process, said):
        for version, url in zip(("before", "after"), re.findall(r"http://\S+", said), strict=True):
            with urlopen(url) as page:
                assert f"shop, {version} the redesign" in page.read().decode()
        process.send_signal(signal.SIGINT)
        assert_ends_cleanly(process)
