"""A launcher stays in the browser's folders when Surefoot is updated, and has to go on working."""

import json
import os
import shlex
import subprocess
import sys

from surefoot.browsers.with_extension import start_with_extension
from surefoot.installing.doctor import check_round_trip
from tests.messaging.host import SAVE_BUTTON, Host

# What 0.2.0 wrote.
LAUNCHER = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m surefoot.messaging "$@"\n'
NAME, ORIGIN = "dev.surefoot.host", "chrome-extension://abgeabglljenlaieooogcngabhdhpemi/"


def registered_as_released(profile):
    launcher = profile / f"NativeMessagingHosts/{NAME}.sh"
    launcher.parent.mkdir()
    launcher.write_text(LAUNCHER)
    launcher.chmod(0o755)
    manifest = {"name": NAME, "description": "Surefoot's host", "path": str(launcher), "type": "stdio"}
    launcher.with_suffix(".json").write_text(json.dumps({**manifest, "allowed_origins": [ORIGIN]}))
    return launcher


def test_the_released_launcher_starts_a_host_that_ranks_a_pick(tmp_path):
    command, pipes = [registered_as_released(tmp_path), ORIGIN], subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipes, stdout=pipes, env=os.environ | {"PATH": os.defpath}
    ) as process:
        host = Host(process)
        assert host.still_answers()
        assert host.ask("picked", capture=SAVE_BUTTON)["result"]["description"] == 'button "Save"'
        assert host.finish()[0] == 0


def test_the_released_manifest_admits_the_present_extension(tmp_path):
    registered_as_released(tmp_path)
    with start_with_extension(tmp_path, headless=True) as driver:
        assert check_round_trip(driver).status == "ok"
