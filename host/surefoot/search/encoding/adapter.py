"""Bends the default model's vectors towards the language of interfaces: "past changes" comes near "History".

It blurs what other things are, such as products, so it is used only to compare a request with a control.
`python -m benchmarks.fit_adapter --write` rebuilds the file.
"""

from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

FILE = "adapter.npy"
PROBE = "Save the changes"
"""The file is a matrix, and then a row with this text's vector, by which the model is known in any folder."""
_SAME_MODEL = 0.98
_CACHED = 2048

Vectors = NDArray[np.float32]


def adapter_for(probe: Vectors) -> Callable[[bytes], bytes] | None:
    """From a vector's bytes to those of its adapted form. None for any other model."""
    with files(__package__).joinpath(FILE).open("rb") as file:
        rows: Vectors = np.load(file).astype(np.float32)
    if probe.shape != rows[-1].shape or probe @ rows[-1] < _SAME_MODEL:
        return None

    @lru_cache(maxsize=_CACHED)
    def adapted(given: bytes) -> bytes:
        vector = np.frombuffer(given, np.float32)
        # The operator @ would wake threads that then spin, and slow the model and the browser.
        moved = vector + np.einsum("w,wv->v", vector, rows[:-1])
        return bytes(moved / np.linalg.norm(moved))

    return adapted
