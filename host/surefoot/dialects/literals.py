"""Text as a string literal of each language."""

import json

_SHORT_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def _literal(text: str, quote: str, *, wide_escapes: bool = False) -> str:
    def spelled(character: str) -> str:
        if character == quote:
            return f"\\{quote}"
        if character in _SHORT_ESCAPES:
            return _SHORT_ESCAPES[character]
        if character.isprintable():
            return character
        if ord(character) <= 0xFFFF:
            return f"\\u{ord(character):04x}"
        return f"\\U{ord(character):08x}" if wide_escapes else json.dumps(character)[1:-1]

    return quote + "".join(map(spelled, text)) + quote


def python(text: str) -> str:
    return _literal(text, "'" if text.count('"') > text.count("'") else '"', wide_escapes=True)


def typescript(text: str) -> str:
    return _literal(text, '"' if text.count("'") > text.count('"') else "'")


def double_quoted(text: str) -> str:
    """For Java and C#."""
    return _literal(text, '"')


def comment(text: str) -> str:
    """Text that cannot leave a line comment."""
    return "".join(each if each.isprintable() else " " for each in text).strip()
