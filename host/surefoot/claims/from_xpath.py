"""The claims of an XPath expression."""

from collections.abc import Iterator
from typing import Any

from surefoot.claims.model import Axis, Claims, Condition, HasText, Match, Not, Unreadable
from surefoot.claims.selector_steps import SelectorStep, any_of, first_of, none_of, seen_from
from surefoot.scoring.selector_parts import InvalidSelector
from surefoot.scoring.xpath import TAG_FUNCTIONS, attribute_named, is_index, literal_of, parse_xpath

_Path = list[tuple[Axis | None, SelectorStep]]
"""Each element, with the way to it from the one before."""

_AXES: dict[str, Axis | None] = {
    **dict.fromkeys(("child", "descendant", "descendant-or-self"), "inside"),
    **dict.fromkeys(("parent", "ancestor", "ancestor-or-self"), "around"),
    **dict.fromkeys(("following", "preceding", "following-sibling", "preceding-sibling"), "near"),
    "self": None,
}
_BACK: dict[Axis | None, Axis | None] = {"inside": "around", "around": "inside", "near": "near", None: None}
_COMPARISONS: dict[str, tuple[Match, str]] = {
    "=": ("whole", "="),
    "contains": ("part", "*="),
    "starts-with": ("start", "^="),
}


class _Intricate(Exception):
    """This part cannot be taken apart into address and claims."""


def xpath_step(expression: str) -> SelectorStep:
    """The expression's element, with what is claimed of others as claims about its relatives."""
    try:
        return _last_of(_path(parse_xpath(expression)))
    except (InvalidSelector, _Intricate, RecursionError):
        return SelectorStep(claims=[Unreadable(expression)])


def _last_of(path: _Path) -> SelectorStep:
    steps = [step for _, step in reversed(path)]
    return first_of(steps, [_BACK[axis] for axis, _ in reversed(path[1:])])


def _claims_from_start(path: _Path) -> Claims:
    return seen_from([SelectorStep(), *(step for _, step in path)], [axis for axis, _ in path])


def _path(token: Any) -> _Path:
    match token.symbol:
        case "/" | "//" if len(token) == 2:
            return _path(token[0]) + _path(token[1])
        case "/" | "//" if len(token):
            return [("near", SelectorStep()), *_path(token[0])]
        case "(" if len(token):
            return _path(token[0])
        case "|":
            options = [tuple(_last_of(_path(each)).claims) for each in token]
            return [("near", SelectorStep(claims=[*any_of(options)]))]
        case "[":
            path = _path(token[0])
            if not is_index(token[1]):
                _add_condition(path[-1][1], token[1])
            return path
        case "id":
            step = SelectorStep()
            step.add_attribute("id", "=", literal_of(token[0]) or "")
            return [("near", step)]
        case "(name)":
            return [("inside", SelectorStep(tag=token.value.lower()))]
        case "*" | "node" | "text" if not len(token):
            return [("inside", SelectorStep())]
        case ".":
            return [(None, SelectorStep())]
        case "..":
            return [("around", SelectorStep())]
        case axis if axis in _AXES:
            return [(_AXES[axis], _path(token[0])[0][1])]
    raise _Intricate


def _condition(token: Any) -> SelectorStep:
    step = SelectorStep()
    _add_condition(step, token)
    return step


def _add_condition(step: SelectorStep, token: Any) -> None:
    try:
        match token.symbol:
            case "and" | "(":
                for each in token:
                    _add_condition(step, each)
            case "or":
                options = [_condition(each) for each in token]
                step.claims += any_of([tuple(each.claims) for each in options])
                if all(each.css for each in options):
                    step.address += f":is({', '.join(each.css for each in options)})"
            case "not" | "!=":
                inner = _condition(token[0]) if token.symbol == "not" else _comparison(token, "=")
                step.claims += none_of(inner) or [Not((Condition(token[0].source),))] * (
                    token.symbol == "not"
                )
            case _ if any(each.symbol in ("position", "last") for each in _operands(token)):
                pass
            case symbol:
                found = _comparison(token, symbol) if symbol in _COMPARISONS else _existence(token)
                step.tag = step.tag or found.tag
                step.role = step.role or found.role
                step.address += found.address
                step.claims += found.claims
    except _Intricate:
        step.claims.append(Condition(token.source))


def _operands(token: Any) -> Iterator[Any]:
    yield token
    for each in token if token.symbol != "[" else ():
        yield from _operands(each)


def _existence(token: Any) -> SelectorStep:
    step = SelectorStep()
    if name := attribute_named(token):
        step.add_attribute(name)
    elif token.symbol == "self":
        return _path(token)[0][1]
    elif token.symbol == "[" and token[0].symbol == "text":  # text()[contains(., "Saved")]
        return _condition(token[1])
    elif token.symbol == "text":
        raise _Intricate
    else:
        step.claims += _claims_from_start(_path(token))
    return step


def _comparison(token: Any, symbol: str) -> SelectorStep:
    subject, value = token[0], literal_of(token[1])
    if value is None and symbol == "=":
        subject, value = token[1], literal_of(token[0])
    if value is None:
        return _reference(token)
    subject, any_case = _unwrapped(subject)
    way: _Path = []
    if subject is not None and subject.symbol in ("/", "//") and len(subject) == 2:
        way, subject = _path(subject[0]), subject[1]
    match, test = _COMPARISONS[symbol]
    step = SelectorStep()
    if subject is None or subject.symbol in (".", "text"):
        source = "own" if subject is not None and subject.symbol == "text" else "text"
        step.claims.append(HasText(value, source, match, any_case))
    elif name := attribute_named(subject):
        is_padded = name == "class" and value.startswith(" ") and value.endswith(" ")
        step.add_attribute(name, "~=" if is_padded else test, value, any_case=any_case)
    elif subject.symbol in TAG_FUNCTIONS:
        step.tag = value.lower()
    else:
        way += _path(subject)
        step.claims.append(HasText(value, "text", match, any_case))
    if not way:
        return step
    way[-1][1].claims += step.claims
    return SelectorStep(claims=[*_claims_from_start(way)])


def _reference(token: Any) -> SelectorStep:
    """`@id=//label[.="Email"]/@for` says what the element's label reads."""
    sides = sorted(token, key=lambda each: not attribute_named(each))
    if [each.source for each in (sides[0], *sides[1][-1:])] != ["@id", "@for"] or sides[1].symbol != "/":
        raise _Intricate
    return SelectorStep(
        claims=[
            HasText(each.text, "label", each.match, each.ignores_case) if isinstance(each, HasText) else each
            for each in _last_of(_path(sides[1][0])).claims
        ]
    )


def _unwrapped(token: Any) -> tuple[Any, bool]:
    """What is compared, or None for the element's text, and whether its case is set aside."""
    any_case = False
    while token.symbol in ("normalize-space", "string", "translate", "concat"):
        if not len(token):
            return None, any_case
        if token.symbol == "translate":
            old, new = literal_of(token[1]), literal_of(token[2])
            if old is None or new is None or old.lower() != new.lower():
                raise _Intricate
            any_case = True
        operands = [each for each in token if (literal_of(each) or "x").strip()]
        if token.symbol == "concat" and len(operands) != 1:
            raise _Intricate
        token = operands[0] if token.symbol == "concat" else token[0]
    return token, any_case
