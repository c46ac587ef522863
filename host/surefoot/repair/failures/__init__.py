"""Which locator a test run failed on, and whether the locator is to blame."""

from surefoot.repair.failures.blame import failing_lookups
from surefoot.repair.failures.logs import read_log
from surefoot.repair.failures.messages import Failure, read_failures

__all__ = ["Failure", "failing_lookups", "read_failures", "read_log"]
