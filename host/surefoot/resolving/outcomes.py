"""The results of looking for a chain's element: located, or refused."""

from msgspec import Struct

from surefoot.browsers.page import Frame
from surefoot.chains.chain import RankedLocator
from surefoot.model.explanation import Score
from surefoot.model.fingerprint import Description


class LocatorCheck(Struct, frozen=True):
    """One locator of the chain, scored again on the live page."""

    locator: RankedLocator
    matches: int
    holds: bool
    """It matches the element that the resolver takes, and nothing else."""
    confidence: float


class Located(Struct, frozen=True):
    frame: Frame
    ref: int
    description: Description
    winner: RankedLocator
    healed: bool
    """The chain's best locator, or that of a frame around it, no longer leads here."""
    confidence: float
    reason: str
    checks: tuple[LocatorCheck, ...] = ()
    """In the chain's order. Only the first, if that settled it."""
    points: Score | None = None
    """The evidence, where the fingerprint had to be weighed."""
    point: tuple[float, float] | None = None


class NearMiss(Struct, frozen=True):
    description: Description
    probability: float
    ruled_out: str


class Refusal(Struct, frozen=True):
    reason: str
    """Several lines: what was sought, what its locators match now, and the nearest candidates."""
    nearest: tuple[NearMiss, ...] = ()
    checks: tuple[LocatorCheck, ...] = ()
    suggestions: tuple[Located, ...] = ()
    """What may well be the element, best first. Each one's reason says what is in doubt."""
    reworded: Description | None = None
    """What stands in the element's place and is ruled out only by a changed word, if anything does."""
