"""Reads which locator a test run failed on, and whether the locator is to blame."""

from surefoot.source.failures.blame import failing_lookups
from surefoot.source.failures.logs import read_log
from surefoot.source.failures.messages import Failure, read_failures

__all__ = ["Failure", "failing_lookups", "read_failures", "read_log"]
