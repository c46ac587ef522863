"""Real browsers: launching them, and reaching a page through Selenium or Playwright."""
