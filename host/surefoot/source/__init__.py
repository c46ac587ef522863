"""Tests as source code: reads scripts and failures, and edits locators. It needs no browser."""
