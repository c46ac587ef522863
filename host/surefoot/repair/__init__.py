"""Existing Selenium and Playwright tests: reading, auditing, repairing and guarding them."""
