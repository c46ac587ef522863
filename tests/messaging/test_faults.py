"""Recordings and picks when hosts die, disks fill and browsers share Surefoot's folder."""

import json
import signal

import pytest

from surefoot.flows.file import load_flow
from surefoot.flows.recording import saved
from surefoot.messaging.log import MAX_LOG_BYTES
from tests.flows.recording.outline import outline
from tests.messaging.host import SAVE_BUTTON

# Any write past that many bytes of a file fails, as on a full disk. A signal makes room again.
FULL_DISK = """import resource, signal
resource.setrlimit(resource.RLIMIT_FSIZE, ({}, -1))
signal.signal(signal.SIGUSR1, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1)))"""
DYING_AT = "import os, {0}; {1} = lambda *_, **__: os.kill(os.getpid(), 9)"


def press(host, number, recording="one"):
    event = {"kind": "pressed", "id": str(number), "ref": number, "capture": SAVE_BUTTON}
    return host.ask("record", recording=recording, event=event)


def saved_steps(host, recording="one"):
    return outline(load_flow(saved.path_of(host.ask("finish", recording=recording)["result"])))


def clicks(count):
    return [("click", "Save")] * count


def test_a_full_disk_refuses_a_step_midway_and_takes_it_when_there_is_room(start_host):
    host = start_host(FULL_DISK.format(2000))
    number, refusal = next((n, reply) for n in range(99) if "code" in (reply := press(host, n)))
    assert number > 0
    assert (refusal["code"], "keeps the steps" in refusal["message"]) == ("bad_input", True)
    host.process.send_signal(signal.SIGUSR1)
    assert press(host, number)["type"] == "result"
    host.finish()
    assert saved_steps(start_host()) == clicks(number + 1)


def test_a_full_disk_stops_saving_and_renaming_but_not_picking_and_ruins_nothing(start_host, home):
    before = start_host()
    press(before, 1, "earlier")
    name = before.ask("finish", recording="earlier")["result"]
    before.ask("choose_dialect", dialect="xpath")
    press(before, 1)
    press(before, 2)
    before.finish()
    files = {path: path.read_bytes() for path in home.rglob("*.json*")}

    host = start_host(FULL_DISK.format(10))
    for reply in (host.ask("finish", recording="one"), host.ask("rename", name=name, to="Other")):
        assert (reply["code"], "cannot be written" in reply["message"]) == ("bad_input", True)
    assert host.ask("picked", capture=SAVE_BUTTON)["result"]["description"] == 'button "Save"'
    assert {path: path.read_bytes() for path in home.rglob("*.json*")} == files
    assert not list(home.rglob("*.tmp"))
    host.process.send_signal(signal.SIGUSR1)
    assert saved_steps(host) == clicks(2)


@pytest.mark.parametrize("blocked", ["", "recordings", "flows"])
def test_a_folder_that_cannot_be_made_is_named_and_picking_goes_on(host, home, blocked):
    (home / blocked).parent.mkdir(exist_ok=True)
    (home / blocked).touch()
    reply = press(host, 1)
    if blocked == "flows":
        reply = host.ask("finish", recording="one")
    # The extension would give up on an event that got "internal".
    assert (reply["code"], str(home / blocked) in reply["message"]) == ("bad_input", True)
    assert host.ask("picked", capture=SAVE_BUTTON)["type"] == "result"
    (home / blocked).unlink()
    press(host, 1)
    assert saved_steps(host) == clicks(1)


@pytest.mark.parametrize(
    "moment",
    [
        DYING_AT.format("os", "os.fsync"),
        "import os, pathlib; unlink = pathlib.Path.unlink; pathlib.Path.unlink = "
        "lambda path, **how: os.kill(os.getpid(), 9) if path.suffix == '.jsonl' else unlink(path, **how)",
    ],
    ids=["while the flow is written", "before the journal is removed"],
)
def test_a_host_killed_while_it_saves_leaves_one_whole_flow_to_the_next(start_host, moment):
    first, dying, last = start_host(), start_host(moment), start_host()
    press(first, 1)
    first.finish()
    dying.send("finish", recording="one")
    assert dying.finish()[0] == -signal.SIGKILL
    assert saved_steps(last) == clicks(1)
    flows = last.ask("flows")["result"]
    assert (len(flows["names"]), flows["unfinished"]) == (1, [])


