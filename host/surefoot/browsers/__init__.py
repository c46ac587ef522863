"""Launches browsers, and reaches their pages through Selenium or Playwright."""
