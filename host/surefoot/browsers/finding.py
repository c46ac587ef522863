"""Finds Chrome or Chromium on this machine, and the chromedriver that fits it."""

import os
import re
import shutil
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.selenium_manager import SeleniumManager

from surefoot.errors import BrowserError

# Chromium first: distributions ship a matching driver with it.
_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_FLATPAK_COMMANDS = ("org.chromium.Chromium", "com.google.Chrome")
_FLATPAK_FOLDERS = ("/var/lib/flatpak/exports/bin", "~/.local/share/flatpak/exports/bin")
_MACOS_FOLDERS = ("/Applications", "~/Applications")
_MACOS_APPS = ("Google Chrome", "Chromium")
_WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_WINDOWS_APPS = ("Google/Chrome", "Chromium")
_INSTALL_COMMANDS = {
    "apt-get": "sudo apt-get install chromium chromium-driver",
    "dnf": "sudo dnf install chromium chromedriver",
    "pacman": "sudo pacman -S chromium",
    "zypper": "sudo zypper install chromium",
    "apk": "sudo apk add chromium chromium-chromedriver",
    "brew": "brew install --cask google-chrome",
    "winget": "winget install Google.Chrome",
}


def find_browser() -> Path:
    """SUREFOOT_BROWSER, else an installed browser, else one that Selenium Manager fetched earlier."""
    if chosen := os.environ.get("SUREFOOT_BROWSER"):
        if found := shutil.which(chosen):
            return Path(found).absolute()
        raise BrowserError(
            f"SUREFOOT_BROWSER is {chosen!r}, which is not a program. "
            "Set it to the path of Chrome or Chromium, or unset it."
        )
    for browser in installed_browsers():
        if not confinement(browser):
            return browser
    fetched = ask_selenium_manager("--offline", "--skip-browser-in-path").get("browser_path")
    if fetched and not confinement(Path(fetched)):
        return Path(fetched)
    raise BrowserError(f"No usable Chrome or Chromium was found. {how_to_install()}")


def find_driver(browser: Path, *, download: bool = True) -> Path:
    """The chromedriver on PATH if it has the browser's major version, else Selenium Manager's."""
    if on_path := shutil.which("chromedriver"):
        major = _major_version(browser)
        if major and major == _major_version(Path(on_path)):
            return Path(on_path)
    flags = ["--browser-path", str(browser), "--skip-driver-in-path", "--avoid-browser-download"]
    if not download:
        flags.append("--offline")
    if fetched := ask_selenium_manager(*flags).get("driver_path"):
        return Path(fetched)
    raise BrowserError(
        f"No chromedriver fits {version(browser) or browser}, and Selenium Manager could not supply one. "
        f"Put a chromedriver of the same version on PATH. {how_to_install()}"
    )


def installed_browsers(platform: str = sys.platform) -> list[Path]:
    """Every Chrome and Chromium in the usual places, the preferred one first."""
    places = [Path(found) for command in _COMMANDS if (found := shutil.which(command))]
    if platform == "darwin":
        places += [
            Path(folder, f"{app}.app/Contents/MacOS/{app}")
            for folder in _MACOS_FOLDERS
            for app in _MACOS_APPS
        ]
    elif platform == "win32":
        folders = [os.environ[name] for name in _WINDOWS_FOLDERS if name in os.environ]
        places += [Path(folder, app, "Application/chrome.exe") for folder in folders for app in _WINDOWS_APPS]
    else:
        places += [Path(folder, command) for folder in _FLATPAK_FOLDERS for command in _FLATPAK_COMMANDS]
    return [place.expanduser() for place in places if place.expanduser().is_file()]


def confinement(browser: Path) -> str | None:
    """The sandbox, Snap or Flatpak, that keeps this browser from starting a native host."""
    with browser.open("rb") as file:
        start = file.read(4096)
    # Ubuntu's chromium-browser is a script that starts the snap.
    script = start.decode(errors="replace") if start.startswith(b"#!") else ""
    if "snap" in browser.parts or browser.resolve().name == "snap" or "/snap/bin/" in script:
        return "Snap"
    if "flatpak" in browser.parts or "flatpak run" in script:
        return "Flatpak"
    return None


@cache
def version(program: Path) -> str:
    """What the program says of its version; empty if it does not say."""
    if sys.platform == "win32" and program.name == "chrome.exe":
        return ""  # It would open a window instead.
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, errors="replace", timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    if -answer.returncode in (signal.SIGINT, signal.SIGTERM):
        raise KeyboardInterrupt  # Only the main thread hears it, and this one would go on to fetch a driver.
    said = re.search(r"^.*?\d+(\.\d+){3}", answer.stdout, re.MULTILINE)
    return said[0] if said else ""


def how_to_install() -> str:
    """A sentence with the command that installs a browser on this system."""
    for tool, command in _INSTALL_COMMANDS.items():
        if shutil.which(tool):
            return f"Run `{command}`, or set SUREFOOT_BROWSER to a browser's path."
    return "Install Chrome from https://www.google.com/chrome/, or set SUREFOOT_BROWSER to a browser's path."


def ask_selenium_manager(*flags: str) -> dict[str, str]:
    """Its "browser_path" and "driver_path", as far as it has them."""
    try:
        answer = SeleniumManager().binary_paths(["--browser", "chrome", "--avoid-stats", *flags])
    except WebDriverException:
        return {}
    return {
        key: answer[key] for key in ("browser_path", "driver_path") if Path(answer.get(key, "")).is_file()
    }


def _major_version(program: Path) -> str:
    return version(program).rpartition(" ")[2].partition(".")[0]
