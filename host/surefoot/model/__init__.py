"""Plain data that the page script, the core and the stored files share."""
