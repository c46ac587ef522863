"""Commands that turn flows into other tools' tests, and other tools' recordings into flows."""

from pathlib import Path
from typing import Annotated

import typer

from surefoot.cli.terminal import print_verbatim, say, tell
from surefoot.errors import InputError
from surefoot.files import real_path, write_atomically

# Spelled out, because importing the exporters would slow every command. A test keeps it complete.
_TARGETS = "playwright-python, playwright-typescript, selenium-python or chrome-recorder."


def export(
    flow_file: Annotated[Path, typer.Argument(metavar="FLOW", help="A flow file.")],
    target: Annotated[str, typer.Option("--to", metavar="TARGET", help=_TARGETS)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Without it, the test is printed.")
    ] = None,
) -> None:
    """Write a flow as a test that needs no Surefoot."""
    from surefoot.flows.exporting import exported
    from surefoot.flows.file import load_flow

    flow = load_flow(flow_file)
    _refuse_to_replace(flow_file, output)
    test_folder = (output or flow_file).parent
    test = exported(
        flow, target, flow_folder=flow_file.parent, test_folder=test_folder, file_name=flow_file.name
    )
    for warning in test.warnings:
        tell(f"Warning: {warning}", "yellow")
    if output:
        write_atomically(output, test.text)
        say(f"Wrote {output}.")
    else:
        print_verbatim(test.text)


def import_(
    recording: Annotated[
        Path, typer.Argument(metavar="FILE", help="Chrome Recorder JSON, or a Selenium IDE .side project.")
    ],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FLOW", help="The flow, or the folder for several tests."),
    ],
) -> None:
    """Turn a Chrome Recorder or Selenium IDE recording into a flow."""
    from surefoot.flows.file import save_flow
    from surefoot.flows.importing import flow_paths, import_recording

    imports = import_recording(recording)
    paths = flow_paths([each.flow for each in imports], output)
    for path in paths:
        _refuse_to_replace(recording, path)
    for path, each in zip(paths, imports, strict=True):
        which = f"{each.flow.name}: " if len(imports) > 1 else ""
        for warning in each.warnings:
            tell(f"Warning: {which}{warning}", "yellow")
        save_flow(each.flow, path)
        count = len(each.flow.steps)
        unsupported = sum(step.kind == "unsupported" for step in each.flow.steps)
        note = f", {unsupported} unsupported. Replay fails until you replace those" if unsupported else ""
        say(f"Wrote {path}: {count} step{'' if count == 1 else 's'}{note}.")


def _refuse_to_replace(source: Path, output: Path | None) -> None:
    if output and real_path(output) == real_path(source):
        raise InputError(f"{output} is the file being read. Give -o another name.")
