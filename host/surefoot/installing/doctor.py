"""Checks each link between the browser and the host, and names the fix for a broken one."""

import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from surefoot.browsers import finding
from surefoot.browsers.launch import LocalBrowser, first_line
from surefoot.browsers.with_extension import ask_host, extension_origin, start_with_extension
from surefoot.errors import BrowserError
from surefoot.installing import registration
from surefoot.messaging.framing import FramingError, read_frame, write_frame
from surefoot.messaging.log import log_path
from surefoot.messaging.messages import PROTOCOL, Error, GetPageSettings, Hello, Result

# A greeting alone is answered even when the rest of the host, or the settings file, cannot be loaded.
_REQUESTS = (Hello(id=1, protocol=PROTOCOL), GetPageSettings(id=2))
_PATIENCE_SECONDS = 60
_UNCONFINED = "Use a browser from a .deb or .rpm package, or `surefoot open` with SUREFOOT_BROWSER unset."


class Diagnosis(Struct, frozen=True):
    status: Literal["ok", "warning", "failed"]
    subject: str
    detail: str
    fix: str = ""


class _Manifest(Struct):
    name: str
    path: str
    type: Literal["stdio"]
    allowed_origins: list[str]


def examine(user_data_dir: Path | None = None) -> Iterator[Diagnosis]:
    of_browser = list(_check_browser())
    yield from of_browser
    fix = f'Run `surefoot install --user-data-dir "{user_data_dir}"`.' if user_data_dir else None
    for place in registration.places(user_data_dir):
        yield _check_place(place, fix or "Run `surefoot install`.")
    if all(found.status != "failed" for found in of_browser):
        yield _check_in_a_fresh_browser()


def check_round_trip(driver: LocalBrowser) -> Diagnosis:
    """Talks to the host from the extension's own origin, in the driver's current tab."""
    try:
        replies = ask_host(driver, registration.HOST_NAME, msgspec.to_builtins(_REQUESTS))
    except BrowserError as error:
        fix = "Check chrome://policy for a NativeMessaging rule. If there is none, install Surefoot again."
        return Diagnosis("failed", "Extension", f"It did not reach the host: {error}", fix)
    for reply in replies:
        if fault := _fault_in_reply(reply.encode()):
            return Diagnosis("failed", "Extension", fault, f"Fix that; {log_path()} may say more.")
    return Diagnosis("ok", "Extension", "In a test profile it loads, and the host answers it.")


def _check_browser() -> Iterator[Diagnosis]:
    for installed in finding.installed_browsers():
        if sandbox := finding.confinement(installed):
            detail = f"{installed} is a {sandbox}, which usually cannot start the host."
            yield Diagnosis("warning", "Browser", detail, _UNCONFINED)
    try:
        browser = finding.find_browser()
    except BrowserError as error:
        yield Diagnosis("failed", "Browser", str(error))
        return
    if sandbox := finding.confinement(browser):
        yield Diagnosis("failed", "Browser", f"SUREFOOT_BROWSER names a {sandbox}, {browser}.", _UNCONFINED)
        return
    yield Diagnosis("ok", "Browser", f"{finding.version(browser) or 'Found'} at {browser}")
    try:
        yield Diagnosis("ok", "Driver", str(finding.find_driver(browser, download=False)))
    except BrowserError:
        fix = "Run `surefoot open`, which fetches one, or put one of the same version on PATH."
        yield Diagnosis("failed", "Driver", "No chromedriver here fits the browser.", fix)


def _check_place(place: registration.HostPlace, fix: str) -> Diagnosis:
    subject = f"Host for {place.browser}"
    manifest = registration.registered_manifest(place)
    if not manifest:
        return Diagnosis("failed", subject, f"Not registered at {place.registry_key or place.manifest}", fix)
    other_ids = registration.other_ids(place)
    if fault := _fault_in_manifest(manifest, other_ids):
        return Diagnosis("failed", subject, fault, fix)
    also = f" It also allows {', '.join(other_ids)}." if other_ids else ""
    return Diagnosis("ok", subject, f"The manifest and launcher are right, and the host answers.{also}")


def _fault_in_manifest(file: Path, other_ids: list[str]) -> str | None:
    try:
        manifest = msgspec.json.decode(file.read_bytes(), type=_Manifest)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        return f"The manifest {file} cannot be used: {error}"
    if manifest.name != registration.HOST_NAME:
        return f"The manifest {file} names another host, {manifest.name}."
    if manifest.allowed_origins != registration.origins_of(other_ids):
        wanted = f"and {', '.join(other_ids)}" if other_ids else "alone"
        return f"The manifest {file} should allow our extension {wanted}, not {manifest.allowed_origins}."
    launcher = Path(manifest.path)
    if not launcher.is_absolute():
        return f"The launcher's path, {launcher}, is not absolute."
    if not launcher.is_file():
        return f"The launcher {launcher} is missing."
    if not os.access(launcher, os.X_OK):
        return f"The launcher {launcher} is not executable."
    return _fault_in_host(launcher)


def _fault_in_host(launcher: Path) -> str | None:
    """Starts the launcher as a browser does: in its own folder, with a minimal PATH."""
    request = io.BytesIO()
    write_frame(request, msgspec.json.encode(_REQUESTS[0]))
    try:
        host = subprocess.run(
            [launcher, extension_origin()],
            input=request.getvalue(),
            capture_output=True,
            cwd=launcher.parent,
            env=None if sys.platform == "win32" else {**os.environ, "PATH": os.defpath},
            timeout=_PATIENCE_SECONDS,
        )
        reply = read_frame(io.BytesIO(host.stdout))
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"The launcher {launcher} did not run: {error}"
    except FramingError:
        return f"The launcher {launcher} printed something that is not a message: {host.stdout[:60]!r}"
    if reply is None:
        last_words = host.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return f"The host ended with status {host.returncode} before it answered. {last_words}".strip()
    return _fault_in_reply(reply)


def _fault_in_reply(reply: bytes) -> str | None:
    try:
        answer: Result | Error = msgspec.json.decode(reply, type=Result | Error)
    except msgspec.DecodeError as error:
        return f"The host's answer cannot be read: {error}"
    return f"The host answered with an error: {answer.message}" if isinstance(answer, Error) else None


def _check_in_a_fresh_browser() -> Diagnosis:
    with tempfile.TemporaryDirectory(prefix="surefoot-", ignore_cleanup_errors=True) as profile:
        # On Windows a registration is for the whole user, and a check should not change it.
        if sys.platform != "win32":
            registration.register(registration.places(Path(profile)))
        try:
            with start_with_extension(Path(profile), headless=True) as driver:
                return check_round_trip(driver)
        except BrowserError as error:
            fix = "Update the browser, or set SUREFOOT_BROWSER to another."
            return Diagnosis("failed", "Extension", first_line(error), fix)
