"""One review of heals, suggestions and failures, for traces, the pytest plugin and replay."""
