"""From what the page counted to a ranked fallback chain."""
