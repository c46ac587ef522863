"""The results of a replay as JSON, JUnit XML and HTML."""
