"""Locators that keep their footing."""
