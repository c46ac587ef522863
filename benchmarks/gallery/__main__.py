"""Records the same form in each component library, runs it three ways, and prints what each got right."""

import argparse
import os
import shlex
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

import msgspec

from benchmarks.gallery.building import LIBRARIES, GalleryError, build
from benchmarks.gallery.judging import Miss, misses
from benchmarks.gallery.recording import Recording, record
from benchmarks.gallery.runners import RUNNERS
from benchmarks.gallery.server import serve
from benchmarks.gallery.widgets import WIDGETS
from tests.conftest import OFFLINE_FLAGS

MissesByRunner = dict[str, dict[str, Miss]]


def measure(
    library: str, widgets: Sequence[str], runners: Sequence[str], folder: Path, *, reuse: bool
) -> MissesByRunner:
    folder.mkdir(parents=True, exist_ok=True)
    notes = folder / "recording.json"
    results = {}
    with serve(build(library)) as site:
        if not (reuse and notes.exists()):
            notes.unlink(missing_ok=True)
            start = perf_counter()
            notes.write_bytes(msgspec.json.encode(record(library, widgets, site, folder)))
            _say(f"{library}: recorded in {perf_counter() - start:.0f} s")
        recording = _kept_recording(notes, widgets)
        for runner in runners:
            start = perf_counter()
            results[runner] = misses(runner, recording, site, folder)
            _say(f"{library}, {runner}: {len(results[runner])} missed, in {perf_counter() - start:.0f} s")
            _explain(results[runner])
    return results


def table(results: dict[str, MissesByRunner], widgets: Sequence[str]) -> str:
    rows = [
        ["Widget", *(LIBRARIES[library] for library in results)],
        ["---"] * (len(results) + 1),
        *([widget, *(_cell(widget, each) for each in results.values())] for widget in widgets),
    ]
    runs = [run for library in results.values() for run in library.values()]
    right = sum(widget not in run for run in runs for widget in widgets)
    silent = sum(miss.kind == "silent" for run in runs for miss in run.values())
    return "\n".join(
        [
            *(f"| {' | '.join(row)} |" for row in rows),
            "",
            "Right in R: the replay, P: the Playwright export, S: the Selenium export. "
            "A dash failed, and ! is a silent miss.",
            f"Right: {right} of {len(runs) * len(widgets)}. Silent misses: {silent}.",
        ]
    )


def _cell(widget: str, library: MissesByRunner) -> str:
    marks = {"failed": "-", "silent": "!"}
    return " ".join(
        marks[run[widget].kind] if widget in run else name[0].upper() for name, run in library.items()
    )


def _kept_recording(notes: Path, widgets: Sequence[str]) -> Recording:
    recording = msgspec.json.decode(notes.read_bytes(), type=Recording)
    if recording.widgets != tuple(widgets):
        raise GalleryError(f"The kept recording is of {' '.join(recording.widgets)}. Give those to --only.")
    return recording


def _explain(run: dict[str, Miss]) -> None:
    for miss in dict.fromkeys(run.values()):
        widgets = ", ".join(widget for widget in run if run[widget] == miss)
        _say(f"  {widgets} {miss.kind}: {miss.message}".replace("\n", "\n      "))


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.gallery", description=__doc__)
    parser.add_argument("libraries", nargs="*", metavar="LIBRARY", help=f"of {', '.join(LIBRARIES)}")
    parser.add_argument("--only", nargs="+", choices=WIDGETS, default=WIDGETS, help="just these widgets")
    parser.add_argument("--runners", default=",".join(RUNNERS), help="%(default)s; empty to record only")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keeps flows, exports and submissions")
    parser.add_argument("--reuse", action="store_true", help="takes the recordings that --keep's folder has")
    arguments = parser.parse_args()
    arguments.runners = [name for name in arguments.runners.split(",") if name]
    for given, known in ((arguments.libraries, LIBRARIES), (arguments.runners, RUNNERS)):
        if unknown := [name for name in given if name not in known]:
            parser.error(f"{unknown[0]} is not one of {', '.join(known)}")
    if arguments.reuse and not arguments.keep:
        parser.error("--reuse needs --keep")
    return arguments


def main() -> int:
    arguments = _arguments()
    os.environ["SUREFOOT_BROWSER_ARGS"] = shlex.join(OFFLINE_FLAGS)
    widgets = [widget for widget in WIDGETS if widget in arguments.only]
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).absolute()
        results = {
            library: measure(library, widgets, arguments.runners, folder / library, reuse=arguments.reuse)
            for library in arguments.libraries or LIBRARIES
        }
    print(table(results, widgets))
    return int(any(run for library in results.values() for run in library.values()))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except GalleryError as error:
        _say(str(error))
        sys.exit(2)
