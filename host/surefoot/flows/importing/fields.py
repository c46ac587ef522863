"""Adds the steps that set a field, for both tools."""

import os
import re
from pathlib import PureWindowsPath

from surefoot.flows import steps
from surefoot.flows.importing import controls
from surefoot.flows.importing.clicks import forget_opening_click
from surefoot.flows.importing.draft import ImportDraft
from surefoot.flows.importing.untranslatable import Untranslatable

_COLOUR = re.compile(r"#[0-9a-f]{6}")
_HIDDEN_PATH = re.compile(r"[A-Za-z]:\\fakepath\\.+")
_ABSOLUTE_PATH = re.compile(r"([A-Za-z]:[\\/]|\\\\|/).+")
_TAKES_FILES = re.compile(r"attach|avatar|browse|document|\bfiles?\b|image|photo|picture|resume|upload")
_TAKES_PATHS = re.compile(r"\b(dir|directory|folder|location|path|url)\b|file ?name")


def add_fill(draft: ImportDraft, fill: steps.Fill) -> None:
    last = draft.last
    if isinstance(fill.value, str) and _COLOUR.fullmatch(fill.value):
        forget_opening_click(draft, fill.target)
    elif isinstance(last, steps.Click) and controls.are_same(last.target, fill.target):
        # At its recorded spot, it might open a date field's calendar or turn a spin button.
        draft.steps[-1] = last.model_copy(update={"spot": None})
    draft.steps.append(fill)


def is_upload(target: steps.Target, text: str) -> bool:
    """Where no selector shows the type, their words decide. A wrong guess fails at replay."""
    kinds = controls.control_kinds(target.locators)
    if "file" in kinds or _HIDDEN_PATH.fullmatch(text):
        return True
    if kinds - {"input"} or not _ABSOLUTE_PATH.match(text):
        return False
    words = controls.words_in(" ".join([*controls.paths_of(target.locators), *controls.names_of(target)]))
    return bool(_TAKES_FILES.search(words)) and not _TAKES_PATHS.search(words)


def files_in(draft: ImportDraft, text: str) -> list[str]:
    """A file that this machine lacks is looked for beside the flow."""
    files = []
    for path in filter(None, re.split(r"\n|;(?=/|[A-Za-z]:)", text)):
        is_here = os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on a name that is too long.
        files.append(PureWindowsPath(path).name if _ABSOLUTE_PATH.match(path) and not is_here else path)
        is_absolute = _ABSOLUTE_PATH.match(files[-1])
        draft.warn(f"replay will upload {path}." if is_absolute else f"put {files[-1]} beside the flow.")
    if not files:
        raise Untranslatable("A flow cannot empty a file field.")
    return files


def add_upload(draft: ImportDraft, upload: steps.Upload) -> None:
    forget_opening_click(draft, upload.target)
    draft.steps.append(upload)
