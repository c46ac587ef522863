import os
from pathlib import Path

import pytest

from tests.installing.machine import Machine


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """Keeps registrations out of the real user's folders."""
    # A browser that Selenium Manager fetched stays where it is.
    monkeypatch.setenv("SE_CACHE_PATH", os.environ.get("SE_CACHE_PATH", str(Path.home() / ".cache/selenium")))
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return tmp_path / "user"


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)
