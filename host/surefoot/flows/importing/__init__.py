"""Imports other tools' recordings as flows. Nothing in a recording is ever run."""

import re
from collections.abc import Sequence
from pathlib import Path

from surefoot.errors import InputError
from surefoot.files import read_text
from surefoot.flows.file import parse_json
from surefoot.flows.flow import Flow
from surefoot.flows.importing import recorder, selenium_ide
from surefoot.flows.importing.draft import Imported

_LONGEST_NAME = 50
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def import_recording(path: Path) -> list[Imported]:
    """A flow for each test in the file, whose format is told by its content."""
    data = parse_json(read_text(path), path)
    keys = data if isinstance(data, dict) else {}
    try:
        if "tests" in keys:
            return selenium_ide.read(data, path.stem)
        if "steps" in keys and "version" not in keys:
            return [recorder.read(data, path.stem)]
    except ValueError as error:
        raise InputError(f"{path} cannot be imported: {error}.") from None
    if "steps" in keys:
        raise InputError(f"{path} looks like a Surefoot flow already. Try `surefoot replay`.")
    raise InputError(
        f"{path} is neither a Chrome Recorder recording nor a Selenium IDE project. "
        "In the Recorder, export as JSON; in Selenium IDE, save the project."
    )


def flow_paths(flows: Sequence[Flow], output: Path) -> list[Path]:
    """One flow goes to `output`; several go into a folder of that name, under names safe on any system."""
    if len(flows) == 1 and not output.is_dir():
        return [output]
    names: dict[str, None] = {}
    for flow in flows:
        name = stem = "-".join(re.findall(r"\w+", flow.name.casefold()))[:_LONGEST_NAME] or "flow"
        number = 1
        while name in names or _WINDOWS_DEVICE.fullmatch(name):
            number += 1
            name = f"{stem}-{number}"
        names[name] = None
    return [output / f"{name}.json" for name in names]
