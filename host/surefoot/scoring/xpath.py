"""Reads an XPath 1.0 expression into its parts."""

from typing import Any

from elementpath import ElementPathError, XPath1Parser

from surefoot.scoring.selector_parts import Conditions, InvalidSelector, Parts

_LITERALS = ("(string)", "(integer)", "(decimal)", "(float)")
_NUMERIC = (*_LITERALS[1:], "last", "count", "number", "+", "-", "div", "mod", "round", "floor", "ceiling")
_COMPARISONS = ("=", "!=", "contains", "starts-with")
TAG_FUNCTIONS = ("name", "local-name")
_TEXT_FUNCTIONS = (
    "normalize-space",
    "string",
    "translate",
    "substring",
    "substring-before",
    "substring-after",
)
_NOT_ELEMENTS = ("@", "attribute", "namespace", "text", "comment", "processing-instruction")


class _Parser(XPath1Parser):
    # XPath 1.0 lets a path go on from id("x") or from brackets, and elementpath does not.
    PATH_STEP_SYMBOLS = XPath1Parser.PATH_STEP_SYMBOLS | {"(", "id"}


def parse_xpath(expression: str) -> Any:
    try:
        tree = _Parser().parse(expression)
    except ElementPathError as error:
        raise InvalidSelector(error.message) from None
    for token in tree.iter():
        if token.symbol == "$":
            raise InvalidSelector("a browser gives no value to a variable")
        if token.symbol in ("/", "//") and len(token) and not _is_step(token[-1]):
            raise InvalidSelector("in XPath 1.0 a slash must be followed by a tag or an axis")
    return tree


def read_xpath(expression: str) -> Parts:
    tree, parts = parse_xpath(expression), Parts()
    _read_path(tree, parts.path, parts)
    if not parts.path or not _selects_elements(tree):
        raise InvalidSelector("it gives text, a number or an attribute, and a locator must give elements")
    return parts


def _is_step(token: Any) -> bool:
    return _is_step(token[0]) if token.symbol == "[" else token.symbol not in ("(", "id", *_LITERALS)


def _selects_elements(token: Any) -> bool:
    if token.symbol in ("/", "//"):
        return len(token) > 0 and _selects_elements(token[-1])
    if token.symbol in ("[", "("):
        return len(token) > 0 and _selects_elements(token[0])
    if token.symbol == "|":
        return all(map(_selects_elements, token))
    if token.label == "axis":
        return token.symbol not in _NOT_ELEMENTS and _selects_elements(token[0])
    return token.symbol in ("(name)", ".", "..", "node", "id") or (token.symbol == "*" and len(token) == 0)


def _read_path(token: Any, path: list[Conditions], parts: Parts) -> None:
    """Adds the steps of `token` to `path`."""
    match token.symbol:
        case "/" | "//":
            if path is parts.path:
                parts.from_root |= token.symbol == "/" and len(token) == 1
                parts.skips_levels |= token.symbol == "//"
            parts.weight += len(token) == 2 and token[0].symbol != "."
            for child in token:
                _read_path(child, path, parts)
        case "(" | "|":
            parts.has_alternatives |= token.symbol == "|" and path is parts.path
            parts.weight += token.symbol == "|"
            for at, child in enumerate(token):
                _read_path(child, parts.others if at else path, parts)
        case "[":
            _read_path(token[0], path, parts)
            parts.positional |= is_index(token[1])
            _read_condition(token[1], path[-1] if path else Conditions(), parts)
        case "id":
            path.append(Conditions(ids=(literal_of(token[0]) or "").split()))
        case "(name)":
            path.append(Conditions(tag=token.value.lower()))
        case _ if token.label == "axis" and token.symbol not in _NOT_ELEMENTS:
            parts.skips_levels |= token.symbol.startswith("descendant") and path is parts.path
            _read_path(token[0], path, parts)
        case "." if path is parts.path:
            pass
        case _:
            path.append(Conditions())


def is_index(token: Any) -> bool:
    if token.symbol == "(" and len(token):
        return is_index(token[0])
    return token.symbol in _NUMERIC or (token.symbol == "*" and len(token) == 2)


def _read_condition(token: Any, step: Conditions, parts: Parts) -> None:
    if token.symbol in ("and", "or", "(", "not"):
        if token.symbol == "not":  # What the element must lack does not name it.
            step = Conditions()
            parts.others.append(step)
        for child in token:
            _read_condition(child, step, parts)
        return
    parts.weight += 1
    if token.symbol in _COMPARISONS and len(token) == 2:
        for subject, other in ((token[0], token[1]), (token[1], token[0])):
            if (value := literal_of(other)) is not None:
                _read_comparison(subject, value, step, parts, whole=token.symbol == "=")
                return
    _read_operand(token, step, parts)


def _read_operand(token: Any, step: Conditions, parts: Parts) -> None:
    if token.symbol in ("position", "last"):
        parts.positional = True
    elif name := attribute_named(token):
        step.add_attribute(name, "", whole=False)
    elif token.symbol in ("/", "//", "[", "|", "(name)", "id") or token.label == "axis":
        _read_path(token, parts.others, parts)
    else:
        for child in token:
            _read_operand(child, step, parts)


def _read_comparison(subject: Any, value: str, step: Conditions, parts: Parts, *, whole: bool) -> None:
    while subject.symbol in (*_TEXT_FUNCTIONS, "concat") and len(subject):
        subject = next((child for child in subject if child.symbol not in _LITERALS), subject[0])
    if subject.symbol in ("/", "//") and len(subject) == 2:
        _read_path(subject, parts.others, parts)
        subject, step = subject[1], parts.others[-1]
    if name := attribute_named(subject):
        step.add_attribute(name, value, whole=whole)
    elif subject.symbol in TAG_FUNCTIONS:
        step.tag = value.lower()
    else:
        step.texts.append(value)


def attribute_named(token: Any) -> str:
    """`id` for `@id`, and nothing for what is no attribute."""
    return str(token[0].value).lower() if token.symbol in ("@", "attribute") else ""


def literal_of(token: Any) -> str | None:
    """A string, or a concat() of strings, which is how XPath holds both kinds of quote."""
    if token.symbol == "(string)":
        return str(token.value)
    if token.symbol == "concat" and all(child.symbol == "(string)" for child in token):
        return "".join(child.value for child in token)
    return None
