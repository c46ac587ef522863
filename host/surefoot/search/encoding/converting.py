"""Turns a model's weights into the ONNX file that we run, once, and keeps that file."""

import hashlib
import mmap
import os
import subprocess
import sys
from pathlib import Path

from huggingface_hub import constants

from surefoot.errors import InputError
from surefoot.search.encoding.encoder import ModelUnavailable

# Raise it when a conversion changes, so that old results are not used.
VERSION = 1
# The converter's exit codes.
UNSUPPORTED = 3
UNWRITABLE = 4


def runnable(weights: Path, config: Path, *, afresh: bool = False) -> Path:
    """`weights` itself, where it needs no conversion. `afresh` replaces a kept result."""
    if weights.suffix == ".onnx" and not _is_dynamically_quantised(weights):
        return weights
    converted = _place_for(weights, config)
    if afresh or not converted.exists():
        _convert(weights, config, converted)
    return converted


def _convert(weights: Path, config: Path, converted: Path) -> None:
    # In a process of its own, because onnx would stop this one's other threads for over a second.
    done = subprocess.run(
        [sys.executable, "-P", "-m", f"{__package__}.converter", weights, config, converted],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
    )
    cause = done.stderr.strip().rpartition("\n")[2] or f"the converter ended with code {done.returncode}"
    if done.returncode == UNSUPPORTED:
        raise InputError(cause)
    if done.returncode == UNWRITABLE:
        fix = "Free some space, or set HF_ASSETS_CACHE to another folder."
        raise ModelUnavailable("the model could not be prepared", fix) from OSError(cause)
    if done.returncode:
        raise ValueError(cause)


def _is_dynamically_quantised(weights: Path) -> bool:
    with weights.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return content.find(b"DynamicQuantizeLinear") >= 0


def _place_for(weights: Path, config: Path) -> Path:
    sources = [(each.resolve(), each.stat().st_size, each.stat().st_mtime_ns) for each in (weights, config)]
    name = hashlib.blake2b(ascii((VERSION, sources)).encode(), digest_size=16).hexdigest()
    return Path(constants.HF_ASSETS_CACHE, "surefoot", f"{name}.onnx")
