"""A made-up machine: a PATH that holds only the programs that a test puts there."""

import os
import shlex
import sys
from pathlib import Path

from surefoot.browsers import finding


class Machine:
    def __init__(self, folder, monkeypatch):
        self.bin = folder / "bin"
        self.bin.mkdir()
        self.log = folder / "calls"
        self.log.touch()
        self.monkeypatch = monkeypatch
        monkeypatch.setenv("PATH", str(self.bin))
        monkeypatch.setenv("HOME", str(folder))
        monkeypatch.delenv("SUREFOOT_BROWSER", raising=False)
        monkeypatch.setattr(finding, "_FLATPAK_FOLDERS", ["~/flatpak/exports/bin"])
        self.be_root(False)
        self.selenium_manager("sys.exit(69)")

    def be_root(self, root=True):
        self.monkeypatch.setattr(os, "geteuid", lambda: 0 if root else 1000)

    def program(self, name, python=""):
        """A program that notes its call and then runs the Python code."""
        file = self.bin / name
        file.parent.mkdir(parents=True, exist_ok=True)
        note = f"print({file.name!r}, *sys.argv[1:], file=open({str(self.log)!r}, 'a'), flush=True)"
        code = f"import json, os, sys\n{note}\n{python}"
        file.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-S", "-c", code])} "$@"\n')
        file.chmod(0o755)
        return Path(os.path.normpath(file))

    def browser(self, name="chromium", major=150):
        return self.program(name, f"print('Chromium {major}.0.1.2 built on Debian')")

    def driver(self, name="chromedriver", major=150):
        return self.program(name, f"print('ChromeDriver {major}.0.9.9 (abc-refs/heads/main)')")

    def selenium_manager(self, python):
        self.monkeypatch.setenv("SE_MANAGER_PATH", str(self.program("selenium-manager", python)))

    def calls(self, name):
        return [line for line in self.log.read_text().splitlines() if line.startswith(f"{name} ")]
