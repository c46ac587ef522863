import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from tests.messaging.host import Host

HANG_SECONDS = 60


@pytest.fixture
def start_host():
    with ExitStack() as cleanup:

        def start(setup=None):
            run = ["-m", "surefoot.messaging"]
            if setup:
                run = [
                    "-c",
                    f"{setup}\nimport runpy; runpy.run_module('surefoot.messaging', None, '__main__')",
                ]
            pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
            process = cleanup.enter_context(subprocess.Popen([sys.executable, *run], **pipes))
            watchdog = threading.Timer(HANG_SECONDS, process.kill)
            watchdog.start()
            cleanup.callback(watchdog.cancel)
            cleanup.callback(process.kill)
            return Host(process)

        yield start


@pytest.fixture
def host(start_host):
    return start_host()
