"""Lists the edits that would change one locator into another, the smallest first."""

from surefoot.source.edits.in_playwright import playwright_edits
from surefoot.source.edits.in_selenium import selenium_edits
from surefoot.source.edits.places import Edit, Place

__all__ = ["Edit", "Place", "playwright_edits", "selenium_edits"]
