#!/usr/bin/env python3
"""Installs Surefoot into .venv beside this file, and registers its host with your browsers."""

# Standard library only, and syntax that an old Python can read, so that it can say that it is too old.
from __future__ import annotations

import argparse
import hashlib
import importlib.util
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--open", nargs="?", const="", metavar="URL", help="then open a browser on the demo shop, or on URL"
    )
    action.add_argument("--uninstall", action="store_true", help="remove the registration")
    parser.add_argument("--user-data-dir", metavar="DIR", help="register with this browser profile only")
    parser.add_argument("--headless", action="store_true", help="with --open: show no window")
    asked = parser.parse_args()
    if asked.headless and asked.open is None:
        parser.error("--headless needs --open")

    make_environment("search")
    surefoot = [str(PYTHON), "-P", "-m", "surefoot"]
    install = [*surefoot, "install"]
    if asked.user_data_dir is not None:
        install.append(f"--user-data-dir={asked.user_data_dir}")
    if asked.uninstall:
        become([*install, "--uninstall"])
    status = subprocess.call(install)
    if status:
        sys.exit(status)
    print(f"The surefoot command is {PROGRAMS / 'surefoot'}\n", flush=True)
    if asked.open is not None:
        become([*surefoot, "open", *["--headless"] * asked.headless, *[asked.open] * bool(asked.open)])


def make_environment(extra: str) -> None:
    """Makes .venv and installs this checkout with an extra, unless nothing changed since the last time."""
    if sys.version_info < (3, 11):  # noqa: UP036
        stop(f"Surefoot needs Python 3.11 or newer, and this is {sys.version.split()[0]}. Use a newer one.")
    stamp = ENVIRONMENT / f"surefoot-{extra}.stamp"
    wanted = digest(ROOT / "pyproject.toml", ROOT / "constraints.txt")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Surefoot into {ENVIRONMENT}", flush=True)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
        create_virtual_environment()
    if subprocess.call([*pip, "install", "--quiet", "-c", "constraints.txt", "-e", f".[{extra}]"], cwd=ROOT):
        stop("pip could not install Surefoot; its message is above. Check the network and run this again.")
    stamp.write_text(wanted)


def create_virtual_environment() -> None:
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        package = f"python3.{sys.version_info[1]}-venv"
        stop(f"This Python has no venv module. On Debian and Ubuntu, run `sudo apt-get install {package}`.")
    if subprocess.call([sys.executable, "-m", "venv", str(ENVIRONMENT)]):
        stop(f"Could not create {ENVIRONMENT}. Delete it if it is there, and check that you may write here.")


def digest(*files: Path) -> str:
    """Changes when a file does, or when the checkout moves."""
    return hashlib.sha256(b"".join(bytes(file) + file.read_bytes() for file in files)).hexdigest()


def become(command: list[str]) -> NoReturn:
    """Hands this process over to the command, so that Ctrl-C and the exit status are its own."""
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def stop(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
