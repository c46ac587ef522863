"""Replays five flows behind one sign-in on Django admin 5.2, and counts the sign-ins at the server.

python -m benchmarks.sign_in        (downloads Django into a temporary folder)
"""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.django_site import ADMIN_PASSWORD, Admin, serve_admin
from benchmarks.observing import stay_offline
from surefoot.flows import steps
from surefoot.flows.file import save_flow
from surefoot.flows.flow import Flow
from surefoot.model.locator import Css, Locator

GROUPS = ("editors", "auditors", "couriers", "clerks", "guests")


def _css(selector: str) -> steps.Target:
    return steps.Target(locators=(Locator(Css(selector)),))


def write_flows(admin: Admin, folder: Path) -> None:
    """Each of the five adds a group, which only someone who is signed in can do."""
    sign_in = (
        steps.Navigate(url="/admin/"),
        steps.Fill(target=_css("#id_username"), value="admin"),
        steps.Fill(target=_css("#id_password"), value=steps.Variable(variable="PASSWORD", secret=True)),
        steps.Click(target=_css("[type=submit]")),
        steps.ExpectVisible(target=_css("#user-tools")),
    )
    save_flow(Flow(name="sign-in", base_url=admin.url, steps=sign_in), folder / "sign-in.json")
    for group in GROUPS:
        add = (
            steps.Navigate(url="/admin/auth/group/add/"),
            steps.Fill(target=_css("#id_name"), value=(f"{group} ", steps.Variable(variable="RUN"))),
            steps.Click(target=_css("[name=_save]")),
            steps.ExpectVisible(target=_css(".messagelist .success")),
        )
        flow = Flow(name=group, base_url=admin.url, setup="sign-in.json", steps=add)
        save_flow(flow, folder / f"{group}.json")


def _counts(admin: Admin) -> list[int]:
    """Django stores one session for each sign-in."""
    with closing(sqlite3.connect(admin.database)) as connection:
        queries = ("SELECT count(*) FROM django_session", "SELECT count(*) FROM auth_group")
        return [connection.execute(each).fetchone()[0] for each in queries]


def measure(admin: Admin, folder: Path, workers: int) -> bool:
    environment = os.environ | {
        "PASSWORD": ADMIN_PASSWORD,
        "RUN": str(workers),
        "SUREFOOT_HOME": str(folder / "home"),
    }
    command = [
        sys.executable,
        "-m",
        "surefoot",
        "replay",
        str(folder / "flows"),
        f"--workers={workers}",
        "--json",
    ]
    before, start = _counts(admin), time.monotonic()
    replay = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=False)
    seconds = round(time.monotonic() - start, 1)
    sign_ins, groups = (now - then for now, then in zip(_counts(admin), before, strict=True))
    passed = sum(each["status"] == "passed" for each in json.loads(replay.stdout)["flows"])
    figures = {"passed": passed, "sign_ins": sign_ins, "groups_added": groups}
    print(json.dumps({"workers": workers, **figures, "seconds": seconds}))
    return (passed, sign_ins, groups) == (len(GROUPS) + 1, 1, len(GROUPS))


def main() -> int:
    stay_offline()
    with tempfile.TemporaryDirectory() as name, serve_admin("5.2", folder := Path(name)) as admin:
        write_flows(admin, folder / "flows")
        rights = [measure(admin, folder, workers) for workers in (1, 3)]
    return int(not all(rights))


if __name__ == "__main__":
    sys.exit(main())
