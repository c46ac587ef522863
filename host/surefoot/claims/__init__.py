"""Reads what a locator claims, such as a text or a state. `resolving/claim_checks.py` tests it on a page."""
