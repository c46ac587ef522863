"""Gives all the spellings of a CSS or XPath selector one form, so that they compare equal."""

import re
from collections.abc import Sequence
from typing import Any

from tinycss2 import parse_component_value_list, serialize_identifier
from tinycss2.serializer import serialize_string_value

from surefoot.dialects.css import attribute_test
from surefoot.model.lookup import Call

_XPATH_PIECE = re.compile(r"""('[^']*'|"[^"]*")|\s*([=,]|!=)\s*|([\[(])\s+|\s+([\])])|\s+""")
_NAME = r"[A-Za-z_][A-Za-z0-9_-]*"
_ALREADY_PLAIN = re.compile(rf"[#.]?{_NAME}(?:(?:[#.]| > [#.]?| [#.]?){_NAME})*")
_COMBINATORS = {">": " > ", "+": " + ", "~": " ~ ", ",": ", "}


def css_call(selector: str) -> Call:
    return Call("locator", (f"css={_plain_css(selector)}",))


def xpath_call(expression: str) -> Call:
    def plain(piece: re.Match[str]) -> str:
        if literal := piece[1]:
            return literal if '"' in literal[1:-1] else f'"{literal[1:-1]}"'
        return piece[2] or piece[3] or piece[4] or " "

    return Call("locator", (f"xpath={_XPATH_PIECE.sub(plain, expression.strip())}",))


def attribute_call(name: str, value: str) -> Call:
    return css_call(attribute_test(f"{name}=", value))


def _plain_css(selector: str) -> str:
    if _ALREADY_PLAIN.fullmatch(selector):
        return selector
    try:
        return _written(parse_component_value_list(selector, skip_comments=True))
    except (ValueError, ArithmeticError, RecursionError):
        return selector.strip()


def _written(tokens: Sequence[Any]) -> str:
    text, gap = "", ""
    for token in tokens:
        if token.type == "whitespace":
            gap = gap or (" " if text else "")
        elif token.type == "literal" and token.value in _COMBINATORS:
            sign = _COMBINATORS[token.value]
            text, gap = text + (sign.rstrip() if text else token.value), " "
        else:
            text, gap = text + gap + _token(token), ""
    return text


def _token(token: Any) -> str:
    if token.type == "error":
        raise ValueError(token.message)
    if token.type == "[] block":
        return _attribute([each for each in token.content if each.type != "whitespace"])
    if token.type == "function":
        inside = _written(token.arguments)
        if token.lower_name.startswith("nth-") and token.lower_name != "nth-match":
            formula, of, rest = inside.partition(" of ")
            inside = formula.replace(" ", "") + of + rest
        return f"{token.name}({inside})"
    if token.type == "string":
        if not token.representation.endswith('"'):
            raise ValueError("The string is not closed.")
        return f'"{serialize_string_value(token.value)}"'
    return str(token.serialize())


def _attribute(tokens: Sequence[Any]) -> str:
    if len(tokens) not in (3, 4) or tokens[1].type != "literal" or tokens[2].type not in ("ident", "string"):
        return f"[{''.join(map(_token, tokens))}]"
    name, test, value = _token(tokens[0]), tokens[1].value, tokens[2].value
    flag = "".join(f" {_token(each)}" for each in tokens[3:])
    if (name, test, flag) == ("id", "=", "") and value not in ("", "-"):
        return f"#{serialize_identifier(value)}"
    return attribute_test(name + test, value, flag)
