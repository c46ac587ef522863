"""The encoder that needs no model. It knows spelling, not meaning."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from surefoot.search.encoding.cache import CachedEncoder
from surefoot.search.encoding.encoder import Encoder, Vectors, unit_rows

NAME = "hashed n-grams"
IN_USE = "Search is using hashed n-grams, which match spelling but not meaning"
WIDTH = 1024
GRAM_LENGTHS = (2, 3, 4)
# The whole word, against 1 for all its pieces together.
WHOLE_WORD = 0.5

_WORD = re.compile(r"\w+|[^\w\s]")
_ACCENT = re.compile(r"[\u0300-\u036f]")


def hashed_encoder(notice: str = f"{IN_USE}. Name a model in the setting `[search] model`.") -> Encoder:
    return CachedEncoder(NAME, _embed, WIDTH, notice=notice)


def _embed(texts: Sequence[str]) -> Vectors:
    rows = np.zeros((len(texts), WIDTH), np.float32)
    for row, text in zip(rows, texts, strict=True):
        tokens = _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()))
        # Signs count only where they are all there is, as on a button "×".
        for word in [token for token in tokens if token[0].isalnum()] or tokens:
            np.add.at(row, *_features(word))
        if not row.any():
            row[0] = 1
    return unit_rows(rows)


@lru_cache(maxsize=8192)
def _features(word: str) -> tuple[list[int], Vectors]:
    """Places and weights. A long word counts no more than a short one."""
    marked = f"<{word}>"
    grams = [marked[start : start + size] for size in GRAM_LENGTHS for start in range(len(marked) - size + 1)]
    # Python's own hash differs from process to process.
    hashes = [zlib.crc32(feature.encode()) for feature in (f" {word}", *grams)]
    # A sign from the hash makes collisions cancel, on average.
    signs = np.array([1 if each >> 31 else -1 for each in hashes], np.float32)
    signs[0] *= WHOLE_WORD
    signs[1:] /= len(grams) ** 0.5
    return [each % WIDTH for each in hashes], signs
