"""Scores the locators of a test suite without a browser."""

from surefoot.audit.findings import FRAGILE_BELOW, AuditedLocator, Status, findings_in
from surefoot.audit.suite import Audit, audit

__all__ = ["FRAGILE_BELOW", "Audit", "AuditedLocator", "Status", "audit", "findings_in"]
