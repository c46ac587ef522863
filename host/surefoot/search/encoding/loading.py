"""Loads the encoder that the setting names, or else the fallback, and keeps it for the process's life."""

import os
import re
import threading
import time
from importlib.util import find_spec
from pathlib import Path

from surefoot.characters import spelled_out
from surefoot.errors import InputError
from surefoot.model.settings import Search
from surefoot.search.encoding import model_files
from surefoot.search.encoding.encoder import Encoder, ModelUnavailable, Progress
from surefoot.search.encoding.hashed import IN_USE, hashed_encoder

DEFAULT_MODEL = Search().model
NO_MODEL = "none"
RETRY_SECONDS = 300

# What the extra `search` brings.
LIBRARIES = ("huggingface_hub", "numpy", "onnx", "onnxruntime", "safetensors", "tokenizers")
_GET_THEM = 'To get the model, install the extra: pip install "surefoot[search]".'
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)

_locks: dict[str, threading.Lock] = {}
_encoders: dict[str, Encoder] = {}
_retry_at: dict[str, float] = {}


def load_encoder(model: str, progress: Progress | None = None) -> Encoder:
    """`model` is a folder, a name on Hugging Face, or "none". This blocks while the model loads.

    A model that cannot be had gives the fallback, until a later call succeeds. A download reports to
    `progress`, or else to stderr.
    """
    with _locks.setdefault(model, threading.Lock()):
        if model not in _encoders or time.monotonic() >= _retry_at.get(model, float("inf")):
            try:
                _encoders[model] = _load(model, progress)
                _retry_at.pop(model, None)
            except ModelUnavailable as error:
                _encoders[model] = hashed_encoder(_notice(error))
                _retry_at[model] = time.monotonic() + RETRY_SECONDS
        return _encoders[model]


def _load(model: str, progress: Progress | None) -> Encoder:
    if model == NO_MODEL:
        return hashed_encoder()
    # pathlib's versions raise on an unknown user and on a name that is too long.
    folder = Path(os.path.expanduser(model))  # noqa: PTH111
    is_folder = model and os.path.isdir(folder)  # noqa: PTH112
    if is_folder and (lack := model_files.lack(model_files.in_folder(folder))):
        raise InputError(f"The folder {folder} holds no model: it has {lack}.")
    if not is_folder and not _HUB_NAME.fullmatch(model):
        raise InputError(f'The model "{model}" is neither a folder that exists nor a name on Hugging Face.')
    try:
        # Some are imported only after the download, which would then be in vain.
        if missing := [name for name in LIBRARIES if not find_spec(name)]:
            raise ImportError(f"no {', '.join(missing)}")
        from surefoot.search.encoding.fetching import fetch
        from surefoot.search.encoding.neural import open_model
    except ImportError as error:
        raise ModelUnavailable("the model's libraries are missing", _GET_THEM) from error
    if is_folder:
        return open_model(model, folder, "Replace its files.")
    folder = fetch(model, progress, surely_exists=model == DEFAULT_MODEL)
    return open_model(model, folder, f"Delete {folder.parents[1]} to download it again.")


def _notice(error: ModelUnavailable) -> str:
    what, fix = error.args
    cause = str(error.__cause__).strip().partition("\n")[0].rstrip(".") or type(error.__cause__).__name__
    return spelled_out(f"{IN_USE}, because {what} ({cause}). {fix}")
