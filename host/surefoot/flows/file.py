"""Reads and writes flow files."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from surefoot.errors import InputError
from surefoot.files import read_text, write_atomically
from surefoot.flows.flow import FORMAT_VERSION, MOST_STEPS, Flow
from surefoot.flows.steps import Part, Step

_STEP_INDENT = "    "
_MOST_FAULTS_SHOWN = 5
# Each locator and each description stays on one line, so that a heal is a small diff.
_OPENED_KEYS = frozenset({"steps", "target", "to", "chain", "fingerprint", "frames"})
_LISTED_KEYS = frozenset({"locators", "markup", "look_alikes"})


def load_flow(path: Path) -> Flow:
    return parse_flow(read_text(path), path)


def parse_json(text: str, path: Path) -> Any:
    if not text.strip():
        raise InputError(f"{path} is empty.")
    try:
        return json.loads(text, parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise InputError(f"{path} is nested too deeply to be a flow or a recording.") from None
    except ValueError as error:
        raise InputError(f"{path} is not JSON: {error}.") from None


def parse_flow(text: str, path: Path) -> Flow:
    data = parse_json(text, path)
    version = data.get("version") if isinstance(data, dict) else None
    if version is None:
        raise InputError(f'{path} is not a Surefoot flow: it has no "version". Try `surefoot import`.')
    if not isinstance(version, int):
        raise InputError(f'{path} is not a Surefoot flow: its "version" is not a whole number, such as 1.')
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has flow format version {version}, and this Surefoot reads up to {FORMAT_VERSION}. "
            "Upgrade Surefoot."
        )
    if isinstance(steps := data.get("steps"), list) and len(steps) > MOST_STEPS:
        raise InputError(f"{path} has {len(steps):,} steps, and a flow may have {MOST_STEPS:,}. Split it.")
    data.pop("$schema", None)
    try:
        return Flow.model_validate(data)
    except ValidationError as error:
        faults = dict.fromkeys(map(_fault, error.errors()))
        raise InputError(
            "\n  ".join([f"{path} is not a valid flow:", *list(faults)[:_MOST_FAULTS_SHOWN]])
        ) from None


def save_flow(flow: Flow, path: Path) -> None:
    write_atomically(path, flow_text(flow))


def resave_flow(flow: Flow, path: Path) -> None:
    """Over a valid flow file, whose "$schema" and line ends stay."""
    old = read_text(path)
    text = flow_text(flow, parse_json(old, path).get("$schema"))
    write_atomically(path, text.replace("\n", "\r\n") if "\r\n" in old else text)


def flow_text(flow: Flow, schema: object = None) -> str:
    head = {"version": flow.version, **flow.model_dump(exclude_defaults=True, exclude={"steps"})}
    if schema:
        head = {"$schema": schema, **head}
    return _laid_out({**head, "steps": [*map(_step_data, flow.steps)]}, "") + "\n"


def replace_steps(path: Path, steps: Mapping[int, Step]) -> None:
    """Rewrites the steps at those indexes, and leaves every other byte of the file as it is."""
    text = read_text(path, keep_form=True)
    newline = "\r\n" if "\r\n" in text else "\n"
    try:
        listed = msgspec.json.decode(text.removeprefix("\ufeff"), type=_WrittenSteps).steps
        written = msgspec.json.decode(listed, type=list[msgspec.Raw])
    except msgspec.DecodeError as error:
        raise InputError(f"{path} was not updated: {error}.") from None
    pieces, copied, end = [], 0, text.index(bytes(listed).decode())
    for index, raw in enumerate(written):
        old = bytes(raw).decode()
        start = text.index(old, end)
        end = start + len(old)
        if index in steps:
            new = _laid_out(_step_data(steps[index]), _STEP_INDENT).replace("\n", newline)
            pieces += [text[copied:start], new]
            copied = end
    write_atomically(path, "".join([*pieces, text[copied:]]))


def _finite(written: str) -> float:
    """Python reads NaN and Infinity, which could not be written back."""
    if not math.isfinite(number := float(written)):
        raise ValueError(f"{written} is not a number that it can hold")
    return number


class _WrittenSteps(msgspec.Struct):
    steps: msgspec.Raw


def _step_data(step: Step) -> dict[str, object]:
    data = {"kind": step.kind, **Part.model_dump(step, mode="json", exclude_defaults=True)}
    return dict(sorted(data.items(), key=lambda item: item[0] in _OPENED_KEYS))


def _laid_out(value: object, indent: str, key: str = "steps") -> str:
    inner = f"{indent}  "
    if isinstance(value, dict) and key in _OPENED_KEYS:
        lines = [f"{json.dumps(name)}: {_laid_out(each, inner, name)}" for name, each in value.items()]
        return "{\n" + ",\n".join(inner + line for line in lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and key in _OPENED_KEYS | _LISTED_KEYS:
        return "[\n" + ",\n".join(inner + _laid_out(each, inner, key) for each in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


def _fault(error: ErrorDetails) -> str:
    match error["loc"]:
        case ("steps", int(index), str(kind), *fields):
            # Pydantic puts the names of a union's members into the path too.
            names = [
                str(each)
                for each in fields
                if str(each).islower() and str(each).isidentifier() and each != "str"
            ]
            place = f"Step {index + 1} ({kind}), field {'.'.join(names)}"
        case ("steps", int(index)):
            place = f"Step {index + 1}, field kind"
        case fields:
            place = f"Field {'.'.join(map(str, fields))}"
    return f"{place}: {error['msg'].removeprefix('Value error, ')}."
