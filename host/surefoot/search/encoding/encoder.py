"""Embeds texts, and caches passages' vectors by their content, so that only changed texts cost time."""

import hashlib
import threading
from array import array
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from surefoot.errors import SurefootError

# Single-precision numbers, of length 1 together.
Vector: TypeAlias = "array[float]"
# Bytes done, bytes in all.
Progress = Callable[[int, int], None]

# No element's description is this long; a page's text may be megabytes.
MOST_CHARACTERS = 1000
MOST_BYTES = 32 * 2**20


class ModelUnavailable(SurefootError):
    """The setting is sound, but the model cannot be had now. Its arguments: what failed, and the fix."""


class Embedding(Protocol):
    """A model, or the fallback."""

    width: int

    def embed(self, texts: Sequence[str]) -> list[Vector]: ...

    def cosines(
        self, few: Sequence[Vector], many: Sequence[Vector], *, as_controls: bool = False
    ) -> list[list[float]]:
        """A row for each of the few. `as_controls` says that they are requests, and the many are controls."""


class Encoder:
    """Threads may share it. Its cache drops the least recently used vectors first."""

    def __init__(
        self, name: str, embedding: Embedding, *, notice: str = "", prefixes: tuple[str, str] = ("", "")
    ) -> None:
        self.name, self.cosines, self._embed = name, embedding.cosines, embedding.embed
        self.notice = notice
        """Empty for a model. The fallback says here that it is in use, why, and the fix."""
        self._query_prefix, self._passage_prefix = prefixes
        self._capacity = MOST_BYTES // (embedding.width * array("f").itemsize)
        self._kept: OrderedDict[bytes, Vector] = OrderedDict()
        self._lock = threading.Lock()

    def queries(self, texts: Sequence[str]) -> list[Vector]:
        return self._embed([self._query_prefix + _clipped(text) for text in texts])

    def passages(self, texts: Sequence[str]) -> list[Vector]:
        texts = [self._passage_prefix + _clipped(text) for text in texts]
        keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
        with self._lock:
            rows = {key: self._kept[key] for key in keys if key in self._kept}
        # Outside the lock, so that a small page does not wait for a large one.
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in rows}
        rows.update(zip(new, self._embed(list(new.values())), strict=True))
        with self._lock:
            for key, row in rows.items():
                self._kept[key] = row
                self._kept.move_to_end(key)
            while len(self._kept) > self._capacity:
                self._kept.popitem(last=False)
        return [rows[key][:] for key in keys]


def _clipped(text: str) -> str:
    """Short enough to embed, and without the half characters that a page's text can hold."""
    return text[:MOST_CHARACTERS].encode(errors="replace").decode()
