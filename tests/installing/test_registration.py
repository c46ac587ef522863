import json
import subprocess
import sys

import pytest

from surefoot.browsers.with_extension import extension_id
from surefoot.errors import InputError
from surefoot.installing.registration import places, register, registered_manifest, unregister

MANIFEST = "NativeMessagingHosts/dev.surefoot.host.json"


class FakeRegistry:
    HKEY_CURRENT_USER, REG_SZ = "HKCU", 1

    def __init__(self):
        self.values = {}

    def SetValue(self, root, key, kind, value):  # noqa: N802
        self.values[f"{root}\\{key}"] = value

    def QueryValue(self, root, key):  # noqa: N802
        if f"{root}\\{key}" not in self.values:
            raise FileNotFoundError
        return self.values[f"{root}\\{key}"]

    def DeleteKey(self, root, key):  # noqa: N802
        self.QueryValue(root, key)
        del self.values[f"{root}\\{key}"]


@pytest.fixture
def registry(monkeypatch):
    fake = FakeRegistry()
    monkeypatch.setitem(sys.modules, "winreg", fake)
    return fake


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("platform", "root", "browsers"),
    [
        ("linux", ".config", ["google-chrome", "chromium", "microsoft-edge", "BraveSoftware/Brave-Browser"]),
        ("darwin", "Library/Application Support", ["Google/Chrome", "Chromium", "Microsoft Edge"]),
    ],
)
def test_each_browser_gets_a_manifest_where_it_looks(user, platform, root, browsers):
    register(places(platform=platform))
    assert set(user.rglob("*.json")) == {user / root / browser / MANIFEST for browser in browsers}


def test_linux_follows_xdg_config_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "elsewhere"))
    register(places(platform="linux"))
    assert (tmp_path / "elsewhere/chromium" / MANIFEST).is_file()


def test_a_relative_profile_gets_an_absolute_launcher_and_only_our_extension(tmp_path, user, monkeypatch):
    monkeypatch.chdir(tmp_path)
    register(places((tmp_path / "profile").relative_to(tmp_path)))
    manifest = json.loads((tmp_path / "profile" / MANIFEST).read_text())
    assert manifest["path"] == str(tmp_path / "profile/NativeMessagingHosts/dev.surefoot.host.sh")
    assert manifest["allowed_origins"] == [f"chrome-extension://{extension_id()}/"]
    assert not user.exists()


def test_the_launcher_needs_no_environment_and_survives_odd_paths(tmp_path, monkeypatch):
    odd = tmp_path / "it's $HOME & `café`"
    odd.mkdir()
    python = odd / "python"
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$SUREFOOT_HOME" "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("SUREFOOT_HOME", str(odd))
    [place] = places(odd)
    register([place])
    said = subprocess.check_output([place.launcher, "origin"], env={}, cwd="/", text=True)
    assert said.splitlines() == [str(odd), "-P", "-m", "surefoot.messaging", "origin"]


def test_registering_twice_changes_nothing(user):
    register(places())
    first = files_in(user)
    register(places())
    assert files_in(user) == first


def test_unregistering_leaves_other_hosts_and_can_be_repeated(user):
    register(places())
    neighbour = places()[0].folder / "org.example.json"
    neighbour.write_text("{}")
    assert unregister(places()) == places()
    assert unregister(places()) == []
    assert list(files_in(user)) == [neighbour]


def test_windows_gets_registry_keys_and_a_batch_file(registry, home, monkeypatch):
    monkeypatch.setattr(sys, "executable", r"C:\100% Zoë\python.exe")
    register(places(platform="win32"))
    assert registry.values == {
        rf"HKCU\Software\{vendor}\NativeMessagingHosts\dev.surefoot.host": str(home / MANIFEST)
        for vendor in (r"Google\Chrome", "Chromium", r"Microsoft\Edge")
    }
    launcher = home / "NativeMessagingHosts/dev.surefoot.host.bat"
    assert json.loads((home / MANIFEST).read_text())["path"] == str(launcher)
    lines = launcher.read_bytes().decode().split("\r\n")
    assert lines[0] == "@echo off"
    assert lines[-2] == r'"C:\100%% Zoë\python.exe" -P -m surefoot.messaging %*'


def test_unregistering_on_windows_removes_the_keys_and_files(registry, home):
    windows = places(platform="win32")
    register(windows)
    assert unregister(windows) == windows
    assert unregister(windows) == []
    assert (registry.values, files_in(home), registered_manifest(windows[0])) == ({}, {}, None)


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=r"Cannot write to .*file"):
        register(places(tmp_path / "file"))
