"""One form in four component libraries, recorded with real input, then replayed and exported."""
