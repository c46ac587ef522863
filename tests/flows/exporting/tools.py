"""Runs exported tests with their own tools."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from surefoot.browsers.finding import find_browser
from surefoot.browsers.launch import UNSEEN_FEATURES

NODE_MODULES = Path(__file__).parents[3] / "node_modules"


def offline_browser(folder):
    """The exported tests find this on PATH, as they would the browser itself."""
    folder.mkdir()
    script = folder / "google-chrome"
    command = f"{shlex.quote(str(find_browser()))} {os.environ['SUREFOOT_BROWSER_ARGS']}"
    # Only the last --disable-features counts, so ours join the tool's own.
    script.write_text(f"""#!/bin/sh
for flag do
  case $flag in --disable-features=*) flag="$flag,{UNSEEN_FEATURES}";; esac
  shift; set -- "$@" "$flag"
done
exec {command} "$@"
""")
    script.chmod(0o755)
    return script


def run(target, folder, files, environment):
    """What the tool printed, and the names of the files that passed."""
    browser = offline_browser(folder / "bin")
    (folder / "node_modules").symlink_to(NODE_MODULES)
    if target == "chrome-recorder":
        command = ["node", Path(__file__).with_name("play_recordings.mjs"), browser, *files]
    elif target == "playwright-typescript":
        command = ["node", NODE_MODULES / "@playwright/test/cli.js", "test", "--reporter=list", "--workers=1"]
    else:
        command = [sys.executable, "-m", "pytest", "-rA", "--tb=short", *files]
        environment = environment | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    environment = os.environ | environment | {"PATH": f"{browser.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=400)
    return done.stdout + done.stderr, set(re.findall(r"(?:PASSED|✓ +\d+) ([a-z]+)", done.stdout))


def impatient(text):
    """For the test that must time out."""
    text = text.replace("TIMEOUT = 10 ", "TIMEOUT = 2 ").replace('"timeout": 10000', '"timeout": 3000')
    text = text.replace("TIMEOUT = 10_000", "TIMEOUT = 2000")
    return re.sub(r"(use_inner_text=True|useInnerText: true)", r"\1, timeout=500", text).replace(
        "true, timeout=", "true, timeout: "
    )
