"""Records a flow in Django admin 4.2 through the real extension, replays it on 5.2, and checks the database.

python -m benchmarks.django_admin        (downloads both releases into a temporary folder)
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.django_site import ADMIN_PASSWORD, Admin, serve_admin
from benchmarks.observing import stay_offline
from tests.extension.recorder import Recorder
from tests.extension.user import user_at_browser

EXPECTED_USERS = {
    "admin": ("", True),
    "clerk": ("", False),
    "courier2": ("", False),
    "auditor": ("audit@example.com", True),
}


def record(admin: Admin, user: Any) -> Path:
    """Log in, add a user, search for and edit them, and delete one of two with nearly the same name."""
    recorder: Any = Recorder(user)

    def open_user(name: str) -> None:
        recorder.fill("#searchbar", name)
        recorder.click_through("#changelist-search [type=submit]")
        recorder.click_through(user.driver.find_element("link text", name))

    recorder.start(f"{admin.url}/admin/")
    recorder.fill("#id_username", "admin")
    recorder.fill("#id_password", ADMIN_PASSWORD)
    recorder.click_through("[type=submit]")
    recorder.click_through(".model-user .addlink")
    recorder.fill("#id_username", "auditor")
    recorder.fill("#id_password1", ADMIN_PASSWORD)
    recorder.fill("#id_password2", ADMIN_PASSWORD)
    recorder.click_through("[name=_save]")
    recorder.click_through(".breadcrumbs [href$='/user/']")
    open_user("auditor")
    recorder.fill("#id_email", "audit@example.com")
    recorder.click("#id_is_staff")
    recorder.click_through("[name=_save]")
    open_user("courier")
    recorder.click_through(".deletelink")
    recorder.click_through("#content [type=submit]")
    recorder.pick("visible", ".messagelist .success")
    return Path(recorder.stop())


def main() -> int:
    stay_offline()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with serve_admin("4.2", folder) as old, user_at_browser(folder) as user:
            flow = record(old, user)
            recorded_rightly = old.users() == EXPECTED_USERS
        steps = json.loads(flow.read_text("utf-8"))["steps"]
        secrets = {step["value"]["variable"] for step in steps if isinstance(step.get("value"), dict)}
        environment = (
            os.environ | dict.fromkeys(secrets, ADMIN_PASSWORD) | {"SUREFOOT_HOME": str(folder / "home")}
        )
        with serve_admin("5.2", folder) as new:
            command = [sys.executable, "-m", "surefoot", "replay", str(flow), "--base-url", new.url, "--json"]
            replay = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=False)
            replayed_rightly = new.users() == EXPECTED_USERS
        is_secret_kept = ADMIN_PASSWORD not in flow.read_text("utf-8")
    statuses = Counter(step["status"] for step in json.loads(replay.stdout)["flows"][0]["steps"])
    checks = {
        "database_4.2": recorded_rightly,
        "database_5.2": replayed_rightly,
        "no_password": is_secret_kept,
    }
    print(json.dumps({"steps": len(steps), **statuses, **checks}))
    return replay.returncode or int(not all(checks.values()))


if __name__ == "__main__":
    sys.exit(main())
