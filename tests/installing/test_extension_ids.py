import json

import pytest

from surefoot.browsers.with_extension import extension_origin
from surefoot.installing import doctor, registration
from tests.cli.command import run

STORE, UNZIPPED = "a" * 32, "bp" * 16


def allowed(place):
    return json.loads(place.manifest.read_text())["allowed_origins"]


def test_other_ids_last_beside_our_own_until_the_host_is_uninstalled(tmp_path):
    profile = ("--user-data-dir", str(tmp_path))
    (place,) = places = registration.places(tmp_path)
    assert STORE in run("install", "--extension-id", STORE, *profile).stdout
    registration.register(places, [UNZIPPED, STORE])
    place.manifest.write_text("damaged")
    registration.register(places)
    assert allowed(place) == [
        extension_origin(),
        *(f"chrome-extension://{each}/" for each in (STORE, UNZIPPED)),
    ]
    diagnosis = doctor._check_place(place, "")
    assert (diagnosis.status, STORE in diagnosis.detail) == ("ok", True)
    registration.unregister(places)
    assert not list(place.folder.iterdir())
    registration.register(places)
    assert allowed(place) == [extension_origin()]


@pytest.mark.parametrize("wrong", ["", "*", "z" * 32, STORE + "\n"])
def test_what_is_no_id_is_refused_before_anything_is_written(tmp_path, wrong):
    result = run("install", "--extension-id", wrong, "--user-data-dir", str(tmp_path / "profile"))
    assert (result.returncode, "32 letters from a to p" in result.stderr) == (2, True)
    assert not (tmp_path / "profile").exists()
