"""Why a locator has its confidence. The parts are the computation itself."""

from msgspec import Struct


class Factor(Struct, frozen=True):
    label: str
    points: float


class Score(Struct, frozen=True):
    """A score, and factors whose points add up to it."""

    value: float
    factors: tuple[Factor, ...]


class Explanation(Struct, frozen=True, omit_defaults=True):
    summary: str
    """One plain sentence."""
    points: Score
    """The points from which the confidence follows."""
    strategy_score: Score
    """From 0 to 1."""
    four_factor_score: Score | None
    """From 0 to 100. Evidence, screen text and coordinates have no locator type, and so none."""
    helps: tuple[str, ...] = ()
    """Plain sentences, like `hurts` and `advice`. Release 0.2 stored none of the three."""
    hurts: tuple[str, ...] = ()
    advice: str | None = None
    """What would make the locator better."""
