"""Replays that are interrupted, lose their browser or their disk, or run side by side."""

import json
import os
import resource
import signal
import socket
from xml.etree import ElementTree

import pytest

from surefoot import history
from surefoot.flows import steps as s
from surefoot.flows.file import load_flow
from tests.cli.command import leaving_nothing_behind, processes_of, wait_until
from tests.flows.replaying.player import css, write_flow


def driver_and_browser_of(started):
    """Before the driver, there is a short-lived one that tells its version."""
    running = processes_of(started)
    for process, (parent, name) in running.items():
        if "chrom" in name and running.get(parent) == (started.pid, "chromedriver"):
            return {"driver": parent, "browser": process}
    return None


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


@pytest.mark.parametrize(("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])
def test_an_interruption_during_a_page_load_leaves_no_browser(stuck_flow, silent, send, number):
    with leaving_nothing_behind("replay", stuck_flow, "--timeout=600") as replay, silent.accept()[0]:
        assert driver_and_browser_of(replay)
        send(replay.pid, number)
        assert (replay.communicate(timeout=30)[1], replay.returncode) == ("Interrupted.\n", 130)


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_ctrl_c_while_the_browser_starts_leaves_none(stuck_flow, send):
    with leaving_nothing_behind("replay", stuck_flow, "--timeout=600") as replay:
        wait_until(lambda: driver_and_browser_of(replay))
        send(replay.pid, signal.SIGINT)
        assert (replay.communicate(timeout=30)[1], replay.returncode) == ("Interrupted.\n", 130)


@pytest.mark.parametrize("is_loading", [False, True])
def test_the_commands_that_visit_a_page_leave_no_browser_either(silent, is_loading):
    with leaving_nothing_behind("inspect", address_of(silent), "a") as run:
        request = silent.accept()[0] if is_loading else None
        wait_until(lambda: driver_and_browser_of(run))
        run.terminate()
        assert (run.communicate(timeout=30)[1].strip(), run.returncode) == ("", 130)
        if request:
            request.close()


@pytest.mark.parametrize("victim", ["browser", "driver"])
def test_a_killed_browser_or_driver_fails_the_step_and_the_report_is_written(
    stuck_flow, silent, tmp_path, victim
):
    report = tmp_path / "junit.xml"
    with leaving_nothing_behind("replay", stuck_flow, "--junit", report) as replay, silent.accept()[0]:
        os.kill(driver_and_browser_of(replay)[victim], signal.SIGKILL)
        said, errors = replay.communicate(timeout=30)
    assert (replay.returncode, errors, "1 failed, 1 skipped" in said) == (1, "", True)
    assert "The browser no longer answers" in ElementTree.parse(report).find(".//failure").text


def test_two_replays_at_once_leave_a_whole_flow_and_both_counts_even_with_no_reader_or_report_folder(
    site, tmp_path
):
    site.put("<button>Save</button>")
    click = s.Click(target=css("button"))
    flow, html = write_flow(tmp_path / "flow.json", site, click), tmp_path / "report.html"
    with (
        leaving_nothing_behind(
            "replay", flow, "--update", "--junit", flow / "junit.xml", "--html", html
        ) as one,
        leaving_nothing_behind("replay", flow, "--update", "--json") as other,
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
