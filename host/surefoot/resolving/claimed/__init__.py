"""Reads what a locator claims out of the locator alone. `resolving/claims.py` tests that on a page."""
