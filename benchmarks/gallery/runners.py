"""Runs a flow through the command line: as a replay, or as an exported test."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from benchmarks.gallery.building import GalleryError
from surefoot.browsers.finding import find_browser
from surefoot.flows.exporting import export_flow
from surefoot.flows.file import load_flow
from surefoot.flows.flow import Flow

_LONGEST_SECONDS = 600


class Failure(NamedTuple):
    step: int | None
    """Counted from 0. None if no one step failed."""
    message: str


def replay(flow: Path, url: str) -> Failure | None:
    done = _run(flow.parent, "surefoot", "replay", flow.name, "--fail-on-heal", "--json", "--base-url", url)
    if done.returncode == 0:
        return None
    if not done.stdout:
        return Failure(None, done.stderr)
    (result,) = json.loads(done.stdout)["flows"]
    for step in result["steps"]:
        if step["status"] in ("failed", "healed"):
            return Failure(step["number"] - 1, f"{step['status']}: {step.get('message', '')}")
    return Failure(None, result["message"])


def exported(target: str, flow: Path, url: str) -> Failure | None:
    folder, test = flow.parent, flow.with_name(f"test_{flow.stem}.py")
    done = _run(folder, "surefoot", "export", flow.name, "--to", target, "-o", test.name)
    if done.returncode:
        return Failure(None, done.stderr)
    (folder / "pytest.ini").touch()  # So that no configuration further up applies.
    options = ("-q", "--tb=short", "-p", "no:cacheprovider")
    done = _run(
        folder,
        *("pytest", *options, test.name),
        BASE_URL=url,
        BROWSER_PATH=str(_offline_browser(folder)),
        PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
    )
    if done.returncode == 0:
        return None
    message = "\n".join(re.findall(r"^E +(.*)", done.stdout, re.MULTILINE)[:8]) or done.stdout + done.stderr
    if not (place := re.search(rf"^{re.escape(test.name)}:(\d+): in test_", done.stdout, re.MULTILINE)):
        return Failure(None, message)
    lines = test.read_text(encoding="utf-8").splitlines()[: int(place[1])]
    return Failure(_step_that_ends(_test_body(lines), load_flow(flow), target), message)


RUNNERS: dict[str, Callable[[Path, str], Failure | None]] = {
    "replay": replay,
    "playwright": partial(exported, "playwright-python"),
    "selenium": partial(exported, "selenium-python"),
}


def _step_that_ends(body: list[str], flow: Flow, target: str) -> int | None:
    """An export does not number its steps, so ever longer parts of the flow are written until one fits."""
    for index in range(len(flow.steps)):
        part = flow.model_copy(update={"steps": flow.steps[: index + 1]})
        if _test_body(export_flow(part, target).splitlines())[: len(body)] == body:
            return index
    return None


def _test_body(lines: list[str]) -> list[str]:
    """Without the waits for requests, whose places depend on where the flow ends."""
    body = list(takewhile(lambda line: not line.startswith("def test_"), reversed(lines)))[::-1]
    return [line for line in body if not re.match(r" +(settle|watch_work)\b", line)]


def _offline_browser(folder: Path) -> Path:
    """An exported test takes a browser's flags only through a script."""
    script = folder / "browser.sh"
    flags = os.environ["SUREFOOT_BROWSER_ARGS"]
    script.write_text(f'#!/bin/sh\nexec {shlex.quote(str(find_browser()))} {flags} "$@"\n')
    script.chmod(0o755)
    return script


def _run(folder: Path, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", *arguments]
    environment = {**os.environ, "SUREFOOT_HOME": str(folder / "home"), **variables}
    try:
        return subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, timeout=_LONGEST_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise GalleryError(str(error)) from error
