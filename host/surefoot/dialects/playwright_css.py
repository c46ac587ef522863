"""Splits a CSS selector at its combinators and at the pseudo-classes that Playwright evaluates itself."""

from collections.abc import Sequence
from typing import Any

from tinycss2 import parse_component_value_list, serialize

from surefoot.errors import InputError
from surefoot.model.links import Compound, KeepCss, KeepState, KeepWords, Words

_Test = KeepWords | KeepState | KeepCss

_NOT_EVALUATED = ("near", "above", "below", "left-of", "right-of", "nth-match", "light")
_SCOPE = Compound(" ", "*", (KeepState("scope"),))


def css_alternatives(selector: str) -> tuple[tuple[Compound, ...], ...]:
    """The compounds of each selector in the list."""
    return _alternatives(parse_component_value_list(selector, skip_comments=True))


def _alternatives(tokens: Sequence[Any]) -> tuple[tuple[Compound, ...], ...]:
    groups: list[list[Any]] = [[]]
    for token in tokens:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return tuple(map(_compounds, groups))


def _compounds(tokens: Sequence[Any]) -> tuple[Compound, ...]:
    runs: list[tuple[str, list[Any]]] = []
    combinator = " "
    for token in tokens:
        if token.type == "whitespace":
            combinator = combinator or " "
        elif token in (">", "+", "~"):
            combinator = token.value
        elif combinator:
            runs.append((combinator, [token]))
            combinator = ""
        else:
            runs[-1][1].append(token)
    if not runs or combinator.strip():
        raise InputError("Not valid CSS: a part of the selector is missing.")
    compounds = tuple(_compound(*run) for run in runs)
    return compounds if runs[0][0] == " " else (_SCOPE, *compounds)


def _compound(combinator: str, tokens: Sequence[Any]) -> Compound:
    plain: list[Any] = []
    tests = []
    for token in tokens:
        if plain and plain[-1] == ":" and (test := _test(token)):
            plain.pop()
            tests.append(test)
        else:
            plain.append(token)
    return Compound(combinator, serialize(plain) or "*", tuple(tests))


def _test(token: Any) -> _Test | None:
    if token.type == "ident":
        return KeepState(token.lower_value) if token.lower_value in ("visible", "scope") else None
    if token.type != "function":
        return None
    name = token.lower_name
    if name in _NOT_EVALUATED:
        raise InputError(f"Surefoot cannot count Playwright's :{name}(). Use a filter or nth() in its place.")
    if name in ("is", "where", "not", "has"):
        return KeepCss("is" if name == "where" else name, _alternatives(token.arguments))
    if name not in ("has-text", "text", "text-is", "text-matches"):
        return None
    given = [each for each in token.arguments if each.type != "whitespace" and each != ","]
    match name, [each.value if each.type == "string" else None for each in given]:
        case "has-text", [str(text)]:
            return KeepWords("text", Words(text, "part"))
        case "text", [str(text)]:
            return KeepWords("innermost_text", Words(text, "part"))
        case "text-is", [str(text)]:
            return KeepWords("text", Words(text, "own"))
        case "text-matches", [str(pattern)]:
            return KeepWords("innermost_text", Words(pattern, "pattern"))
        case "text-matches", [str(pattern), str(flags)]:
            return KeepWords("innermost_text", Words(pattern, "pattern", flags))
    raise InputError(f'Playwright wants quoted text in :{name}(), as in :{name}("Save").')
