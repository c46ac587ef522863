"""A project with the real `@playwright/test`, in a folder of its own."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from surefoot.browsers.finding import find_browser

NODE_MODULES = Path(__file__).parents[2] / "node_modules"
RUNNERS = {"newest": "@playwright/test", "oldest": "playwright-test-oldest"}


class Project:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def surefoot(self, *arguments):
        return self.command(sys.executable, "-m", "surefoot", *arguments)

    def command(self, *arguments, **variables):
        return subprocess.run(
            arguments,
            cwd=self.folder,
            env=os.environ | variables,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    def stored(self):
        files = filter(Path.is_file, sorted(self.folder.glob(".surefoot/**/*")))
        return "".join(each.read_text("utf-8") for each in files)


class NodeSuite(Project):
    def __init__(self, folder, base_url, *, source=None, runner="newest", **variables):
        super().__init__(folder)
        if source:
            shutil.copytree(source, folder)
        self.base_url, self.variables = base_url, variables
        self._runner = folder / "node_modules" / "@playwright" / "test"
        self._runner.parent.mkdir(parents=True)
        self._runner.symlink_to(NODE_MODULES / RUNNERS[runner])

    def run(self, *arguments, wait=1500, use=None):
        """With tracing on. `wait` is how many milliseconds a broken locator costs."""
        launch = {
            "executablePath": str(find_browser()),
            "args": shlex.split(os.environ["SUREFOOT_BROWSER_ARGS"]),
        }
        use = {
            "baseURL": self.base_url,
            "trace": "on",
            "actionTimeout": wait,
            "launchOptions": launch,
            **(use or {}),
        }
        config = {"testDir": "tests", "workers": 1, "expect": {"timeout": wait}, "use": use}
        self.write("playwright.config.js", f"module.exports = {json.dumps(config)};")
        return self.command(
            "node", self._runner / "cli.js", "test", "--reporter=line", *arguments, **self.variables
        )
