"""Lists the edits that would change one locator into another, the smallest first."""
