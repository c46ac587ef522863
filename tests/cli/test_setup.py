import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager
from urllib.request import urlopen

import pytest

from tests.cli.command import leaving_nothing_behind, processes_of, run, wait_until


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


@contextmanager
def running(*arguments):
    """The command once it has said how to stop it, and what it said. It must then end cleanly."""
    with leaving_nothing_behind(*arguments, stderr=subprocess.STDOUT) as process:
        said = ""
        while "Ctrl-C" not in said:
            line = process.stdout.readline()
            assert line, said
            said += line
        yield process, said
        assert process.wait(60) == 0
        wait_until(lambda: not processes_of(process))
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


def test_open_shows_the_shop_and_ends_when_the_window_is_closed(display):
    with running("open"):
        focus = ["xdotool", "search", "--onlyvisible", "--name", "Gadget Grove", "windowfocus", "--sync"]
        wait_until(lambda: subprocess.call(focus) == 0)
        subprocess.run(["xdotool", "key", "ctrl+shift+w"], check=True)


def test_demo_serves_both_versions_until_ctrl_c():
    with running("demo") as (process, said):
        for version, url in zip(("before", "after"), re.findall(r"http://\S+", said), strict=True):
            with urlopen(url) as page:
                assert f"shop, {version} the redesign" in page.read().decode()
        process.send_signal(signal.SIGINT)
