"""Which element of a page, if any, is the one that a fingerprint describes. Pure."""
