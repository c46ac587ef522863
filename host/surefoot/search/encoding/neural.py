"""Runs a sentence-embedding model on ONNX Runtime."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from surefoot.search.encoding.encoder import Vectors, unit_rows

MOST_TOKENS = 128
BATCH = 16
MOST_THREADS = 4


class Network:
    def __init__(self, weights: Path, tokenizer: Path) -> None:
        # ONNX Runtime reports to Microsoft unless this is set before it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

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
        self.width = self._run([self._tokenizer.encode("a").ids]).shape[1]

    def embed(self, texts: Sequence[str]) -> Vectors:
        # A page's "[SEP]" is text, not a marker.
        tokens = [self._tokenizer.encode(text, encode_special_tokens=True).ids for text in texts]
        by_length = sorted(range(len(texts)), key=lambda place: len(tokens[place]))
        rows = np.empty((len(texts), self.width), np.float32)
        for start in range(0, len(texts), BATCH):
            batch = by_length[start : start + BATCH]
            rows[batch] = self._run([tokens[place] for place in batch])
        return rows

    def _run(self, tokens: list[list[int]]) -> Vectors:
        lengths = np.array([len(each) for each in tokens])
        is_real = np.arange(lengths.max()) < lengths[:, None]
        ids = np.zeros(is_real.shape, np.int64)
        ids[is_real] = np.concatenate(tokens)
        given = {"input_ids": ids, "attention_mask": is_real.astype(np.int64), "token_type_ids": ids * 0}
        states = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        # The sum has the direction of the mean.
        return unit_rows(np.einsum("btw,bt->bw", states, is_real.astype(np.float32)))
