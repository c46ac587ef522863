"""Arithmetic on lists that hold one number for each element of a page.

NumPy would be quicker, but it is half as large again as all else that the plain install needs.
"""

from collections.abc import Sequence
from operator import add, mul

Scores = Sequence[float]
Flags = Sequence[bool]
Table = dict[str, Scores]
"""By the name of a fact."""


def highest(first: Scores, *others: Scores) -> Scores:
    """No score is below 0, so a list of zeros changes nothing."""
    for other in filter(any, others):
        first = [ours if ours > theirs else theirs for ours, theirs in zip(first, other, strict=True)]
    return first


def total(first: Scores, *others: Scores) -> Scores:
    for other in filter(any, others):
        first = list(map(add, first, other))
    return first


def product(first: Scores, *others: Scores) -> Scores:
    for other in others:
        first = list(map(mul, first, other))
    return first


def scaled(scores: Scores, factor: float) -> Scores:
    return [each * factor for each in scores] if any(scores) else scores


def lacking(scores: Scores) -> Scores:
    return [1 - each for each in scores]


def highest_by_group(scores: Scores, groups: Sequence[int]) -> dict[int, float]:
    best = dict(zip(groups, scores, strict=True))
    for group, score in zip(groups, scores, strict=True):
        if score > best[group]:
            best[group] = score
    return best


def best_first(scores: Scores) -> list[int]:
    """Their indexes. Equals stay in order."""
    return sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
