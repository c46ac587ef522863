"""Gets a model from Hugging Face into its standard cache, once."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Any, Self

from surefoot.errors import InputError
from surefoot.search.encoding import model_files
from surefoot.search.encoding.encoder import ModelUnavailable, Progress

# How long the hub may take to answer the first request.
ANSWER_SECONDS = 10


def fetch(model: str, progress: Progress | None) -> Path:
    """The folder that holds the model. With its files on disk, this makes no request."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import constants, errors, try_to_load_from_cache

    constants.HF_HUB_DISABLE_TELEMETRY = True  # The user's program may have imported it before us.
    try:
        config = try_to_load_from_cache(model, model_files.CONFIG)
        if isinstance(config, str) and not model_files.lack(model_files.in_folder(Path(config).parent)):
            return Path(config).parent
        return _download(model, progress or partial(_print_progress, model))
    except InputError:
        raise
    except (errors.HFValidationError, errors.RepositoryNotFoundError):
        raise InputError(f"{model} is neither a folder nor a public model on Hugging Face.") from None
    except Exception as error:  # The client's errors share no base: HTTP, disk, its Rust downloader.
        raise ModelUnavailable(
            f"{model} could not be downloaded",
            "Connect to the internet, or give a model's folder in the setting `[search] model`.",
        ) from error


def _download(model: str, progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download, model_info

    # Unlike a download, this request is not retried, so being offline shows at once.
    info = model_info(model, files_metadata=True, timeout=ANSWER_SECONDS, token=False)
    sizes = {file.rfilename: file.size or 0 for file in info.siblings or ()}
    if lack := model_files.lack(sizes.__contains__):
        raise InputError(f"{model} on Hugging Face is no model that search can use: it has {lack}.")
    names = [model_files.CONFIG, model_files.TOKENIZER, str(model_files.weights_among(sizes.__contains__))]
    total = sum(sizes[name] for name in names)
    done = 0

    class Bar:
        """As much of tqdm as the hub's client uses."""

        def __init__(self, **_: Any) -> None:
            self.n = 0

        def __enter__(self) -> Self:
            return self

        def __exit__(self, *_: object) -> None:
            pass

        def update(self, count: int) -> None:
            self.n += count
            if done + self.n < total:
                progress(done + self.n, total)

    progress(0, total)
    for name in names:
        path = hf_hub_download(model, name, token=False, tqdm_class=Bar)  # type: ignore[call-overload]
        done += sizes[name]
    progress(total, total)
    return Path(path).parents[name.count("/")]


def _print_progress(model: str, done: int, total: int) -> None:
    print(f"Downloading {model}: {done / 1e6:.0f} of {total / 1e6:.0f} MB", file=sys.stderr, flush=True)
