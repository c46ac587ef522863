"""Which files make a model, in a folder or on the hub."""

from collections.abc import Callable
from pathlib import Path

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
# In order of preference.
WEIGHTS = (
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
    "model.safetensors",
)


def weights_among(has: Callable[[str], bool]) -> str | None:
    return next(filter(has, WEIGHTS), None)


def lack(has: Callable[[str], bool]) -> str:
    """What keeps these files from being a model, in words; empty if nothing does."""
    if not weights_among(has):
        return f"none of {', '.join(WEIGHTS)}"
    return next((f"no {name}" for name in (CONFIG, TOKENIZER) if not has(name)), "")


def in_folder(folder: Path) -> Callable[[str], bool]:
    return lambda name: (folder / name).is_file()
