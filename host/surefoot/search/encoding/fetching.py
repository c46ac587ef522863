"""Gets a model from Hugging Face into its standard cache, once."""

import os
import sys
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub import constants, errors

from surefoot.errors import InputError
from surefoot.search.encoding import model_files
from surefoot.search.encoding.encoder import ModelUnavailable, Progress

# How long the hub may take to answer the first request.
ANSWER_SECONDS = 10
PRINTED_STEPS = 10
# The models that the docs and tests name. A later upload must not change what a search finds.
REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "intfloat/e5-small-v2": "ffb93f3bd4047442299a41ebb6fa998a38507c52",
}


def fetch(model: str, progress: Progress | None, *, surely_exists: bool) -> Path:
    """The folder that holds the model. With its files on disk, this makes no request."""
    try:
        return _on_disk(model) or _download(model, progress or _printer(model))
    except Exception as error:  # The client's errors share no base: HTTP, disk, its Rust downloader.
        # A company's proxy can deny that a model exists.
        if not surely_exists:
            if isinstance(error, InputError):
                raise
            if isinstance(error, errors.HFValidationError | errors.RepositoryNotFoundError):
                raise InputError(
                    f'"{model}" is neither a folder nor a public model on Hugging Face.'
                ) from None
        raise ModelUnavailable(
            f"{model} could not be downloaded",
            "Allow access to huggingface.co, or give a model's folder in the setting `[search] model`.",
        ) from error


def _on_disk(model: str) -> Path | None:
    config = hub.try_to_load_from_cache(model, model_files.CONFIG, revision=REVISIONS.get(model))
    if isinstance(config, str) and not model_files.lack(model_files.in_folder(Path(config).parent)):
        return Path(config).parent
    return None


def _download(model: str, progress: Progress) -> Path:
    # The client read the variable when it was imported; its Rust downloader has yet to.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    constants.HF_HUB_DISABLE_TELEMETRY = True
    revision = REVISIONS.get(model)
    # Unlike a download, this request is not retried, so being offline shows at once.
    listing = hub.model_info(model, revision=revision, timeout=ANSWER_SECONDS, token=False)
    has = {file.rfilename for file in listing.siblings or ()}.__contains__
    if lack := model_files.lack(has):
        raise InputError(f"{model} on Hugging Face is no model that search can use: it has {lack}.")
    sizes = {
        name: hub.get_hf_file_metadata(hub.hf_hub_url(model, name, revision=revision), token=False).size or 0
        for name in (model_files.CONFIG, model_files.TOKENIZER, str(model_files.weights_among(has)))
    }
    done, total = 0, sum(sizes.values())
    progress(done, total)
    for name, size in sizes.items():
        bar = bar_reporting_to(progress, done, total)
        path = Path(hub.hf_hub_download(model, name, revision=revision, token=False, tqdm_class=bar))
        done += size
    progress(total, total)
    return path.parents[name.count("/")]


def bar_reporting_to(progress: Progress, before: int, total: int) -> Any:
    """A class of progress bars for one file, since the client reports in no other way."""
    from huggingface_hub.utils.tqdm import tqdm

    furthest = 0

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**{**options, "disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: Any = 1) -> None:
            nonlocal furthest
            self.n += n
            # A Xet download has two bars: bytes received and bytes written.
            if furthest < self.n < total - before:
                furthest = self.n
                progress(before + furthest, total)

    return Bar


def _printer(model: str) -> Progress:
    printed = -1

    def show(done: int, total: int) -> None:
        nonlocal printed
        if (step := done * PRINTED_STEPS // max(total, 1)) > printed:
            printed = step
            print(
                f"Downloading {model}: {done / 1e6:.0f} of {total / 1e6:.0f} MB", file=sys.stderr, flush=True
            )

    return show
