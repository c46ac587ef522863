"""Existing Selenium and Playwright tests: reading, auditing, repairing and guarding them.

Locators as tests have them: `model`, `lookups`, `selector_forms`.
Reading: `scripts` and `failures`. Writing: `rewriting`, which chooses among `edits`.
`surefoot audit` is `audit`, `surefoot guard` is `guard`, and `pytest --surefoot` is `plugin`.
`surefoot repair` is `repairing`, by a fingerprint from `remembered` or by words from `suggesting`.
"""
