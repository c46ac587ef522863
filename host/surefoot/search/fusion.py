"""The specified fusion of a match's three parts, and the part that history gives."""

from surefoot.model.settings import Search

CLOSE = 0.05
"""Two scores that differ by less are too close to call."""
PROMOTION_SCALE = 0.5
# Each applies while there are fewer uses than this.
SMALL_SAMPLE_DISCOUNTS = {5: 0.7, 10: 0.85}


def promotion_score(successes: int, failures: int) -> float:
    total = successes + failures
    confidence = successes / total if total else 0
    for fewer_than, discount in SMALL_SAMPLE_DISCOUNTS.items():
        if total < fewer_than:
            confidence *= discount
    return confidence * PROMOTION_SCALE


def fused(semantic: float, heuristic: float, history: float, weights: Search) -> float:
    raw = weights.semantic * semantic + weights.heuristic * heuristic + weights.history * history
    return raw / (weights.semantic + weights.heuristic + weights.history)
