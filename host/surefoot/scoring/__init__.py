"""How good a locator is, and why. Pure: no browser, file or database code."""
