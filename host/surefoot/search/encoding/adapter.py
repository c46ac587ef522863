"""Bends the default model's vectors towards the language of interfaces: "past changes" comes near "History".

It blurs what other things are, such as products, so it is used only to compare a request with a control.
`python -m benchmarks.fit_adapter --write` rebuilds the file.
"""

from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

FILE = "adapter.npy"
PROBE = "Save the changes"
"""The file's last row is this text's vector, by which the model is known under any name or in any folder."""
_SAME_MODEL = 0.98

Vectors = NDArray[np.float32]


def adapter_for(probe: Vectors) -> Vectors | None:
    """What is added to a vector, as a matrix to multiply it by. None for any other model."""
    with files(__package__).joinpath(FILE).open("rb") as file:
        rows: Vectors = np.load(file).astype(np.float32)
    return rows[:-1] if probe.shape == rows[-1].shape and probe @ rows[-1] >= _SAME_MODEL else None


def adapted(vectors: Vectors, adapter: Vectors) -> tuple[Vectors, Vectors]:
    """The unit vectors, and their lengths before that."""
    moved = vectors + vectors @ adapter
    lengths = np.linalg.norm(moved, axis=1, keepdims=True)
    return moved / lengths, lengths
