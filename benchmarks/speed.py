"""Prints the docs' table of speed and memory.   python -m benchmarks.speed [RELEASES]

RELEASES is a folder of frozen real pages. Each time is a ratio to a peer that is timed in turns with it.
"""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import extension, host
from benchmarks.resolving import Medians, MemoryMeter, Meter, offline_page, on_orders, on_releases

SMALL, LARGE = 5_000, 50_000
GROWTH_TARGET = 12
# What is timed: its name in the table, its peer, and the target at 5,000 elements.
JOBS = {
    "capture": ("A whole chain", "generator", 0.33),
    "resolve": ("Resolving an unbroken chain", "look-up", 1.5),
    "heal": ("A full heal", "look-up", 10),
}

Row = tuple[str, str, str, str]


def compared(what: str, ours: float, theirs: float, target: float | None, unit: str = "ms") -> Row:
    return what, f"{ours / theirs:.2f}×", f"{target}×" if target else "", f"{ours:.0f} / {theirs:.0f} {unit}"


def against_playwright(where: str, times: Medians, *, has_targets: bool) -> Iterator[Row]:
    for job, (name, peer, target) in JOBS.items():
        what = f"{name} / Playwright's {peer}, {where}"
        yield compared(what, times[job], times[peer], target if has_targets else None)


def through_a_driver(releases: Path | None) -> Iterator[Row]:
    with offline_page() as page:
        small = on_orders(Meter(page), SMALL, with_peer=True)
        yield from against_playwright(f"{SMALL:,} elements", small, has_targets=True)
        if releases:
            yield from against_playwright("real pages", on_releases(Meter(page), releases), has_targets=False)
        small, large = (on_orders(Meter(page), size) for size in (SMALL, LARGE))
        light, heavy = (on_orders(MemoryMeter(page), size, samples=3) for size in (SMALL, LARGE))
        for job, (name, _, _) in JOBS.items():
            what = f"{name}, {LARGE:,} / {SMALL:,} elements"
            yield compared(f"{what}: time", large[job], small[job], GROWTH_TARGET)
            yield compared(f"{what}: memory", heavy[job] / 1e6, light[job] / 1e6, GROWTH_TARGET, "MB")


def through_the_extension() -> Iterator[Row]:
    click, start = extension.click_to_score(SMALL), host.start_to_first_reply()
    yield compared(
        f"Click to visible score / Playwright's generator, {SMALL:,} elements", *click, extension.TARGET
    )
    yield compared("Host start to first reply / importing msgspec", *start, host.START_TARGET)
    first, halfway, last = host.memory_after_picks()
    course = f"{first:.0f} MB after 1, {halfway:.0f} MB after 5,000"
    yield "Host memory after 10,000 picks", f"{last:.0f} MB", f"{host.MEMORY_TARGET_MB} MB", course


def main(releases: Path | None) -> None:
    print("| What | Measured | Target | Medians |\n|---|---|---|---|")
    for rows in through_a_driver(releases), through_the_extension():
        for row in rows:
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("releases", type=Path, nargs="?")
    with tempfile.TemporaryDirectory() as home:
        os.environ["SUREFOOT_HOME"] = home
        main(parser.parse_args().releases)
