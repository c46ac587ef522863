"""Opens and runs a sentence-embedding model on ONNX Runtime."""

import json
import os
import re
from array import array
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from surefoot.errors import InputError
from surefoot.search.encoding import model_files
from surefoot.search.encoding.adapter import PROBE, adapter_for
from surefoot.search.encoding.converting import runnable
from surefoot.search.encoding.encoder import Encoder, ModelUnavailable, Vector

MOST_TOKENS = 128
BATCH = 16
MOST_THREADS = 4

# E5 was trained with these before every text, and none of its files says so.
E5_PREFIXES = ("query: ", "passage: ")
_E5 = re.compile(r"(?<![a-z0-9])e5([-_](small|base|large)|[/\\]?$)", re.IGNORECASE)


class Network:
    def __init__(self, weights: Path, tokenizer: Path) -> None:
        # ONNX Runtime reports to Microsoft unless this is set before it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        rules = Tokenizer.from_file(tokenizer)
        rules.padding, rules.truncation = None, Truncation(max_length=MOST_TOKENS)
        self._tokenizer = rules.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(MOST_THREADS, os.cpu_count() or 1)
        # Idle threads would otherwise spin, and take the processor from the browser.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        probe = self._run([self._tokenizer.encode(PROBE).ids])[0]
        self.width, self._adapter = len(probe), adapter_for(probe)

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        # A page's "[SEP]" is text, not a marker.
        tokens = [self._tokenizer.encode(text, encode_special_tokens=True).ids for text in texts]
        by_length = sorted(range(len(texts)), key=lambda place: len(tokens[place]))
        rows = np.empty((len(texts), self.width), np.float32)
        for start in range(0, len(texts), BATCH):
            batch = by_length[start : start + BATCH]
            rows[batch] = self._run([tokens[place] for place in batch])
        return [array("f", row.tobytes()) for row in rows]

    def cosines(
        self, few: Sequence[Vector], many: Sequence[Vector], *, as_controls: bool = False
    ) -> list[list[float]]:
        adapted = self._adapter if as_controls and self._adapter else bytes
        ours, theirs = (
            np.frombuffer(b"".join(adapted(bytes(each)) for each in side), np.float32).reshape(-1, self.width)
            for side in (few, many)
        )
        cosines: list[list[float]] = np.einsum("fw,mw->fm", ours, theirs).tolist()
        return cosines

    def _run(self, tokens: list[list[int]]) -> NDArray[np.float32]:
        lengths = np.array([len(each) for each in tokens])
        is_real = np.arange(lengths.max()) < lengths[:, None]
        ids = np.zeros(is_real.shape, np.int64)
        ids[is_real] = np.concatenate(tokens)
        given = {"input_ids": ids, "attention_mask": is_real.astype(np.int64), "token_type_ids": ids * 0}
        states = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        # The sum has the direction of the mean.
        sums = np.einsum("btw,bt->bw", states, is_real.astype(np.float32))
        units: NDArray[np.float32] = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return units


def open_model(model: str, folder: Path, fix: str) -> Encoder:
    """`fix` is what to do if its files are damaged."""
    weights = folder / str(model_files.weights_among(model_files.in_folder(folder)))
    try:
        config = dict(json.loads((folder / model_files.CONFIG).read_bytes()))
        network = _network(weights, folder / model_files.CONFIG, folder / model_files.TOKENIZER)
    except (InputError, ModelUnavailable):
        raise
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise ModelUnavailable(f"{model} could not be loaded", fix) from error
    is_e5 = any(_E5.search(name) for name in (model, str(config.get("_name_or_path"))))
    return Encoder(model, network, prefixes=E5_PREFIXES if is_e5 else ("", ""))


def _network(weights: Path, config: Path, tokenizer: Path) -> Network:
    graph = runnable(weights, config)
    try:
        return Network(graph, tokenizer)
    except Exception:
        if graph == weights:
            raise
    # Our converted copy may be what is damaged.
    return Network(runnable(weights, config, afresh=True), tokenizer)
