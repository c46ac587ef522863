"""The one resolver: finds a chain's element on a live page, or refuses."""
