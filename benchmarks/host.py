"""How soon the host answers, and how much memory it holds: `python -m benchmarks.host`."""

import json
import os
import random
import string
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks.observing import offline_browser
from surefoot.browsers import script
from surefoot.browsers.page import page_settings
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.model.settings import Settings
from tests.messaging.host import Host
from tests.site import serve_site

START_TARGET = 2.5
MEMORY_TARGET_MB = 60

_DESCRIBE_ALL = """(api, settings) => JSON.stringify(
  [...document.querySelectorAll("h2, a, input, button")].map((each) => api.describe(each, settings)))"""


class Start(NamedTuple):
    """Medians, in milliseconds."""

    ours_ms: float
    msgspec_ms: float

    @property
    def ratio(self) -> float:
        return self.ours_ms / self.msgspec_ms


class Memory(NamedTuple):
    """Resident megabytes. The host's caches are bounded, so the last two should be alike."""

    first_mb: float
    halfway_mb: float
    last_mb: float


def start_to_first_reply(samples: int = 21) -> Start:
    """In turns with a Python that only imports msgspec."""
    ours, theirs = [], []
    for _ in range(samples):
        start = perf_counter()
        with _host() as host:
            _ask(host, "hello", protocol=1)
            ours.append((perf_counter() - start) * 1000)
        start = perf_counter()
        subprocess.run([sys.executable, "-c", "import msgspec"], check=True)
        theirs.append((perf_counter() - start) * 1000)
    return Start(median(ours), median(theirs))


def memory_after_picks(requests: int = 10_000) -> Memory:
    """Each pick is of another element, which a browser described. Their names and classes never repeat."""
    sizes = []
    with _host() as host:
        _ask(host, "hello", protocol=1)
        for number, facts in enumerate(islice(_described_elements(), requests), 1):
            _ask(host, "picked", capture={"element": facts})
            if number in (1, requests // 2, requests):
                kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(host.process.pid)])
                sizes.append(int(kibibytes) * 1024 / 1e6)
    return Memory(*sizes)


@contextmanager
def _host() -> Iterator[Any]:
    command, pipe = [sys.executable, "-m", "surefoot.messaging"], subprocess.PIPE
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command, stdin=pipe, stdout=pipe, env=os.environ | {"SUREFOOT_HOME": home}
        ) as process,
    ):
        try:
            yield Host(process)
        finally:
            process.kill()


def _ask(host: Any, request: str, **fields: object) -> None:
    if (reply := host.ask(request, **fields))["type"] != "result":
        raise SystemExit(f"The host refused {request}: {reply}")


def _described_elements() -> Iterator[object]:
    with serve_site() as site, offline_browser() as driver:
        evaluate = SeleniumFrame(driver).evaluate
        for seed in count():
            driver.get(site.put(_cards(random.Random(seed))))
            yield from json.loads(script.run(evaluate, _DESCRIBE_ALL, page_settings(Settings())))


def _cards(chance: random.Random) -> str:
    def word() -> str:
        return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(4, 9)))

    return "".join(
        f'<article class="{word()} css-{word()}"><h2>{word()} {word()}</h2><a href="/{word()}">{word()}</a>'
        f'<label>{word()} <input id="{word()}" name="{word()}" placeholder="{word()}"></label>'
        f'<button class="{word()}" data-testid="{word()}">{word()}</button><button>Remove</button></article>'
        for _ in range(20)
    )


if __name__ == "__main__":
    started = start_to_first_reply()
    print(f"{started}: {started.ratio:.2f}x (target {START_TARGET}x)")
    print(f"{memory_after_picks()} (target {MEMORY_TARGET_MB} MB, and flat)")
