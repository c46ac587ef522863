"""Respells jQuery's additions to CSS as selectors that break for the same reasons, for scoring."""

import re

from tinycss2.serializer import serialize_string_value

_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_PIECE = re.compile(
    rf"""\\.|{_STRING}
    |:contains\(\s*(?:(?P<quoted>{_STRING})\s*|(?P<text>[^()]*))\)
    |\[\s*(?P<attribute>[\w-]+)\s*(?:!|(?P<test>[~|^$*]?))=\s*(?P<value>[\w-]+|{_STRING})\s*\]
    |\[(?:{_STRING}|[^\]\["'])*\]
    |(?P<before_combinator>^|,)(?=\s*[>+~])
    |\#(?P<id>\d[\w-]*)
    |(?P<place>:(?:eq|nth|gt|lt)\(\s*-?\d+\s*\)|:(?:first|last|even|odd)(?![\w-]))
    |(?P<state>:(?:hidden|selected|parent|animated)(?![\w-]))
    |:(?P<type>button|checkbox|file|header|image|input|password|radio|reset|submit|text)(?![\w(-])""",
    re.VERBOSE,
)


def as_css(selector: str) -> str:
    return _PIECE.sub(_respelled, selector)


def with_text(selector: str, text: str) -> str:
    return f'{selector}:has-text("{serialize_string_value(text)}")'


def _respelled(piece: re.Match[str]) -> str:
    if piece["quoted"]:
        return f":has-text({piece['quoted']})"
    if piece["text"] is not None:
        return with_text("", piece["text"])
    if value := piece["value"]:
        quoted = value if value[0] in "'\"" else f'"{value}"'
        return f"[{piece['attribute']}{piece['test'] or ''}={quoted}]"
    if (comma := piece["before_combinator"]) is not None:
        return f"{comma}:scope "
    if piece["id"]:
        return f'[id="{piece["id"]}"]'
    if piece["type"]:
        return f'[type="{piece["type"]}"]'
    return ":nth-child(2)" if piece["place"] else ":visible" if piece["state"] else piece[0]
