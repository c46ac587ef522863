"""Says for each widget whether a runner submitted what the recording did."""

import json
from pathlib import Path
from typing import Literal, NamedTuple

from benchmarks.gallery.recording import FLOW_FILE, Recording
from benchmarks.gallery.runners import RUNNERS
from benchmarks.gallery.server import Site, Values
from surefoot.flows.file import load_flow, save_flow
from surefoot.flows.steps import Fill


class Miss(NamedTuple):
    kind: Literal["failed", "silent"]
    """A silent miss passed, but submitted something else."""
    message: str


def misses(runner: str, recording: Recording, site: Site, folder: Path) -> dict[str, Miss]:
    """By widget. After a failure the flow runs again without that widget, so that the others are judged."""
    flow = load_flow(folder / FLOW_FILE)
    # A secret with no value would stop the whole flow before its first step.
    failed = {
        owner: Miss("failed", f"step {number} (fill): plain text was recorded as a variable")
        for number, (step, owner) in enumerate(zip(flow.steps, recording.owners, strict=True), 1)
        if owner and isinstance(step, Fill) and not isinstance(step.value, str)
    }
    while left := [widget for widget in recording.widgets if widget not in failed]:
        kept = [index for index, owner in enumerate(recording.owners) if owner not in failed]
        file = folder / f"{runner}_{len(failed) + 1}.json"
        save_flow(flow.model_copy(update={"steps": tuple(flow.steps[index] for index in kept)}), file)
        site.submitted.clear()
        failure = RUNNERS[runner](file, site.url)
        file.with_suffix(".submitted").write_text(json.dumps(site.submitted, indent=2))
        if not failure:
            return _silent_misses(recording.submitted, site.submitted, left, failed) | failed
        widget, message = None, failure.message.strip()
        if failure.step is not None:
            index = kept[failure.step]
            widget, message = (
                recording.owners[index],
                f"step {index + 1} ({flow.steps[index].kind}): {message}",
            )
        failed |= dict.fromkeys([widget] if widget else left, Miss("failed", message))
    return failed


def _silent_misses(
    recorded: Values, submitted: list[Values], left: list[str], failed: dict[str, Miss]
) -> dict[str, Miss]:
    if len(submitted) != 1:
        return dict.fromkeys(left, Miss("silent", f"the form arrived {len(submitted)} times"))
    return {
        widget: Miss("silent", f"submitted {submitted[0].get(widget)!r}, not {value!r}")
        for widget, value in recorded.items()
        if widget not in failed and submitted[0].get(widget) != value
    }
