"""The fallback, which needs no model: it embeds hashed n-grams, and so knows spelling, not meaning."""

import math
import re
import unicodedata
import zlib
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from surefoot.search.encoding.encoder import Encoder, Vector

NAME = "hashed n-grams"
IN_USE = "Search is using hashed n-grams, which match spelling but not meaning"
WIDTH = 1024
GRAM_LENGTHS = (2, 3, 4)
# The whole word, against 1 for all its pieces together.
WHOLE_WORD = 0.5

_WORD = re.compile(r"\w+|[^\w\s]")
_ACCENT = re.compile(r"[\u0300-\u036f]")


def hashed_encoder(notice: str = f"{IN_USE}. Name a model in the setting `[search] model`.") -> Encoder:
    return Encoder(NAME, _HashedGrams(), notice=notice)


class _HashedGrams:
    width = WIDTH

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        return list(map(_vector, texts))

    def cosines(
        self, few: Sequence[Vector], many: Sequence[Vector], *, as_controls: bool = False
    ) -> list[list[float]]:
        filled = ([(place, weight) for place, weight in enumerate(each) if weight] for each in few)
        return [[sum(other[place] * weight for place, weight in each) for other in many] for each in filled]


def _vector(text: str) -> Vector:
    tokens = _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()))
    weights: dict[int, float] = defaultdict(float)
    # Signs count only where they are all there is, as on a button "×".
    for word in [token for token in tokens if token[0].isalnum()] or tokens:
        for place, weight in _features(word):
            weights[place] += weight
    if not any(weights.values()):
        weights[0] = 1
    vector, length = array("f", [0]) * WIDTH, math.hypot(*weights.values())
    for place, weight in weights.items():
        vector[place] = weight / length
    return vector


@lru_cache(maxsize=8192)
def _features(word: str) -> list[tuple[int, float]]:
    """Places and weights. A long word counts no more than a short one."""
    marked = f"<{word}>"
    grams = [marked[start : start + size] for size in GRAM_LENGTHS for start in range(len(marked) - size + 1)]
    # Python's own hash differs from process to process.
    hashes = [zlib.crc32(feature.encode()) for feature in (f" {word}", *grams)]
    sizes = [WHOLE_WORD] + [len(grams) ** -0.5] * len(grams)
    # A sign from the hash makes collisions cancel, on average.
    return [(each % WIDTH, size if each >> 31 else -size) for each, size in zip(hashes, sizes, strict=True)]
