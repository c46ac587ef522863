"""Learns what tests find, heals their broken locators and patches them. It knows no test runner."""
