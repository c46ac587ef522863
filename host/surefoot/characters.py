"""Text from pages and users, made safe for a terminal or a report."""

import re

# Control characters but tab and newline, what XML forbids, and text-direction overrides.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def spelled_out(text: str) -> str:
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def folded(text: str) -> str:
    """With each run of white space as one space, and none at the ends."""
    return " ".join(text.split())


def shortened(text: str, length: int) -> str:
    return text[:length] + "…" * (len(text) > length)
