"""Runs a sentence-embedding model on ONNX Runtime."""

import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from surefoot.search.encoding.encoder import Vectors, unit_rows

MOST_TOKENS = 128
BATCH = 32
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
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.width = self._run([self._tokenizer.encode("a").ids]).shape[1]

    def embed(self, texts: Sequence[str]) -> Vectors:
        tokens = [self._tokenizer.encode(text, encode_special_tokens=True).ids for text in texts]
        rows = np.empty((len(texts), self.width), np.float32)
        by_length = sorted(range(len(texts)), key=lambda place: len(tokens[place]))
        for _, group in groupby(by_length, key=lambda place: len(tokens[place])):
            places = list(group)
            for start in range(0, len(places), BATCH):
                batch = places[start : start + BATCH]
                rows[batch] = self._run([tokens[place] for place in batch])
        return rows

    def _run(self, tokens: list[list[int]]) -> Vectors:
        ids = np.array(tokens, np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        return unit_rows(states.mean(axis=1))
