#!/usr/bin/env python3
"""Runs the tests on a machine that has only Python. Arguments go to pytest."""

import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from install_host import ENVIRONMENT, PYTHON, ROOT, become, make_environment

if __name__ == "__main__":
    make_environment("dev")
    status = subprocess.call([PYTHON, "-m", "tests.prepare"], cwd=ROOT)
    if status:
        sys.exit(status)
    os.chdir(ROOT)
    # Whatever its profile, Chromium would otherwise keep its crash reports in ~/.config.
    os.environ["BREAKPAD_DUMP_LOCATION"] = str(ENVIRONMENT / "crash-reports")
    become([str(PYTHON), "-m", "pytest", "-n", "2", "--dist", "loadfile", *sys.argv[1:]])
