"""What every encoder offers."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from surefoot.errors import SurefootError

Vectors = NDArray[np.float32]
# Bytes done, bytes in all.
Progress = Callable[[int, int], None]

# No element's description is this long; a page's text may be megabytes.
MOST_CHARACTERS = 1000


class Encoder(Protocol):
    """Gives one unit row for each text. Threads may share it."""

    name: str
    # Empty for a model. The fallback says here that it is in use, why, and the fix.
    notice: str

    @property
    def embedded(self) -> int:
        """How many passages were computed so far, rather than taken from the cache."""

    def queries(self, texts: Sequence[str]) -> Vectors: ...

    def passages(self, texts: Sequence[str]) -> Vectors: ...

    def forget(self) -> None:
        """Empties the cache of passages."""


class ModelUnavailable(SurefootError):
    """The setting is sound, but the model cannot be had now. Its arguments: what failed, and the fix."""


def clipped(text: str) -> str:
    """Short enough to embed, and without the half characters that a page's text can hold."""
    return text[:MOST_CHARACTERS].encode(errors="replace").decode()


def unit_rows(rows: Vectors) -> Vectors:
    units: Vectors = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return units
