"""The ways in which tests run the `surefoot` command."""

import io
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from unittest.mock import patch

import pytest

from surefoot.cli import main

_PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def run(*arguments):
    """In this process, which saves a second of imports. The test run keeps its own signal handlers."""
    words = ["surefoot", *map(str, arguments)]
    out, err = streams = [io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2)]
    with (
        patch("sys.argv", words),
        patch("signal.signal"),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return subprocess.CompletedProcess(
        words, ended.value.code, *(each.buffer.getvalue().decode() for each in streams)
    )


def run_apart(*arguments, **options):
    """In a process of its own, for what depends on its streams, its limits or what it has loaded."""
    return subprocess.run(_line(arguments), **_PIPES | {"timeout": 90} | options)


@contextmanager
def leaving_nothing_behind(*arguments, **options):
    """The running command. It and all that it started must end by themselves."""
    with subprocess.Popen(
        _line(arguments),
        start_new_session=True,
        # A shell's background jobs inherit a Ctrl-C that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **_PIPES | options,
    ) as started:
        try:
            yield started
            wait_until(lambda: not processes_of(started))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(started.pid, signal.SIGKILL)


def processes_of(started):
    """The id of each live process in the command's session, with its parent's and its name."""
    listed = subprocess.run(["ps", "-s", str(started.pid), "-o", "stat=,pid=,ppid=,comm="], **_PIPES)
    rows = (line.split(maxsplit=3) for line in listed.stdout.splitlines())
    return {int(process): (int(parent), name) for state, process, parent, name in rows if "Z" not in state}


def wait_until(look):
    deadline = time.monotonic() + 30
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return seen


def _line(arguments):
    return [sys.executable, "-m", "surefoot", *map(str, arguments)]
