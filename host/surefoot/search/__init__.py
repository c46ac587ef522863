"""Finding an element from plain words."""
