"""Proof that a repair changed the failing locator and nothing else."""

from surefoot.guard.judging import judge
from surefoot.guard.recorded import guard
from surefoot.guard.verdict import Offence, Verdict

__all__ = ["Offence", "Verdict", "guard", "judge"]
