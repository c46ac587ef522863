"""Tells browsers how to start the host: a manifest, a launcher beside it and, on Windows, a registry key."""

import json
import os
import re
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import Struct

from surefoot import folders
from surefoot.browsers.with_extension import extension_origin
from surefoot.errors import InputError

HOST_NAME = "dev.surefoot.host"

_EXTENSION_ID = re.compile(r"[a-p]{32}")

# Brave reads Chrome's entry on macOS and Windows.
_LINUX = {
    "Chrome": "google-chrome",
    "Chromium": "chromium",
    "Edge": "microsoft-edge",
    "Brave": "BraveSoftware/Brave-Browser",
}
_MACOS = {"Chrome and Brave": "Google/Chrome", "Chromium": "Chromium", "Edge": "Microsoft Edge"}
_WINDOWS = {"Chrome and Brave": r"Google\Chrome", "Chromium": "Chromium", "Edge": r"Microsoft\Edge"}


class HostPlace(Struct, frozen=True):
    """Where one browser looks for the host."""

    browser: str
    folder: Path
    registry_key: str | None = None

    @property
    def manifest(self) -> Path:
        return self.folder / f"{HOST_NAME}.json"

    @property
    def launcher(self) -> Path:
        return self.folder / f"{HOST_NAME}.{'bat' if self.registry_key else 'sh'}"

    @property
    def id_list(self) -> Path:
        """The other extension ids that the user has allowed. The manifest is checked against it."""
        return self.folder / f"{HOST_NAME}.ids"


def places(user_data_dir: Path | None = None, platform: str = sys.platform) -> list[HostPlace]:
    """The places of this user's browsers, or of one profile. Windows has no place per profile."""
    if platform == "win32":
        folder = folders.home() / "NativeMessagingHosts"
        return [
            HostPlace(browser, folder, rf"Software\{vendor}\NativeMessagingHosts\{HOST_NAME}")
            for browser, vendor in _WINDOWS.items()
        ]
    if user_data_dir:
        return [HostPlace("the profile", user_data_dir.absolute() / "NativeMessagingHosts")]
    if platform == "darwin":
        root, browsers = Path.home() / "Library/Application Support", _MACOS
    else:
        root, browsers = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"), _LINUX
    return [
        HostPlace(name, root.absolute() / folder / "NativeMessagingHosts")
        for name, folder in browsers.items()
    ]


def register(where: list[HostPlace], extension_ids: Sequence[str] = ()) -> None:
    """`extension_ids` are allowed as well as our own, and as those that were given before."""
    for each in extension_ids:
        if not _EXTENSION_ID.fullmatch(each):
            raise InputError(
                f"{each!r} is not an extension id, which is 32 letters from a to p. "
                "Copy it from chrome://extensions, with Developer mode on."
            )
    for place in where:
        ids = list(dict.fromkeys([*other_ids(place), *extension_ids]))
        manifest = {
            "name": HOST_NAME,
            "description": "Surefoot's host, which ranks and scores locators",
            "path": str(place.launcher),
            "type": "stdio",
            "allowed_origins": origins_of(ids),
        }
        try:
            place.folder.mkdir(parents=True, exist_ok=True)
            place.launcher.write_bytes(os.fsencode(_batch_file() if place.registry_key else _shell_script()))
            place.launcher.chmod(0o755)
            if ids:
                place.id_list.write_text("".join(f"{each}\n" for each in ids), encoding="ascii")
            place.manifest.write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
            if place.registry_key:
                winreg = _winreg()
                winreg.SetValue(
                    winreg.HKEY_CURRENT_USER, place.registry_key, winreg.REG_SZ, str(place.manifest)
                )
        except OSError as error:
            raise _cannot_write(place, error) from error


def unregister(where: list[HostPlace]) -> list[HostPlace]:
    """Removes our files and keys only, and returns the places that had them."""
    registered = [place for place in where if registered_manifest(place)]
    for place in where:
        try:
            if place.registry_key:
                winreg = _winreg()
                with suppress(FileNotFoundError):
                    winreg.DeleteKey(winreg.HKEY_CURRENT_USER, place.registry_key)
            place.manifest.unlink(missing_ok=True)
            place.launcher.unlink(missing_ok=True)
            place.id_list.unlink(missing_ok=True)
        except OSError as error:
            raise _cannot_write(place, error) from error
    return registered


def other_ids(place: HostPlace) -> list[str]:
    try:
        listed = place.id_list.read_text("ascii", errors="replace").split()
    except (FileNotFoundError, NotADirectoryError):
        return []
    return list(filter(_EXTENSION_ID.fullmatch, listed))


def origins_of(ids: Sequence[str]) -> list[str]:
    """Our own extension's, then theirs."""
    return list(dict.fromkeys([extension_origin(), *(f"chrome-extension://{each}/" for each in ids)]))


def registered_manifest(place: HostPlace) -> Path | None:
    """The manifest that the browser would read, if there is one."""
    if not place.registry_key:
        return place.manifest if place.manifest.is_file() else None
    winreg = _winreg()
    try:
        return Path(winreg.QueryValue(winreg.HKEY_CURRENT_USER, place.registry_key))
    except FileNotFoundError:
        return None


# Browsers start hosts with a minimal PATH, so both launchers name Python in full, and without resolving
# links, which would leave its virtual environment. -P keeps the working directory off the import path.
def _shell_script() -> str:
    lines = ["#!/bin/sh"]
    if os.environ.get("SUREFOOT_HOME"):
        lines.append(f"export SUREFOOT_HOME={shlex.quote(str(folders.home()))}")
    lines.append(f'exec {shlex.quote(sys.executable)} -P -m surefoot.messaging "$@"')
    return "\n".join(lines) + "\n"


def _batch_file() -> str:
    lines = ["@echo off", "chcp 65001 >nul <nul"]  # The paths below are in UTF-8.
    if os.environ.get("SUREFOOT_HOME"):
        lines.append(f'set "SUREFOOT_HOME={str(folders.home()).replace("%", "%%")}"')
    lines.append(f'"{sys.executable.replace("%", "%%")}" -P -m surefoot.messaging %*')
    return "\r\n".join(lines) + "\r\n"


def _winreg() -> Any:
    return import_module("winreg")  # It exists on Windows only.


def _cannot_write(place: HostPlace, error: OSError) -> InputError:
    return InputError(
        f"Cannot write to {place.folder}: {error.strerror}. Check that it is a folder and that it is yours."
    )
