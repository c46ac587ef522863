"""Flows: their file, and recording, replaying, importing and exporting them."""
