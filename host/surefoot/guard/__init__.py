"""Checks that a repair changed the failing locator and nothing else."""
