"""Weighs each word by how few elements of the page have it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from surefoot.matching.words import Words

# Keeps a page of a few elements from making every word look common.
_LEAST_POPULATION = 20


class Rarity:
    def __init__(self, population: Iterable[Words], sample: Sequence[Words] = (), others: int = 0) -> None:
        """`sample` stands for that many `others`, which are not in the population."""
        bags = list(population)
        self._counts = Counter(word for bag in bags for word in bag)
        for word, count in Counter(word for bag in sample for word in bag).items():
            self._counts[word] += count * others // len(sample)
        self._size = max(len(bags) + others, _LEAST_POPULATION) + 1

    def weight(self, words: Iterable[str]) -> float:
        return sum(math.log(self._size / (self._counts[word] + 0.5)) for word in words)

    def share(self, wanted: Words, present: Words) -> float:
        """How much of `wanted` is present, from 0 to 1."""
        shared = wanted & present
        return self.weight(shared) / self.weight(wanted) if shared else 0.0

    def overlap(self, one: Words, other: Words) -> float:
        """From 0 to 1, and the same both ways."""
        shared = one & other
        return self.weight(shared) / math.sqrt(self.weight(one) * self.weight(other)) if shared else 0.0
