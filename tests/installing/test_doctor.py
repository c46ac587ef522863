import json

import pytest

from surefoot.browsers.with_extension import start_with_extension
from surefoot.installing.doctor import check_round_trip, examine
from surefoot.installing.registration import places, register


@pytest.fixture
def place(tmp_path):
    [place] = places(tmp_path / "my profile")
    register([place])
    return place


def host_finding(place):
    """examine() is lazy, so stopping here starts no browser."""
    return next(found for found in examine(place.folder.parent) if found.subject.startswith("Host"))


def edit_manifest(place, **changes):
    place.manifest.write_text(json.dumps(json.loads(place.manifest.read_text()) | changes))


def test_a_sound_installation_passes_every_check(place):
    assert [(found.subject, found.status) for found in examine(place.folder.parent)][-4:] == [
        ("Browser", "ok"),
        ("Driver", "ok"),
        ("Host for the profile", "ok"),
        ("Extension", "ok"),
    ]


@pytest.mark.parametrize(
    ("damage", "diagnosis"),
    [
        (lambda place: place.manifest.unlink(), "Not registered"),
        (lambda place: place.manifest.write_text("{"), "cannot be used"),
        (lambda place: place.manifest.write_text("[]"), "cannot be used"),
        (lambda place: edit_manifest(place, name="org.example"), "names another host"),
        (lambda place: edit_manifest(place, allowed_origins=[]), "should allow our extension alone"),
        (lambda place: edit_manifest(place, path="host.sh"), "is not absolute"),
        (lambda place: place.launcher.unlink(), "is missing"),
        (lambda place: place.launcher.chmod(0o644), "is not executable"),
        (lambda place: place.launcher.write_text("no first line"), "did not run"),
        (lambda place: place.launcher.write_text("#!/bin/sh\nexec ./moved/python"), "moved/python"),
        (lambda place: place.launcher.write_text("#!/bin/sh\necho Welcome"), "not a message: b'Welcome"),
        (lambda place: place.launcher.write_text("#!/bin/sh\ncat"), "answer cannot be read"),
    ],
)
def test_each_fault_is_named_with_its_fix(place, damage, diagnosis):
    damage(place)
    found = host_finding(place)
    assert found.status == "failed"
    assert diagnosis in found.detail
    assert f'surefoot install --user-data-dir "{place.folder.parent}"' in found.fix


def test_the_round_trip_fails_in_a_browser_without_the_host(tmp_path):
    with start_with_extension(tmp_path / "bare", headless=True) as driver:
        found = check_round_trip(driver)
    assert found.status == "failed"
    assert "host not found" in found.detail


def test_the_round_trip_finds_a_broken_settings_file_in_the_chosen_home(tmp_path, home):
    home.mkdir()
    (home / "surefoot.toml").write_text("not = [toml")
    register(places(tmp_path / "profile"))
    with start_with_extension(tmp_path / "profile", headless=True) as driver:
        found = check_round_trip(driver)
    assert found.status == "failed"
    assert str(home / "surefoot.toml") in found.detail


@pytest.mark.parametrize("sandbox", ["Snap", "Flatpak"])
def test_a_confined_browser_is_named(machine, sandbox):
    if sandbox == "Snap":
        (machine.bin / "chromium").symlink_to(machine.program("../usr/bin/snap"))
    else:
        machine.program("../flatpak/exports/bin/org.chromium.Chromium")
    warning, failure, *_ = examine()
    assert f"is a {sandbox}" in warning.detail
    assert ".deb" in warning.fix
    assert (failure.status, failure.subject) == ("failed", "Browser")


def test_a_missing_driver_is_reported_and_not_downloaded(machine):
    machine.browser()
    assert ("Driver", "failed") in [(found.subject, found.status) for found in examine()]
    assert all("--offline" in call for call in machine.calls("selenium-manager"))
