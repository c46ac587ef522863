"""Replays that are interrupted, lose their browser or their disk, or run side by side."""

import json
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from xml.etree import ElementTree

import pytest

from surefoot import history
from surefoot.flows import steps as s
from surefoot.flows.file import load_flow
from tests.flows.replaying.player import command, css, write_flow


def running_in_group(leader):
    """The id of each process, with its parent's and its name."""
    listed = subprocess.run(
        ["ps", "-A", "-o", "pgid=,stat=,pid=,ppid=,comm="], capture_output=True, text=True
    )
    rows = (line.split(maxsplit=4) for line in listed.stdout.splitlines())
    return {
        int(process): (int(parent), name)
        for group, state, process, parent, name in rows
        if group == str(leader) and "Z" not in state
    }


def wait_until(look):
    deadline = time.monotonic() + 30
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return seen


def child_of(process, leader, name=""):
    running = running_in_group(leader).items()
    return next((each for each, (parent, said) in running if parent == process and name in said), None)


def browser_of(started):
    """Before the driver, there is a short-lived one that tells its version."""
    return child_of(child_of(started.pid, started.pid, "chromedriver"), started.pid, "chrom")


@contextmanager
def leaving_nothing_behind(arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, start_new_session=True, **pipes) as started:
        try:
            yield started
            wait_until(lambda: not running_in_group(started.pid))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(started.pid, signal.SIGKILL)


@pytest.fixture
def silent():
    """A site that takes a request and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        yield server


def address_of(server):
    return f"http://127.0.0.1:{server.getsockname()[1]}/"


@pytest.fixture
def stuck_flow(site, silent, tmp_path):
    return write_flow(tmp_path / "flow.json", site, s.Press(key="a"), start=address_of(silent))


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGINT), (os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)]
)
def test_an_interruption_during_a_page_load_leaves_no_browser(stuck_flow, silent, send, number):
    with leaving_nothing_behind(command(stuck_flow, "--timeout=600")) as replay, silent.accept()[0]:
        assert browser_of(replay)
        send(replay.pid, number)
        assert (replay.communicate(timeout=30)[1], replay.returncode) == ("Interrupted.\n", 130)


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_ctrl_c_while_the_browser_starts_leaves_none(stuck_flow, send):
    with leaving_nothing_behind(command(stuck_flow, "--timeout=600")) as replay:
        wait_until(lambda: browser_of(replay))
        send(replay.pid, signal.SIGINT)
        assert (replay.communicate(timeout=30)[1], replay.returncode) == ("Interrupted.\n", 130)


@pytest.mark.parametrize("is_loading", [False, True])
def test_the_commands_that_visit_a_page_leave_no_browser_either(silent, is_loading):
    with leaving_nothing_behind(
        [sys.executable, "-m", "surefoot", "inspect", address_of(silent), "a"]
    ) as run:
        request = silent.accept()[0] if is_loading else None
        wait_until(lambda: browser_of(run))
        run.terminate()
        assert (run.communicate(timeout=30)[1].strip(), run.returncode) == ("", 130)
        if request:
            request.close()


@pytest.mark.parametrize("victim", ["browser", "driver"])
def test_a_killed_browser_or_driver_fails_the_step_and_the_report_is_written(
    stuck_flow, silent, tmp_path, victim
):
    report = tmp_path / "junit.xml"
    with leaving_nothing_behind(command(stuck_flow, "--junit", report)) as replay, silent.accept()[0]:
        os.kill(
            browser_of(replay) if victim == "browser" else child_of(replay.pid, replay.pid), signal.SIGKILL
        )
        said, errors = replay.communicate(timeout=30)
    assert (replay.returncode, errors, "1 failed, 1 skipped" in said) == (1, "", True)
    assert "The browser no longer answers" in ElementTree.parse(report).find(".//failure").text


def test_two_replays_at_once_leave_a_whole_flow_and_both_counts_even_with_no_reader_or_report_folder(
    site, tmp_path
):
    site.put("<button>Save</button>")
    click = s.Click(target=css("button"))
    flow, html = write_flow(tmp_path / "flow.json", site, click), tmp_path / "report.html"
    unread = command(flow, "--update", "--junit", flow / "junit.xml", "--html", html)
    with (
        leaving_nothing_behind(unread) as one,
        leaving_nothing_behind(command(flow, "--update", "--json")) as other,
    ):
        one.stdout.close()
        assert (one.wait(60), "is a file, not a folder" in one.stderr.read()) == (2, True)
        assert json.loads(other.communicate(timeout=60)[0])["passed"]
    assert "1 passed" in html.read_text("utf-8")
    assert load_flow(flow).steps[1].target.chain
    assert history.tallies(site.origin, click.target.locators) == [(2, 0)]


def test_on_a_full_disk_a_replay_passes_with_warnings_and_keeps_its_flow(player):
    player.site.put("<button>Save</button>")
    before = write_flow(player.path, player.site, s.Click(target=css("button"))).read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        result = player.again(update=True, timeout=5)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (result.status, result.updated, player.path.read_bytes()) == ("passed", (), before)
    counts, update = result.warnings
    assert ("The history in" in counts, "cannot be written" in update) == (True, True)
