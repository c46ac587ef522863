#!/usr/bin/env python3
"""Runs tests with each dependency at the lowest version that pyproject.toml allows.

Arguments go to pytest, in place of the short list below.
"""

import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from install_host import ENVIRONMENT, PYTHON, ROOT, become, make_environment

LOWEST = ENVIRONMENT / "lowest"
LOWEST_PYTHON = str(LOWEST / PYTHON.relative_to(ENVIRONMENT))
# The oldest pytest that the plugin supports, and what the tests themselves import.
TOOLS = ["pytest==8.0.2", "pytest-xdist", "hypothesis", "jsonschema"]
# Together they use every dependency.
TESTS = [
    "tests/browsers/test_launch.py",
    "tests/browsers/test_proxy.py",
    "tests/cli/test_bad_input.py",
    "tests/cli/test_converting.py",
    "tests/compatibility/test_interface.py",
    "tests/flows/recording",
    "tests/flows/test_file.py",
    "tests/messaging/test_dispatch.py",
    "tests/page/test_frames_and_roots.py",
    "tests/page/test_roles_and_names.py",
    "tests/pytest_plugin/test_shop.py",
    "tests/resolving/test_ocr.py",
    "tests/scoring/test_selectors.py",
    "tests/search/test_encoding.py",
    "tests/search/test_encoding_loading.py",
    "tests/search/test_find.py",
    "tests/source",
    "tests/test_settings.py",
]
# A remote driver needs Selenium 4.26. The others compare with the newest hub client and pydantic.
LEFT_OUT = "not remote_driver and not xet_download and not published_schema"


def run(*command):
    if status := subprocess.call([PYTHON, "-m", *command], cwd=ROOT):
        sys.exit(status)


if __name__ == "__main__":
    make_environment("dev")
    run("tests.prepare")
    run("uv", "venv", "--quiet", "--clear", "--python", PYTHON, LOWEST)
    install = ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", LOWEST_PYTHON]
    run(*install, *TOOLS)
    run(*install, "--resolution", "lowest-direct", "--editable", ".[ocr,playwright,search]")
    os.chdir(ROOT)
    become([LOWEST_PYTHON, "-m", "pytest", "-q", "-k", LEFT_OUT, *(sys.argv[1:] or TESTS)])
