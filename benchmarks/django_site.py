"""Django's stock admin, in a given release, on loopback with a few made-up users."""

import os
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import Struct

ADMIN_PASSWORD = "benchmark-only-7"
_START_SECONDS = 30
_SEED = f"""
from django.contrib.auth.models import User
User.objects.create_superuser("admin", password={ADMIN_PASSWORD!r})
for name in ("clerk", "courier", "courier2"):
    User.objects.create_user(name)
"""


class Admin(Struct, frozen=True):
    url: str
    database: Path

    def users(self) -> dict[str, tuple[str, bool]]:
        """Each user's email address, and whether they are staff."""
        with closing(sqlite3.connect(self.database)) as connection:
            rows = connection.execute("SELECT username, email, is_staff FROM auth_user")
            return {name: (email, bool(is_staff)) for name, email, is_staff in rows}


@contextmanager
def serve_admin(release: str, folder: Path) -> Iterator[Admin]:
    packages, project = folder / f"django-{release}", folder / f"project-{release}"
    project.mkdir()
    environment = os.environ | {"PYTHONPATH": str(packages)}

    def python(*arguments: str) -> None:
        subprocess.run(
            [sys.executable, *arguments], cwd=project, env=environment, check=True, stdout=subprocess.DEVNULL
        )

    python("-m", "pip", "install", "--quiet", "--target", str(packages), f"django~={release}.0")
    python("-m", "django", "startproject", "stock", ".")
    python("manage.py", "migrate")
    python("manage.py", "shell", "--command", _SEED)
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        port = reserved.getsockname()[1]
    command = [sys.executable, "manage.py", "runserver", "--noreload", f"127.0.0.1:{port}"]
    with subprocess.Popen(
        command, cwd=project, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            _wait_for(port)
            yield Admin(f"http://127.0.0.1:{port}", project / "db.sqlite3")
        finally:
            server.terminate()


def _wait_for(port: int) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise TimeoutError("Django did not start.")
