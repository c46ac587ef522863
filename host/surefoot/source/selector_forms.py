"""One form for all the ways in which a selector can be spelled."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from tinycss2 import parse_component_value_list, serialize_identifier
from tinycss2.serializer import serialize_string_value

from surefoot.source.lookup import Call

_QUOTED = r"""'[^']*'|"[^"]*\""""
_ESCAPED_OR_QUOTED = r"""\\.|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_SEPARATOR = re.compile(rf"{_ESCAPED_OR_QUOTED}|(>>)", re.DOTALL)
_XPATH_SEPARATOR = re.compile(rf"{_QUOTED}|(>>)")
_XPATH_START = re.compile(r"\s*(?:xpath=|\(*//|\.\.)")
_XPATH_PIECE = re.compile(rf"({_QUOTED})|\s*([=,]|!=)\s*|([\[(])\s+|\s+([\])])|\s+")
_ENGINE = re.compile(r"([\w:*+-]+)\s*=(.*)", re.DOTALL)
_NAME = r"[A-Za-z_][A-Za-z0-9_-]*"
_ALREADY_PLAIN = re.compile(rf"[#.]?{_NAME}(?:(?:[#.]| > [#.]?| [#.]?){_NAME})*")
_COMBINATORS = {">": " > ", "+": " + ", "~": " ~ ", ",": ", "}


@lru_cache(maxsize=4096)
def playwright_calls(selector: str) -> tuple[Call, ...]:
    """The links that `locator(selector)` stands for: Playwright chains selectors with `>>`."""
    return tuple(map(_playwright_call, _pieces(selector) if ">>" in selector else [selector]))


def css_call(selector: str) -> Call:
    return Call("locator", (f"css={plain_css(selector)}",))


def xpath_call(expression: str) -> Call:
    def plain(piece: re.Match[str]) -> str:
        if literal := piece[1]:
            return literal if '"' in literal[1:-1] else f'"{literal[1:-1]}"'
        return piece[2] or piece[3] or piece[4] or " "

    return Call("locator", (f"xpath={_XPATH_PIECE.sub(plain, expression.strip())}",))


def attribute_test(name: str, value: str) -> str:
    return f'[{name}="{serialize_string_value(value)}"]'


def plain_css(selector: str) -> str:
    if _ALREADY_PLAIN.fullmatch(selector):
        return selector
    try:
        return _written(parse_component_value_list(selector, skip_comments=True))
    except (ValueError, ArithmeticError, RecursionError):
        return selector.strip()


def _pieces(selector: str) -> Iterator[str]:
    while True:
        separator = _XPATH_SEPARATOR if _XPATH_START.match(selector) else _SEPARATOR
        found = next((each for each in separator.finditer(selector) if each[1]), None)
        if not found:
            yield selector
            return
        yield selector[: found.start()]
        selector = selector[found.end() :]


def _playwright_call(selector: str) -> Call:
    body = selector.strip()
    if _XPATH_START.match(body):
        return xpath_call(body.removeprefix("xpath="))
    if body.startswith(("'", '"')):
        body = f"text={body}"
    if not (engine := _ENGINE.fullmatch(body)):
        return css_call(selector.lstrip())
    match engine[1], engine[2].strip():
        case "css", css:
            return css_call(css)
        case "id", id_:
            return css_call(attribute_test("id", id_))
        case "nth", place if re.fullmatch(r"-?[0-9]{1,9}", place):
            return Call("nth", (int(place),))
        case "visible", state:
            return Call("filter", (), (("visible", state == "true"),))
        case "text", text if re.fullmatch(r"""'[^'"]*'""", text):
            return Call("locator", (f'text="{text[1:-1]}"',))
    return Call("locator", (f"{engine[1]}={engine[2].strip()}",))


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
    return f'[{name}{test}"{serialize_string_value(value)}"{flag}]'