def test_a_host_killed_while_it_writes_a_pick_leaves_the_one_before(start_host):
    first, dying = start_host(), start_host(DYING_AT.format("os", "os.fsync"))
    first.ask("picked", capture=SAVE_BUTTON)
    dying.send("choose_dialect", dialect="xpath")
    assert dying.finish()[0] == -signal.SIGKILL
    assert start_host().ask("view") == first.ask("view")


def test_a_recording_is_another_browsers_to_recover_only_once_its_own_has_gone(start_host):
    mine, other = start_host(), start_host()
    press(mine, 1)
    assert other.ask("flows")["result"]["unfinished"] == []
    assert "Another browser" in other.ask("finish", recording="one")["message"]
    press(mine, 2)
    mine.process.kill()
    mine.process.wait()
    assert other.ask("flows")["result"]["unfinished"] == ["one"]
    assert saved_steps(other) == clicks(2)


def test_two_browsers_that_save_at_once_get_a_name_each(start_host):
    slow_disk = "import os, time; os.fsync = lambda _: time.sleep(0.1)"
    hosts = {"one": start_host(slow_disk), "two": start_host(slow_disk)}
    for number, recording in enumerate(["one", "two", "two"]):
        press(hosts[recording], number, recording)
    for recording, host in hosts.items():
        host.send("finish", recording=recording)
    names = [host.receive()["result"] for host in hosts.values()]
    assert [outline(load_flow(saved.path_of(name))) for name in names] == [clicks(1), clicks(2)]


def test_each_browser_keeps_its_own_popup_and_the_first_inherits_the_shared_one(start_host):
    def host_of(profile):
        host = start_host()
        host.ask("hello", protocol=1, profile=profile)
        return host

    host_of("").ask("picked", capture=SAVE_BUTTON)
    host_of("work").ask("choose_dialect", dialect="xpath")
    host_of("play").ask("choose_dialect", dialect="css")
    work, play = (host_of(each).ask("view")["result"] for each in ("work", "play"))
    assert (work["dialect"], work["pick"]["description"]) == ("xpath", 'button "Save"')
    assert (play["dialect"], play["pick"]) == ("css", None)
    assert start_host().ask("hello", protocol=1, profile="../x")["code"] == "bad_message"


def test_two_hosts_share_the_log_across_its_rotation(start_host, home):
    failing = "import surefoot.messaging.handlers as h; h.handle = lambda request, _: {}[request.dialect]"
    one, two = start_host(failing), start_host(failing)
    one.ask("choose_dialect", dialect="x" * (MAX_LOG_BYTES - 3000))
    two.ask("choose_dialect", dialect="first")
    one.ask("choose_dialect", dialect="second" + "y" * 3000)
    two.ask("choose_dialect", dialect="third")
    logged = (home / "host.log.1").read_text() + (home / "host.log").read_text()
    assert all(f"KeyError: '{each}" in logged for each in ("xxx", "first", "second", "third"))


def test_a_thousand_steps_are_listed_saved_and_exported_in_parts(start_host):
    counting = """import os, surefoot.flows.exporting as e
os.fsync = lambda _: None
export = e.exported
e.exported = lambda *args, **folders: print("exported") or export(*args, **folders)"""
    host = start_host(counting)
    files = ["書類" * 30] * 6
    for number in range(1000):
        event = {"kind": "uploaded", "id": str(number), "ref": number, "capture": SAVE_BUTTON, "files": files}
        assert host.ask("record", recording="one", event=event)["type"] == "result"

    def parts(type, **fields):
        got = [host.ask(type, **fields)["result"]]
        while (start := got[-1]["next"]) is not None:
            got.append(host.ask(type, **fields, start=start)["result"])
        assert len(got) > 1
        return got

    listed = [step["id"] for part in parts("steps", recording="one") for step in part["steps"]]
    assert listed == [*map(str, range(1000))]
    name = host.ask("finish", recording="one")["result"]
    flow, test = (
        "".join(part["text"] for part in parts("export", name=name, format=format))
        for format in ("flow", "playwright-python")
    )
    assert len(json.loads(flow)["steps"]) == 1000
    assert test.count("set_input_files") == 1000
    assert host.finish()[2] == b"exported\n"
