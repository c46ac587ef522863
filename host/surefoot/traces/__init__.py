"""Playwright's trace files as a way into healing: learning from passing runs, and repairing failing ones."""
