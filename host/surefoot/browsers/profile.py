"""Keeps what a person types out of the profile on disk. Cookies and sites' storage stay."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

FORGETFUL_PREFERENCES = {
    # The offer to save a password would also cover the panel.
    "credentials_enable_service": False,
    "autofill.credit_card_enabled": False,
    "autofill.profile_enabled": False,  # It governs the history of every field too.
    "history.saving_disabled": True,  # A form that is sent by GET has its fields in the address.
}

# They hold each tab's fields and posted forms, and no setting turns them off.
_SESSION_FOLDERS = ("Default/Sessions", "Default/Sessions_Encrypted")
_TRACES = (
    "Default/Sessions*",
    "Default/Session Storage",
    "Default/Web Data*",
    "Default/History*",
    "Default/Favicons*",
    "Default/Shortcuts*",
    "Default/Top Sites*",
    "Default/Network Action Predictor*",
    "Default/Cache",
    "segmentation_platform",
)


def remove_traces(profile: Path) -> None:
    """Removes the files that may hold typed text, unless a browser is using them."""
    if process_using(profile):
        return
    for trace in [each for pattern in _TRACES for each in profile.glob(pattern)]:
        with suppress(OSError):
            shutil.rmtree(trace) if trace.is_dir() else trace.unlink()
    for folder in _SESSION_FOLDERS:
        (profile / folder).parent.mkdir(parents=True, exist_ok=True)
        (profile / folder).touch()  # With a file in the folder's place, the browser goes on without.


def process_using(profile: Path) -> int | None:
    try:
        # A link to "machine-process", which a crash leaves behind. Windows has no such link.
        process = int((profile / "SingletonLock").readlink().name.rpartition("-")[2])
        os.kill(process, 0)
    except (OSError, ValueError):
        return None
    return process
