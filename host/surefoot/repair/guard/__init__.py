"""Proof that a repair changed the failing locator and nothing else."""

from surefoot.repair.guard.judging import judge
from surefoot.repair.guard.recorded import guard
from surefoot.repair.guard.verdict import Offence, Verdict

__all__ = ["Offence", "Verdict", "guard", "judge"]
