"""From the setting to an encoder, kept for the life of the process."""

import json
import os
import re
import threading
import time
from pathlib import Path

from surefoot.characters import spelled_out
from surefoot.errors import InputError
from surefoot.model.settings import Search
from surefoot.search.encoding import model_files
from surefoot.search.encoding.cache import CachedEncoder
from surefoot.search.encoding.converting import runnable
from surefoot.search.encoding.encoder import Encoder, ModelUnavailable, Progress
from surefoot.search.encoding.fetching import fetch
from surefoot.search.encoding.hashed import IN_USE, hashed_encoder
from surefoot.search.encoding.neural import Network

DEFAULT_MODEL = Search().model
NO_MODEL = "none"
RETRY_SECONDS = 300

# E5 was trained with these before every text, and none of its files says so.
E5_PREFIXES = ("query: ", "passage: ")
_E5 = re.compile(r"(?<![a-z0-9])e5([-_](small|base|large)|[/\\]?$)", re.IGNORECASE)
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
    if model and os.path.isdir(folder):  # noqa: PTH112
        if lack := model_files.lack(model_files.in_folder(folder)):
            raise InputError(f"The folder {folder} holds no model: it has {lack}.")
        return _open(model, folder, "Replace its files.")
    if not _HUB_NAME.fullmatch(model):
        raise InputError(f'The model "{model}" is neither a folder that exists nor a name on Hugging Face.')
    folder = fetch(model, progress, surely_exists=model == DEFAULT_MODEL)
    return _open(model, folder, f"Delete {folder.parents[1]} to download it again.")


def _open(model: str, folder: Path, fix: str) -> Encoder:
    weights = folder / str(model_files.weights_among(model_files.in_folder(folder)))
    try:
        config = dict(json.loads((folder / model_files.CONFIG).read_bytes()))
        network = _network(weights, folder / model_files.CONFIG, folder / model_files.TOKENIZER)
    except (InputError, ModelUnavailable):
        raise
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise ModelUnavailable(f"{model} could not be loaded", fix) from error
    is_e5 = any(_E5.search(name) for name in (model, str(config.get("_name_or_path"))))
    return CachedEncoder(model, network.embed, network.width, prefixes=E5_PREFIXES if is_e5 else ("", ""))


def _network(weights: Path, config: Path, tokenizer: Path) -> Network:
    graph = runnable(weights, config)
    try:
        return Network(graph, tokenizer)
    except Exception:
        if graph == weights:
            raise
    # Our converted copy may be what is damaged.
    return Network(runnable(weights, config, afresh=True), tokenizer)


def _notice(error: ModelUnavailable) -> str:
    what, fix = error.args
    cause = str(error.__cause__).strip().partition("\n")[0].rstrip(".") or type(error.__cause__).__name__
    return spelled_out(f"{IN_USE}, because {what} ({cause}). {fix}")
