"""Keeps passages' vectors by their content, so that only changed texts are embedded again."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence

import numpy as np

from surefoot.search.encoding.encoder import Vectors, clipped

MOST_BYTES = 32 * 2**20


class CachedEncoder:
    """An `Encoder` around one way to embed. It drops the least recently used vectors first."""

    def __init__(
        self,
        name: str,
        embed: Callable[[Sequence[str]], Vectors],
        width: int,
        *,
        notice: str = "",
        prefixes: tuple[str, str] = ("", ""),
    ) -> None:
        self.name, self.notice = name, notice
        self.embedded = 0
        self._embed, self._width = embed, width
        self._query_prefix, self._passage_prefix = prefixes
        self._capacity = MOST_BYTES // (width * np.float32().itemsize)
        self._kept: OrderedDict[bytes, Vectors] = OrderedDict()
        self._lock = threading.Lock()

    def queries(self, texts: Sequence[str]) -> Vectors:
        return self._embed([self._query_prefix + clipped(text) for text in texts])

    def passages(self, texts: Sequence[str]) -> Vectors:
        texts = [self._passage_prefix + clipped(text) for text in texts]
        keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
        with self._lock:
            rows = {key: self._kept[key] for key in keys if key in self._kept}
        # Outside the lock, so that a small page does not wait for a large one.
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in rows}
        for key, row in zip(new, self._embed(list(new.values())), strict=True):
            rows[key] = row.copy()  # A view would keep its whole batch alive.
        with self._lock:
            self.embedded += len(new)
            for key, row in rows.items():
                self._kept[key] = row
                self._kept.move_to_end(key)
            while len(self._kept) > self._capacity:
                self._kept.popitem(last=False)
        return np.array([rows[key] for key in keys], np.float32).reshape(len(keys), self._width)

    def forget(self) -> None:
        with self._lock:
            self._kept.clear()
